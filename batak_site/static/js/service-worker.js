// Keeps the offline table and puzzles, and leads there when the site cannot be reached. It stores only
// the files of its release. tables/offline/views.py serves it at the root, with RELEASE before it.

/* global RELEASE */

const PREFIX = "batak-release-";
const CACHE = PREFIX + RELEASE.name;
// How long a page, and then the health check, may stay silent.
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim().then(dropOldReleases)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (url.origin !== location.origin) return;
  if (request.method !== "GET") {
    // The admin's pages have no js/unreachable.js to speak for them.
    if (request.mode === "navigate" && !url.pathname.startsWith("/admin/")) event.respondWith(postedForm(request));
  } else if (url.pathname.startsWith(RELEASE.static) || RELEASE.files.includes(url.pathname)) {
    // Only a static file's name changes with its contents, so only it may come from any release.
    const cacheName = url.pathname.startsWith(RELEASE.static) ? undefined : CACHE;
    event.respondWith(kept(request, cacheName).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && url.pathname.endsWith("/")) {
    const page = isOffline(url) ? offlinePage(request, url) : livePage(request, url);
    event.respondWith(page);
    // Not on the way to the offline table, whose page may not count as open yet.
    if (!isOffline(url)) event.waitUntil(dropOldReleases());
  }
});

/** RELEASE.pages has each kept page's path, by its address in each language. @param {{pathname: string}} url */
const isOffline = ({ pathname }) => Object.values(RELEASE.pages).includes(pathname);

/** All or nothing: until every file is stored, the release before stays in charge. */
async function install() {
  const pages = Object.keys(RELEASE.pages);
  const downloads = await Promise.all([...pages, ...RELEASE.files].map(async (url) => {
    // Without cookies a page cannot be anyone's own. Static files keep them, to share the HTTP cache.
    const isPage = pages.includes(url);
    const response = await fetch(url, { credentials: url.startsWith(RELEASE.static) ? "same-origin" : "omit", priority: "low" });
    // During an upgrade, another process may answer with a page that needs other files.
    const foreign = isPage && response.headers.get("Batak-Release") !== RELEASE.name;
    if (!response.ok || response.redirected || foreign) throw new Error(`Cannot keep ${url}`);
    // An unread body would hold on to one of the browser's few connections.
    await response.clone().arrayBuffer();
    return { url, response };
  }));
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(downloads.map(({ url, response }) => cache.put(url, response)));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await self.skipWaiting();
}

/** An open offline table may still ask for a file of the release that it began with. */
async function dropOldReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  if (!old.length || self.registration.installing || self.registration.waiting) return;
  const windows = await self.clients.matchAll();
  if (windows.some(({ url }) => isOffline(new URL(url)))) return;
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** Storage that fails must not take the live site with it. @param {RequestInfo} request @param {string} [cacheName] */
function kept(request, cacheName) {
  return caches.match(request, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/** @param {Request} request @param {URL} url */
async function offlinePage(request, url) {
  // js/install.js notes the language of the last page shown.
  const noted = await (await kept("/language", "batak-language"))?.text();
  const wishes = [url.searchParams.get("lang")?.trim().toLowerCase(), noted, navigator.language.split("-")[0]];
  const pages = Object.keys(RELEASE.pages).filter((page) => RELEASE.pages[page] === url.pathname);
  const page = wishes.map((wish) => `${url.pathname}?lang=${wish}`).find((each) => pages.includes(each)) ?? pages[0];
  return (await kept(page, CACHE)) ?? fetch(request);
}

/** @param {Request} request @param {URL} url */
async function livePage(request, url) {
  const answer = fetch(request);
  const response = await fromSite(answer);
  if (response) return response;
  if (!(await caches.has(CACHE))) return answer;
  // The home page and the puzzles have twins there, also from under /tr/ and the like.
  const pathname = RELEASE.offline + url.pathname.replace(/^\/([a-z]{2}\/)?/, "");
  if (isOffline({ pathname })) return Response.redirect(pathname);
  return Response.redirect(`${RELEASE.offline}?${new URLSearchParams({ from: url.pathname + url.search })}`);
}

/**
 * In an outage, "Play bots" leads offline. Any other form gets "No content", which leaves its page
 * as it is, with all that was typed into it.
 * @param {Request} request
 */
async function postedForm(request) {
  const unread = request.clone(), response = await fromSite(fetch(request));
  if (response) return response;
  // The page cannot go there itself: WebKit may drop a navigation that starts as a 204 arrives.
  const fields = new URLSearchParams(await unread.text()), play = fields.get("variant");
  if (play && fields.has("or_offline")) return Response.redirect(`${RELEASE.offline}?${new URLSearchParams({ play })}`, 303);
  for (const page of await self.clients.matchAll()) page.postMessage({ unanswered: request.url });
  return new Response(null, { status: 204 });
}

/** Undefined if the site cannot be reached. @param {Promise<Response>} answer */
async function fromSite(answer) {
  const response = await Promise.race([answer, silence(answer)]).catch(() => undefined);
  return response && !isFromProxy(response) ? response : undefined;
}

/** The site's own error pages say more than the offline table would. All of them have a policy. @param {Response} response */
function isFromProxy(response) {
  return response.status >= 502 && !response.headers.has("Content-Security-Policy");
}

/**
 * Gives up on `answer` only when the health check is silent too: a slow page is not an outage.
 * @param {Promise<Response>} answer
 */
async function silence(answer) {
  /** @returns {Promise<undefined>} */
  const wait = () => new Promise((done) => setTimeout(done, PATIENCE_MS));
  for (;;) {
    const response = await Promise.race([answer, wait()]);
    if (response) return response;
    const health = await Promise.race([fetch("/healthz", { method: "HEAD" }), wait()]);
    if (!health || isFromProxy(health)) return undefined;
  }
}

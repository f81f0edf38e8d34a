// Sets up the service worker, which keeps the offline table. Every page loads this.

// At a live table, the download waits until it cannot be in the way.
const TABLE_WAIT_MS = 30_000;

/** Private windows and full disks refuse; the site works without it. */
function register() {
  navigator.serviceWorker.register("/service-worker.js").catch(() => {});
}

/** The worker cannot read the language's cookie. */
function noteLanguage() {
  const language = new Response(document.documentElement.lang);
  caches.open("batak-language").then((cache) => cache.put("/language", language)).catch(() => {});
}

/** @param {HTMLElement} table */
function registerWhenIdle(table) {
  const timer = setTimeout(now, TABLE_WAIT_MS);
  const ending = new MutationObserver(() => table.dataset.phase === "over" && now());
  function now() {
    clearTimeout(timer);
    ending.disconnect();
    document.removeEventListener("visibilitychange", now);
    register();
  }
  ending.observe(table, { attributeFilter: ["data-phase"] });
  document.addEventListener("visibilitychange", now);
  if (table.dataset.phase === "over") now();
}

// Browsers offer neither over plain HTTP, except on localhost.
if ("serviceWorker" in navigator && "caches" in window) {
  noteLanguage();
  const liveTable = document.querySelector(".stage:has(#socket) #table");
  if (liveTable) registerWhenIdle(liveTable);
  else if (document.readyState === "complete") register();
  else window.addEventListener("load", register);
}

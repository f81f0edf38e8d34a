// Asking over HTTP whether the server is there, which costs it far less than a socket or a page.

// /healthz answers within 1.5 s even when the database does not.
const PATIENCE_MS = 3000;
const FIRST_DELAY_MS = 300;
const LONGEST_DELAY_MS = 2500;

/** @returns {Promise<"up" | "down" | "silent">} */
export async function askServer() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const { status } = await fetch("/healthz", { method: "HEAD", cache: "no-store", signal: patience.signal });
    // A proxy may keep this address to itself, and answer 403 or 404.
    return status < 500 ? "up" : "down";
  } catch {
    return patience.signal.aborted ? "silent" : "down";
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The wait after so many failures, uneven so that pages do not come back all at once.
 * It ends early when the network returns or the page comes into sight.
 * @param {number} failures
 */
export async function rest(failures = Infinity) {
  const over = new AbortController();
  const { signal } = over;
  await new Promise((done) => {
    setTimeout(done, Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS) * (0.7 + 0.6 * Math.random()));
    window.addEventListener("online", done, { signal });
    document.addEventListener("visibilitychange", (event) => document.hidden || done(event), { signal });
  });
  over.abort();
}

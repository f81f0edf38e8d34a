// Sets up the service worker, which keeps the offline table, and notes when installing may be
// offered. Every page loads this.

import { remember } from "./preferences.js";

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

/** @param {HTMLElement} table */
function noteFinishedMatch(table) {
  const note = () => table.matches("[data-phase=over][data-seat]") && remember("finishedMatch", Date.now());
  new MutationObserver(note).observe(table, { attributeFilter: ["data-phase"] });
  note();
}

// The browser's own banner would come on a first visit, or in play. js/install-offer.js asks instead.
window.addEventListener("beforeinstallprompt", (event) => event.preventDefault());
const anyTable = document.getElementById("table");
if (anyTable) noteFinishedMatch(anyTable);

// Browsers offer neither over plain HTTP, except on localhost.
if ("serviceWorker" in navigator && "caches" in window) {
  noteLanguage();
  const liveTable = document.querySelector(".stage:has(#socket) #table");
  if (liveTable) registerWhenIdle(liveTable);
  else if (document.readyState === "complete") register();
  else window.addEventListener("load", register);
}

// The admin's notice: shown once it has its styles, and not again in a tab that has dismissed it.

import { find } from "./find.js";

const STORED = "batak:bulletin";
// The server repeats a notice to each new socket within a second or two (tables/bulletins/jobs.py).
const REPEATED_WITHIN_MS = 6000;

const place = find("#bulletin");
let dismissed = "", doubt = 0;

try {
  dismissed = sessionStorage.getItem(STORED) ?? "";
} catch {
  // Without storage, it is dismissed for this page only.
}

function update() {
  const notice = place.querySelector("div"), styled = place.querySelector("link")?.sheet;
  notice?.toggleAttribute("hidden", !styled || notice.dataset.bulletin === dismissed);
}

/** A notice that ended while the page had no socket is never taken back by the server. */
function dropUnlessRepeated() {
  clearTimeout(doubt);
  doubt = setTimeout(() => place.querySelector("[data-pushed]") || place.replaceChildren(), REPEATED_WITHIN_MS);
}

place.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  dismissed = find("div", place).dataset.bulletin ?? "";
  update();
  try {
    sessionStorage.setItem(STORED, dismissed);
  } catch {
    // As above.
  }
});
place.addEventListener("load", update, { capture: true });
new MutationObserver(update).observe(place, { childList: true, subtree: true, attributeFilter: ["hidden", "data-bulletin"] });
update();

const socket = document.querySelector("#socket");
socket?.addEventListener("htmx:ws:close", () => clearTimeout(doubt));
socket?.addEventListener("htmx:ws:after:connection", () => {
  place.querySelector("div")?.removeAttribute("data-pushed");
  dropUnlessRepeated();
});
// This script may have come after the socket opened.
if (socket) dropUnlessRepeated();

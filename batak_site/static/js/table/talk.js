// Preset phrases: sending one, and clearing each bubble after a while.

import { find } from "../find.js";
import { explain } from "./notices.js";

const SHOWN_MS = 4000;

/** @param {Send} send */
export function startTalk(send) {
  const dialog = find("dialog#talk");
  dialog.addEventListener("click", (event) => {
    const phrase = event.target.closest("[data-say]")?.dataset.say;
    if (!phrase) return;
    dialog.close();
    if (!send({ type: "say", phrase })) explain("OFFLINE");
  });
  for (const place of document.querySelectorAll(".said")) {
    new MutationObserver(() => {
      const bubble = place.firstElementChild;
      if (bubble) setTimeout(() => bubble.remove(), SHOWN_MS);
    }).observe(place, { childList: true });
  }
}

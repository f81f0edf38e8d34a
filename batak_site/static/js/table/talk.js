// The tray: sending a phrase, getting out of the way of a turn, and clearing each bubble after a while.

import { find } from "../find.js";
import { onEveryFrame, table } from "./elements.js";
import { onFrame } from "./line.js";
import { explain } from "./notices.js";

const SHOWN_MS = 4000;
// For each character of a typed line.
const READING_MS = 30;

/** @param {Send} send */
export function startTalk(send) {
  const tray = find("dialog#talk");
  const field = tray.querySelector("input[name=text]");
  tray.addEventListener("click", ({ target }) => {
    const phrase = target.closest("[data-say]")?.dataset.say;
    if (phrase || target.closest("[data-send]")) tray.close();
    if (phrase && !send({ type: "say", phrase })) explain("OFFLINE");
  });
  let wasMine = false;
  onEveryFrame(() => {
    const typing = field && (field.value || field === document.activeElement);
    if (wasMine !== (wasMine = "mine" in table.dataset) && wasMine && !typing) tray.close();
  });
  for (const place of document.querySelectorAll(".said")) {
    new MutationObserver(() => {
      const bubble = place.firstElementChild;
      const typed = bubble?.querySelector(".words")?.textContent ?? "";
      if (bubble) setTimeout(() => bubble.remove(), SHOWN_MS + READING_MS * typed.length);
    }).observe(place, { childList: true });
  }
  if (!field) return;

  // Typing loads only once it is wanted. A line that is sent before then waits for it.
  let loaded = false;
  const loadChat = () => import("./chat-bubbles.js").then(() => (loaded = true), () => false);
  field.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!loaded && (await loadChat())) field.form?.dispatchEvent(new Event("submit", { cancelable: true }));
  });
  document.addEventListener("click", () => tray.open && loadChat());
  onFrame((frame) => frame.includes('<div id="chat-feed"') && loadChat());
}

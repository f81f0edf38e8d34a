// Typed lines at a table: a bubble at the speaker's seat, and a dot until they have been read.

import { startChat } from "../chat.js";
import { find } from "../find.js";
import { stage, table } from "./elements.js";

const tray = find("dialog#talk");

/** @param {HTMLElement} line */
function showBubble(line) {
  if (tray.open) return;
  stage.toggleAttribute("data-unread", true);
  const seat = document.querySelector(`#people [data-player="${line.dataset.player}"]`)?.dataset.seat;
  const edge = table.querySelector(`.edge .who[data-seat="${seat}"]`)?.closest(".edge");
  const bubble = document.createElement("p"), name = document.createElement("small");
  // Someone without a seat has no plate to say who they are.
  name.className = edge ? "visually-hidden" : "unseated";
  name.append(find("bdi", line).cloneNode(true));
  bubble.append(name, " ", find(".words", line).cloneNode(true));
  find(".said", edge ?? find("#edge-bottom")).replaceChildren(bubble);
}

tray.addEventListener("close", () => stage.removeAttribute("data-unread"));
startChat(showBubble);

// The button "The rest are mine": one press, and never the second half of a double tap.

import { onEveryFrame, table } from "./elements.js";
import { onRefusal } from "./line.js";
import { explain } from "./notices.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 40;

/** @param {Send} send */
export function takeClaims(send) {
  let elsewhere = { x: 0, y: 0, at: -Infinity };
  let unanswered = false;

  onEveryFrame(() => (unanswered = false));
  onRefusal(() => (unanswered = false));
  document.addEventListener("click", ({ target, clientX: x, clientY: y, timeStamp: at, detail: byPointer }) => {
    if (!target.closest("[data-claim]")) return void (elsewhere = { x, y, at });
    const stray = byPointer && at - elsewhere.at < DOUBLE_TAP_MS && Math.hypot(x - elsewhere.x, y - elsewhere.y) < FINGER_PX;
    if (stray || unanswered) return;
    unanswered = send({ type: "claim", version: Number(table.dataset.version) });
    if (!unanswered) explain("OFFLINE");
  });
}

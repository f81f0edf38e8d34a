// The reply to a tap can put another button under the finger before the second tap of a double.

import { onEveryFrame, stage } from "./elements.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

/** @param {HTMLElement} button */
const actionOf = ({ dataset }) => `${dataset.send} ${dataset.seat} ${dataset.asOf}`;

export function ignoreSecondTaps() {
  /** @type {{button: HTMLElement, action: string, x: number, y: number, at: number, answered?: boolean}?} */
  let first = null;

  // After a slow reply, a person taps again because nothing seemed to happen.
  onEveryFrame(() => {
    if (first && !first.answered) Object.assign(first, { at: performance.now(), answered: true });
  });
  stage.addEventListener("click", (event) => {
    const button = event.target.closest("[data-send], [form=act], #room a");
    if (!button) return;
    const { clientX: x, clientY: y, detail: byPointer } = event;
    const near = first && (byPointer ? Math.hypot(x - first.x, y - first.y) < FINGER_PX : button === first.button);
    if (first && near && performance.now() - first.at < DOUBLE_TAP_MS && actionOf(button) !== first.action) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = { button, action: actionOf(button), x, y, at: performance.now() };
    }
  }, { capture: true });
}

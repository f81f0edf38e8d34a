// The arrow keys, through the choices and the hand. Both run left to right in every language.

import { openHandPlays, table } from "./elements.js";

/** @param {HTMLElement} button */
const isLegal = (button) => button.getAttribute("aria-disabled") === "false";

/** @param {string} key @param {HTMLElement[]} buttons */
function destination(key, buttons) {
  const at = buttons.findIndex((button) => button === document.activeElement);
  // The other buttons in order, going round from the focused one.
  const onwards = [...buttons.slice(at + 1), ...buttons.slice(0, Math.max(at, 0))];
  const legal = buttons.some(isLegal) ? onwards.filter(isLegal) : onwards;
  return {
    ArrowRight: onwards[0],
    ArrowLeft: onwards.at(-1),
    ArrowDown: legal[0],
    ArrowUp: legal.at(-1),
    Home: table.querySelector(openHandPlays() ? "#open-top .card" : "#hand .card"),
    End: (openHandPlays() && table.querySelector("#open-top button:last-child")) || buttons.at(-1),
  }[key];
}

export function takeKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.target.closest("dialog, input, select, .overlay") || !table.offsetHeight) return;
    // A held Enter would select, confirm, and go on into the next turn.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const button = destination(event.key, [...table.querySelectorAll("button[data-move], .tray button:enabled")]);
    if (!button) return;
    event.preventDefault();
    button.focus();
  });
}

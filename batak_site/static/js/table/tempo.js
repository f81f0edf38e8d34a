// Telling the server how fast the bots should be, and showing a break.

import { find } from "../find.js";
import { onPreference, prefers } from "../preferences.js";
import { onEveryFrame, table } from "./elements.js";

/** @param {Send} send */
export function offerTempo(send) {
  keepSpeed(send);
  showBreak();
}

/** @param {Send} send */
function keepSpeed(send) {
  // Only once a connection, or two devices with different choices would take turns for ever.
  let settled = false;
  const tell = () => send({ type: "speed", fast: prefers("fastBots") });
  const settle = () => {
    const { bots } = table.dataset;
    if (bots && !settled) settled = (bots === "fast") === prefers("fastBots") || tell();
  };
  document.addEventListener("htmx:ws:after:connection", () => (settled = false));
  document.addEventListener("htmx:ws:after:message:incoming", settle);
  onPreference("fastBots", () => table.dataset.bots && tell());
}

function showBreak() {
  const menu = find("dialog#menu");
  const dial = find("#break-left");
  let ends = 0;
  let ticking = 0;

  const draw = () => {
    const seconds = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (dial.textContent !== text) dial.textContent = text;
  };

  menu.addEventListener("click", ({ target }) => target.closest("[data-send], [data-opens=lost-seat]") && menu.close());
  onEveryFrame(() => {
    if (!table.dataset.break) {
      clearInterval(ticking);
      ticking = 0;
      return;
    }
    ends = performance.now() + Number(table.dataset.break);
    find("#breaks-left").textContent = table.dataset.breaksLeft ?? "";
    draw();
    if (ticking) return;
    ticking = setInterval(draw, 250);
    find("[data-send=resume]", table).focus();
  });
}

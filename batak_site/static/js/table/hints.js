// Asking for a hint, and marking the suggested move until the turn ends.

import { find } from "../find.js";
import { onEveryFrame, stage, table } from "./elements.js";
import { clearNotice, explain } from "./notices.js";

// The server answers in about a second, so by now the request was lost.
const PATIENCE_MS = 5000;
// Just before the clock grows urgent.
const LINGER_AT_SECONDS = 6;

/** @param {Send} send */
export function offerHints(send) {
  const button = find("[data-hint]", table);
  const advice = find("#advice");

  const refresh = () => {
    const shown = advice.firstElementChild;
    const { turn, mine } = table.dataset;
    const refused = shown?.matches(".thinking") && table.querySelector("#notice p");
    if (shown && (refused || shown.dataset.turn !== turn || mine === undefined)) shown.remove();
    const suggested = advice.firstElementChild?.dataset.suggests?.split(" ");
    stage.toggleAttribute("data-advised", Boolean(suggested));
    if (!suggested) advice.style.minHeight = "";
    for (const choice of table.querySelectorAll("button[data-move]")) {
      if (suggested?.includes(choice.dataset.move ?? "")) choice.setAttribute("aria-describedby", "advice");
      else choice.removeAttribute("aria-describedby");
    }
  };

  button.addEventListener("click", () => {
    if (advice.querySelector(".thinking")) return;
    clearNotice();
    if (!send({ type: "hint" })) return explain("OFFLINE");
    const waiting = document.createElement("p");
    waiting.className = "thinking";
    waiting.textContent = button.dataset.hint ?? "";
    waiting.dataset.turn = table.dataset.turn;
    advice.replaceChildren(waiting);
    setTimeout(() => waiting.remove(), PATIENCE_MS);
  });
  // The line is needed for "Tap it again to confirm".
  table.addEventListener("click", (event) => {
    if (event.target.closest("button[data-move][aria-disabled=false]")) {
      // It keeps its height, so that the choice is still there for the second tap.
      advice.style.minHeight = `${advice.offsetHeight}px`;
      advice.firstElementChild?.classList.add("visually-hidden");
    }
  });
  // A hint takes longer to read than a turn lasts.
  setInterval(() => {
    const left = parseInt(find(".edge.bottom .clock").textContent);
    if (left <= LINGER_AT_SECONDS && advice.querySelector("[data-suggests]")) send({ type: "linger" });
  }, 1000);
  onEveryFrame(refresh);
  document.addEventListener("htmx:after:swap", refresh);
  new MutationObserver(refresh).observe(advice, { childList: true });
}

// Choosing a move: one press selects, a second confirms.

import { prefers } from "../preferences.js";
import { afterPause } from "./clock.js";
import { onEveryFrame, stage, table } from "./elements.js";
import { launch } from "./flight.js";
import { clearNotice, clearRuleNotice, explain } from "./notices.js";

const DOUBLE_TAP_MS = 600;
const EXPECTED = { bid: "BID_EXPECTED", trump: "TRUMP_EXPECTED" };
const SELECTED = { "aria-pressed": "true", "aria-description": table.querySelector(".confirm").textContent };

function whyBarred(button) {
  const { mine, phase } = table.dataset;
  if (table.dataset.break) return ["ON_BREAK"];
  if (table.querySelector("[data-send=back]")) return ["AWAY"];
  if (mine === undefined) return ["NOT_YOUR_TURN"];
  if (button.matches(".card") && phase in EXPECTED) return [EXPECTED[phase]];
  // The second rule, where there is one, binds only cards that keep the first.
  const [first, second] = mine.split(" ").map((rule) => rule.split(":"));
  return second && button.dataset.move[0] === first[1] ? second : first;
}

function refuse(button, ...reason) {
  explain(...reason);
  button.classList.add("refused");
  setTimeout(() => button.classList.remove("refused"), 400);
}

/** @param {(message: object) => boolean} send */
export function takeMoves(send) {
  let turn = null;
  let selected = null;
  // The move that has been confirmed and not yet answered.
  let pending = null;
  let confirmedAt = -Infinity;

  const showSelection = () => {
    for (const button of table.querySelectorAll("button[data-move]")) {
      for (const [name, value] of Object.entries(SELECTED)) {
        if (button.dataset.move === selected) button.setAttribute(name, value);
        else button.removeAttribute(name);
      }
    }
    stage.toggleAttribute("data-selected", selected !== null && pending === null);
  };
  const settle = () => {
    pending?.flight?.cancel();
    pending = null;
  };

  const confirm = async (button, message) => {
    const attempt = (pending = {});
    showSelection();
    await afterPause();
    if (turn !== message.turn) return;
    if (send({ type: "move", move: message.move, version: message.version })) {
      pending = attempt;
      if (button.matches(".card")) attempt.flight = launch(button);
    } else {
      settle();
      showSelection();
      refuse(button, "OFFLINE");
    }
  };

  table.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-move]");
    if (!button || pending) return;
    if (button.getAttribute("aria-disabled") === "true") return refuse(button, ...whyBarred(button));
    clearNotice();
    const move = button.dataset.move;
    const version = Number(table.dataset.version);
    // The second click of a double click or tap may land on the next card, so it only selects.
    const oneClick = lastPointer === "mouse" && event.detail === 1;
    const oneTap = prefers("oneTap") && event.timeStamp - confirmedAt > DOUBLE_TAP_MS;
    const atOnce = button.matches(".card") && (oneClick || oneTap);
    const confirmed = move === selected || atOnce;
    selected = move;
    if (confirmed) confirmedAt = event.timeStamp;
    if (confirmed) return confirm(button, { move, version, turn });
    showSelection();
    send({ type: "select", move, version });
  });

  // The server keeps the selection for a timeout, so later frames of this turn still name it.
  let droppedIn = null;
  document.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || pending || target.closest("dialog")) return;
    [selected, droppedIn] = [null, turn];
    clearNotice();
    showSelection();
  });

  // Safari's click events do not say reliably what made them.
  let lastPointer = "";
  table.addEventListener("pointerdown", (event) => (lastPointer = event.pointerType));

  const restore = () => {
    if (table.dataset.turn !== turn || table.dataset.mine === undefined) selected = null;
    if (table.dataset.turn !== turn) clearRuleNotice();
    turn = table.dataset.turn;
    if (turn !== droppedIn) selected ??= table.dataset.selection ?? null;
    settle();
    showSelection();
  };
  onEveryFrame(restore);
  // A refusal or a reconnection may bring a frame that changes no attribute.
  document.addEventListener("htmx:after:swap", restore);
}

// Choosing a move: one press selects, a second confirms, and a throw does both.

import { find } from "../find.js";
import { prefers } from "../preferences.js";
import { chooseAhead } from "./ahead.js";
import { afterPause, timeLeft, URGENT_MS } from "./clock.js";
import { dragCards } from "./drag.js";
import { cardsHeld, isOpen, onEveryFrame, openHandPlays, stage, table } from "./elements.js";
import { launch } from "./flight.js";
import { playForcedMoves } from "./forced.js";
import { isCut, isLive, isSettled, onCut, onRefusal, onReturn } from "./line.js";
import { clearNotice, clearRuleNotice, explain, sentence } from "./notices.js";

/** @typedef {ReturnType<typeof choiceOf> & {confirmed?: boolean, forced?: boolean, sent?: boolean, flight?: Animation}} Choice */

const DOUBLE_TAP_MS = 600;
// For this long after a turn has ended, a press may still be meant for it.
const LATE_MS = 800;
// A selection that is confirmed this soon is never sent, unless the clock is about to run out.
const MOMENT_MS = 500;
/** @type {Record<string, string>} */
const EXPECTED = { bid: "BID_EXPECTED", trump: "TRUMP_EXPECTED" };
const SELECTED = { "aria-pressed": "true", "aria-description": find(".confirm", table).textContent };

/** Several cards are then chosen at once, by burying.js, which only a game with a kitty loads. */
const isBurying = () => table.dataset.phase === "bury";

/** @param {HTMLElement} button */
const isBarred = (button) => button.getAttribute("aria-disabled") === "true";

/** @param {HTMLElement} button */
function whyBarred(button) {
  const { mine, phase = "" } = table.dataset;
  if (table.dataset.break) return ["ON_BREAK"];
  if (table.querySelector("[data-send=back]")) return ["AWAY"];
  if (mine === undefined) return [table.querySelector("[data-waits]") ? "PARTNER_CHOOSES" : "NOT_YOUR_TURN"];
  if (isOpen(button) !== openHandPlays()) return [isOpen(button) ? "MUST_PLAY_OWN" : "MUST_PLAY_OPEN"];
  if (button.matches(".card") && phase in EXPECTED) return [EXPECTED[phase]];
  // The second rule, where there is one, binds only cards that keep the first.
  const [first, second] = mine.split(" ").map((rule) => rule.split(":"));
  return second && button.dataset.move?.[0] === first[1] ? second : first;
}

/** @param {HTMLElement} button @param {string[]} why */
function refuse(button, [reason, about], more = "") {
  explain(reason, about, more);
  button.classList.add("refused");
  setTimeout(() => button.classList.remove("refused"), 400);
}

/** The server counts the moves that the player made, apart from those made for them. */
const ownMoves = () => Number(table.dataset.ownMoves ?? 0);

/** @param {HTMLElement} button */
function choiceOf(button) {
  const { turn, version } = table.dataset;
  return { move: button.dataset.move, turn, version: Number(version), ownMoves: ownMoves() };
}

/** Says nothing if the move arrived after all, or if that very card was played anyway. @param {Choice} choice */
function reportLoss(choice) {
  const timedOut = document.querySelector("#news [data-made]")?.dataset.made;
  if (choice.forced || ownMoves() > choice.ownMoves || timedOut === choice.move) return;
  explain(choice.confirmed ? "LOST_MOVE" : "LOST_SELECTION", choice.move);
}

/** @param {Send} send */
export function takeMoves(send) {
  /** @type {string | null | undefined} */
  let turn = null;
  // What is selected, or confirmed and not yet answered. It is `sent` if the present socket took it.
  /** @type {Choice?} */
  let choice = null;
  // The server keeps the selection for a timeout, so later frames of this turn still name it.
  /** @type {string | null | undefined} */
  let droppedIn = null;
  let confirmedAt = -Infinity;
  // The last move that was sent, which is `repeated` if it had been sent before.
  /** @type {(Choice & {repeated: boolean})?} */
  let last = null;
  let held = cardsHeld();
  let endedAt = -Infinity;
  let unaskedAt = -Infinity;
  let untold = 0;

  const stands = () => choice?.turn === table.dataset.turn && table.dataset.mine !== undefined;
  const show = () => {
    const selected = isCut() ? undefined : choice?.move;
    for (const button of isBurying() ? [] : table.querySelectorAll("button[data-move]")) {
      for (const [name, value] of Object.entries(SELECTED)) {
        if (button.dataset.move === selected) button.setAttribute(name, value);
        else button.removeAttribute(name);
      }
      if (button.dataset.move === ahead.move()) button.setAttribute("aria-pressed", "true");
    }
    stage.toggleAttribute("data-selected", selected !== undefined && !choice?.confirmed);
  };
  const drop = () => {
    choice?.flight?.cancel();
    choice = null;
  };
  const abandon = () => {
    drop();
    droppedIn = turn;
    show();
  };
  /** The version makes sure that a move which arrives twice is made once. @param {Choice} choice */
  const transmit = (choice) => {
    const { move, version, confirmed, forced } = choice;
    choice.sent = send({ type: confirmed ? "move" : "select", move, version, ...(forced && { forced }) });
    if (confirmed && choice.sent) last = { ...choice, repeated: last?.turn === choice.turn && last?.move === move };
  };

  const tellSelection = () => {
    clearTimeout(untold);
    if (choice && !choice.confirmed && !choice.sent && !isCut() && stands()) transmit(choice);
  };
  /** @param {HTMLElement} button */
  const select = (button) => {
    choice = choiceOf(button);
    if (last) last.forced = false;
    clearTimeout(untold);
    if (isLive && timeLeft() > URGENT_MS) untold = setTimeout(tellSelection, MOMENT_MS);
    else transmit(choice);
    show();
  };
  // A page that is put away or reloaded may never run its timer.
  document.addEventListener("visibilitychange", tellSelection);
  for (const type of ["beforeunload", "pagehide"]) window.addEventListener(type, tellSelection);

  /** @param {HTMLElement} button @param {true} [forced] */
  const confirm = async (button, forced) => {
    /** @type {Choice} */
    const mine = (choice = { ...choiceOf(button), confirmed: true, forced });
    show();
    await afterPause();
    if (choice !== mine) return;
    if (!mine.sent) transmit(mine);
    if (button.matches(".card")) mine.flight = launch(button);
  };
  /** @param {HTMLElement} button @param {true} [forced] */
  const playUnasked = (button, forced) => {
    if (choice?.confirmed) return;
    unaskedAt = performance.now();
    confirm(button, forced);
  };
  const ahead = chooseAhead((card) => {
    const [reason, about] = whyBarred(card);
    if (isBarred(card)) refuse(card, ["NOT_PLAYED", card.dataset.move ?? ""], ` ${sentence(reason, about)}`);
    else playUnasked(card);
  }, show);
  playForcedMoves((button) => playUnasked(button, true));

  /** A trick always ends between two turns, so a late press comes out of turn or during its pause. */
  const isLate = () => {
    const now = performance.now();
    if (table.dataset.mine !== undefined) return "paused" in stage.dataset && now - unaskedAt < LATE_MS;
    if (now - endedAt > LATE_MS) return false;
    // The other half of a double tap is just as late.
    endedAt = Math.max(endedAt, now - LATE_MS / 2);
    return true;
  };

  /** @param {HTMLElement} button @param {MouseEvent} [click] Without one, the card was thrown. */
  const press = (button, click) => {
    const { move } = button.dataset, isCard = button.matches(".card");
    if (choice?.confirmed || (isCard && isLate())) return;
    if (click && move === ahead.move()) return ahead.takeBack();
    const early = button.matches("[data-phase=play][data-active] .card") && whyBarred(button)[0] === "NOT_YOUR_TURN";
    if (isBarred(button) && !early) return refuse(button, whyBarred(button));
    if (isCut()) return refuse(button, ["OFFLINE"]);
    clearNotice();
    if (isBurying()) return void button.dispatchEvent(new CustomEvent("choose", { bubbles: true, detail: click }));
    ahead.choose(early ? button : null);
    if (early) return;
    // The second click of a double click or tap may land on the next card, so it only selects.
    const oneClick = lastPointer === "mouse" && click?.detail === 1;
    const at = click?.timeStamp ?? performance.now();
    const oneTap = prefers("oneTap") && at - confirmedAt > DOUBLE_TAP_MS;
    if (!click || move === choice?.move || (isCard && (oneClick || oneTap))) {
      confirmedAt = at;
      confirm(button);
    } else {
      select(button);
    }
  };

  stage.dispatchEvent(new CustomEvent("playable", { detail: send }));
  dragCards(press);
  table.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-move]");
    if (button) press(button, event);
  });

  document.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || choice?.confirmed || target.closest("dialog")) return;
    clearNotice();
    ahead.takeBack();
    abandon();
  });

  // Safari's click events do not say reliably what made them.
  let lastPointer = "";
  table.addEventListener("pointerdown", (event) => (lastPointer = event.pointerType));

  const restore = () => {
    if (table.dataset.turn !== turn) clearRuleNotice();
    if (cardsHeld() < held) endedAt = performance.now();
    held = cardsHeld();
    turn = table.dataset.turn;
    // After a cut, only the whole view can tell what became of a choice.
    if (choice && !stands() && isSettled()) drop();
    const known = turn !== droppedIn && !isBurying() && table.querySelector(`button[data-move="${table.dataset.selection}"]`);
    if (known) choice ??= { ...choiceOf(known), sent: true };
    show();
  };
  onEveryFrame(restore);
  document.addEventListener("htmx:after:swap", () => {
    // The offline table refuses a move by drawing the view again.
    if (!isLive && choice?.confirmed && choice.sent) drop();
    restore();
  });

  onRefusal((reason) => {
    // A forced move that comes too late has been made already, perhaps by another tab.
    if (reason === "STALE" && (last?.forced || (last?.repeated && ownMoves() > last.ownMoves))) clearNotice();
    else if (choice) abandon();
  });
  onCut(() => {
    if (choice) choice.sent = false;
    show();
  });
  onReturn(() => {
    if (choice && !choice.sent) {
      if (!stands()) reportLoss(choice);
      else if (choice.confirmed || choice.move !== table.dataset.selection) transmit(choice);
    }
    restore();
  });
}

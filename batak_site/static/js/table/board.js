// Everything that makes the table's markup playable, whoever runs the match.

import { find } from "../find.js";
import { announceEvents } from "./announcements.js";
import { takeClaims } from "./claim.js";
import { startClock } from "./clock.js";
import { onEveryFrame, stage, table } from "./elements.js";
import { stageEndings } from "./endings.js";
import { flyCards } from "./flight.js";
import { addFlourishes } from "./flourishes.js";
import { keepFocus } from "./focus.js";
import { watchHappenings } from "./happenings.js";
import { layOutHand } from "./hand.js";
import { takeKeys } from "./keys.js";
import { showLastTrick } from "./last-trick.js";
import { takeMoves } from "./moves.js";
import { expireNotices, explain } from "./notices.js";
import { offerPointers } from "./pointers.js";
import { drawSeats } from "./seats.js";
import { ignoreSecondTaps } from "./second-taps.js";
import { soundTable } from "./sounds.js";
import { signalTurns } from "./turn-signals.js";

/** @param {Send} send */
export function startBoard(send) {
  layOutHand(find("#hand"));
  // Offline, the size of the hand changes with the game.
  onEveryFrame(() => drawSeats(table, Number(stage.dataset.handSize)));
  startClock();
  expireNotices();
  showLastTrick();
  takeMoves(send);
  takeClaims(send);
  takeKeys();
  keepFocus();
  announceEvents();
  signalTurns();
  stageEndings(send);
  offerPointers();
  ignoreSecondTaps();
  // These measure the page, so they follow all that changes it.
  flyCards();
  addFlourishes();
  soundTable();
  watchHappenings();

  stage.addEventListener("click", (event) => {
    const { target } = event;
    const { opens, send: type, seat, player, asOf } = target.closest("[data-opens], [data-send]")?.dataset ?? {};
    const version = asOf ? Number(asOf) : undefined;
    if (opens) find(`dialog#${opens}`).showModal();
    else if (type && !send({ type, seat, player, version })) explain("OFFLINE");
    else if (target instanceof HTMLDialogElement && target.open && isOutside(event, target)) target.close();
  });

  stage.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    const seat = target.dataset.levelOf;
    if (seat === undefined || send({ type: "bot", seat, level: target.value })) return;
    for (const option of target.options) option.selected = option.defaultSelected;
    explain("OFFLINE");
  });
}

/** @param {MouseEvent} event @param {Element} element */
function isOutside({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

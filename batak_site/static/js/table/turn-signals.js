// Saying that it is the viewer's turn: in a background tab's title, and by sound or vibration.

import { signal } from "../signals.js";
import { afterPause } from "./clock.js";
import { onEveryFrame, stage, table } from "./elements.js";

const myTurn = () => (table.dataset.mine === undefined ? null : table.dataset.turn);

export function signalTurns() {
  /** @type {string?} */
  let usualTitle = null;
  /** @type {ReturnType<typeof myTurn>} */
  let signalled = null;

  const retitle = () => {
    if (document.hidden && myTurn()) {
      usualTitle ??= document.title;
      document.title = `● ${stage.dataset.turnTitle} · ${usualTitle}`;
    } else if (usualTitle !== null) {
      document.title = usualTitle;
      usualTitle = null;
    }
  };

  document.addEventListener("visibilitychange", retitle);
  onEveryFrame(async () => {
    retitle();
    const turn = myTurn();
    if (turn === signalled) return;
    signalled = turn;
    await afterPause();
    if (turn && turn === myTurn()) signal();
  });
}

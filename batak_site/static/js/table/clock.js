// The pause after a trick and the countdown. Both run on durations from the server and on the
// browser's steady timer, never on the time of day.

import { onEveryFrame, stage, table } from "./elements.js";

export const URGENT_MS = 5000;
let pauseEnds = 0;
let runsOut = 0;

export const timeLeft = () => runsOut - performance.now();

/** Resolves once the finished trick has been on show for its time, or at once if nobody sees it. */
export function afterPause() {
  // A background tab's timers may be a minute late, and its title must not be.
  const remaining = document.hidden ? 0 : pauseEnds - performance.now();
  return remaining > 0 ? new Promise((done) => setTimeout(done, remaining)) : Promise.resolve();
}

export function startClock() {
  const dials = document.querySelectorAll(".clock");
  let unpause = 0;

  const draw = () => {
    const { active = "", clock } = table.dataset;
    const remaining = Math.max(0, Math.min(timeLeft(), Number(clock)));
    for (const dial of dials) {
      const running = clock && dial.closest(".edge")?.classList.contains(active);
      const seconds = running ? String(Math.ceil(remaining / 1000)) : "";
      if (dial.textContent !== seconds) dial.textContent = seconds;
      if (!running) continue;
      dial.style.setProperty("--share", (remaining / Number(clock)).toFixed(2));
      dial.classList.toggle("urgent", remaining < URGENT_MS);
    }
  };

  onEveryFrame(() => {
    const pause = Number(table.dataset.pause ?? 0);
    pauseEnds = performance.now() + pause;
    runsOut = performance.now() + Number(table.dataset.left ?? 0);
    stage.toggleAttribute("data-paused", pause > 0);
    clearTimeout(unpause);
    unpause = setTimeout(() => stage.removeAttribute("data-paused"), pause);
    draw();
  });
  setInterval(draw, 100);
}

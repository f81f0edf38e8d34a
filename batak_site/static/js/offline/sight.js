// The wait before the offline table's next step. It stops while the page is hidden, and starts anew on its return.

/** @type {{step: () => void, ms: number}?} */
let pending = null;
let timer = 0;

function restart() {
  clearTimeout(timer);
  if (!pending || document.hidden) return;
  const { step, ms } = pending;
  timer = setTimeout(() => {
    pending = null;
    step();
  }, ms);
}

/** It replaces any earlier step. @param {() => void} step @param {number} ms */
export function waitInSight(step, ms) {
  pending = { step, ms };
  restart();
}

export function stopWaiting() {
  pending = null;
  restart();
}

document.addEventListener("visibilitychange", restart);

// Times a table's taps and frames, for `python -m tests.responsiveness`.

const PARTS = { bid: "bidding", trump: "bidding", play: "trick", scored: "ending", over: "ending" };
// The longest that any event of each tap took to reach the screen.
const taps = new Map();
const frames = {};
// Each runs from the first script of an update to the end of its painting, and lasts over 50 ms.
const slowUpdates = [];

function startStopwatch() {
  const started = performance.now();
  const observing = { type: "event", durationThreshold: 16 };
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration, startTime } of list.getEntries().map((entry) => entry.toJSON())) {
      if (id && startTime > started) taps.set(id, Math.max(duration, taps.get(id) ?? 0));
    }
  }).observe(observing);

  new PerformanceObserver((list) => {
    if (table.dataset.phase === "play") slowUpdates.push(...list.getEntries().map((entry) => entry.duration));
  }).observe({ type: "long-animation-frame" });

  const table = document.getElementById("table");
  let last = 0;
  // A frame's own timestamp is rounded to the display's beat, and would hide part of a delay.
  const count = () => {
    const now = performance.now();
    if (last) (frames[PARTS[table.dataset.phase]] ??= []).push(now - last);
    last = now;
    requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
}

const readStopwatch = () => ({ taps: [...taps.values()], frames, slowUpdates });

Object.assign(window, { startStopwatch, readStopwatch });

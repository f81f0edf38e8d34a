// The moment at which a deal's or a match's result appears.

import { find } from "../find.js";
import "../picture/button.js";
import { calm, onEveryFrame, stage, table } from "./elements.js";

const COUNT_FROM_MS = 500;
const COUNT_MS = 800;
const CONFETTI = 40;
const LINGER_EVERY_MS = 2000;

const outcome = find("#outcome");

/** @param {Send} send */
export function stageEndings(send) {
  // Whether this page saw the deal being played. After a reload, the result is old news.
  let witnessed = false;
  let shown = false;

  const review = () => {
    const { phase = "waiting", seat } = table.dataset;
    const ended = phase === "scored" || phase === "over";
    if (!ended) witnessed = phase !== "waiting";
    const showing = ended && (shown || !stage.hasAttribute("data-paused")) && outcome.hasChildNodes();
    if (shown === (shown = showing)) return;
    const fortune = (shown && outcome.querySelector(`[data-seat="${seat}"]`)?.dataset.fortune) || "";
    if (fortune) stage.dataset.fortune = fortune;
    else delete stage.dataset.fortune;
    if (!stage.toggleAttribute("data-fresh", shown && witnessed)) return;
    witnessed = false;
    stage.dispatchEvent(new CustomEvent("ending", { detail: fortune }));
    if (calm.matches) return;
    outcome.querySelectorAll("[data-from]").forEach(countUp);
    if (fortune === "won") throwConfetti();
  };
  onEveryFrame(review);
  new MutationObserver(review).observe(stage, { attributeFilter: ["data-paused"] });

  // Alone with bots, the next deal waits for someone who is reading the arithmetic.
  const linger = () => {
    const { phase, seat } = table.dataset;
    if (phase === "scored" && seat && outcome.querySelector("[open]")) send({ type: "linger" });
  };
  outcome.addEventListener("toggle", linger, { capture: true });
  setInterval(linger, LINGER_EVERY_MS);
}

/** The total itself never changes: a copy that screen readers skip runs in its place. @param {HTMLElement} total */
function countUp(total) {
  const from = Number(total.dataset.from), to = Number(total.dataset.total);
  const copy = document.createElement("b"), start = performance.now() + COUNT_FROM_MS;
  copy.className = "counting";
  copy.setAttribute("aria-hidden", "true");
  total.before(copy);
  const draw = () => {
    const done = Math.max(0, (performance.now() - start) / COUNT_MS);
    if (done >= 1) return copy.remove();
    const text = String(Math.round(from + (to - from) * done * (2 - done)));
    if (copy.textContent !== text) copy.textContent = text;
    requestAnimationFrame(draw);
  };
  draw();
}

function throwConfetti() {
  const shower = Object.assign(document.createElement("div"), { className: "confetti" });
  stage.append(shower);
  /** @param {number} most */
  const about = (most) => (Math.random() * 2 - 1) * most;
  const flights = Array.from({ length: CONFETTI }, () => {
    const x = about(50), spin = `rotate3d(1, ${about(1)}, ${about(1)},`;
    const path = [
      { transform: `translate(0, 0) ${spin} 0turn) scale(0)`, easing: "ease-out" },
      { transform: `translate(${x * 0.7}vw, ${about(14) - 14}vh) ${spin} 1turn) scale(1)`, easing: "ease-in", offset: 0.2 },
      { transform: `translate(${x}vw, 75vh) ${spin} 5turn) scale(1)` },
    ];
    const timing = { duration: 2800 + about(700), delay: 700 + about(200) };
    return shower.appendChild(document.createElement("i")).animate(path, timing).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}

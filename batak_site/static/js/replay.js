// Steps through a finished match by button, key, slider or swipe, or by itself. The address follows.

import { find } from "./find.js";
import { startAutoplay } from "./replay/autoplay.js";
import { framesOf, lastMove, load, mistakes, start, stepsFrom } from "./replay/reel.js";
import { drawSeats } from "./table/seats.js";

/** @typedef {import("./replay/reel.js").Place} Place */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous", ArrowRight: "next", ArrowUp: "previous_trick", ArrowDown: "next_trick",
  PageUp: "previous_deal", PageDown: "next_deal", Home: "start", End: "end",
};
const SHORTEST_SWIPE = 36;

const root = find("#replay");
const slider = find("input#position");
const notice = find("#notice");
const buttons = root.querySelectorAll("a[data-step]");
/** @param {Place} place */
const query = ([deal, move]) => `?deal=${deal}&move=${move}`;

let place = start;
let wanted = start;
let drawn = contentsAt(start);
let addressTimer = 0;
let noticeTimer = 0;

/** @param {Place} place */
function contentsAt([deal, move]) {
  const { ids, parts, frames } = framesOf(deal);
  const html = frames[move].contents.map((content) => content.map((part) => parts[part]).join(""));
  return new Map(ids.map((id, at) => [id, html[at]]));
}

function draw() {
  const [deal, move] = place;
  const contents = contentsAt(place);
  // Only what changed is replaced, so that the other cards do not arrive again.
  for (const [id, html] of contents) {
    if (drawn.get(id) !== html) find(`#${id}`).innerHTML = html;
  }
  drawn = contents;
  for (const name of Object.keys(root.dataset)) delete root.dataset[name];
  Object.assign(root.dataset, framesOf(deal).frames[move].data, { deal, at: move });
  drawSeats(root, Number(find(".stage").dataset.handSize));
  slider.max = String(lastMove(deal));
  slider.value = String(move);
  find("#ticks").replaceChildren(...mistakes.filter(([each]) => each === deal).map(tick));
  const steps = stepsFrom(place);
  for (const button of buttons) {
    const address = query(steps[button.dataset.step ?? ""]);
    button.href = address;
    button.setAttribute("aria-disabled", String(address === query(place)));
  }
  updateAddress();
  load(deal + 1);
  load(deal - 1);
}

/** @param {Place} mistake */
function tick([deal, move]) {
  const mark = document.createElement("i");
  mark.style.setProperty("--at", String(move / lastMove(deal)));
  return mark;
}

/** Browsers refuse too many changes in a short time, as when a key is held down. */
function updateAddress() {
  clearTimeout(addressTimer);
  try {
    history.replaceState(null, "", query(place));
  } catch {
    // Tried again below.
  }
  if (location.search !== query(place)) addressTimer = setTimeout(updateAddress, 500);
}

/** @param {Place} target */
async function go(target) {
  wanted = target;
  if (!framesOf(target[0]) && !(await load(target[0]))) return say(notice.dataset.offline);
  if (wanted !== target) return;
  place = target;
  draw();
}

const autoplay = startAutoplay(() => place, go);

/** The viewer takes over. @param {Place} target */
function jump(target) {
  autoplay.pause();
  go(target);
}

const step = (name = "") => jump(stepsFrom(place)[name]);

function say(text = "") {
  notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 2500);
}

/** @param {MouseEvent | KeyboardEvent} event */
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

for (const button of buttons) {
  button.addEventListener("click", (event) => {
    if (modified(event)) return;
    event.preventDefault();
    step(button.dataset.step);
  });
}

document.addEventListener("keydown", (event) => {
  if (modified(event)) return;
  const pressesButton = event.target instanceof Element && event.target.matches("button, summary");
  if (event.key in KEYS) step(KEYS[event.key]);
  // By its place, so that it works on an Arabic keyboard.
  else if (event.code === "KeyM" && mistakes.length) step("next_mistake");
  else if (event.key !== " " || pressesButton) return;
  else if (!event.repeat) autoplay.toggle();
  event.preventDefault();
});

slider.addEventListener("input", () => jump([place[0], slider.valueAsNumber]));

const felt = find(".felt", root);
/** @type {PointerEvent?} */
let touched = null;
felt.addEventListener("pointerdown", (event) => (touched = event.isPrimary ? event : null));
felt.addEventListener("pointerup", (event) => {
  if (touched?.pointerId !== event.pointerId) return;
  const across = event.clientX - touched.clientX;
  const down = event.clientY - touched.clientY;
  touched = null;
  if (Math.abs(across) > Math.max(SHORTEST_SWIPE, Math.abs(down))) step(across < 0 ? "next" : "previous");
});

const copy = find("#copy-link");
copy.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(new URL(query(place), location.href).href);
    say(copy.dataset.done);
  } catch {
    // There is no clipboard over plain HTTP, as on a home network.
    say(copy.dataset.manual);
  }
});

draw();

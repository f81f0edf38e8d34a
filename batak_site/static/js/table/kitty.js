// Draws the kitty and the buried cards from the facts in #kitty (tables/board/kitty.py).

import { find } from "../find.js";
import { play } from "../signals.js";
import { onEveryFrame, stage, table, words } from "./elements.js";
import { SETTLE, beforePaint, boxOf, shift } from "./flight.js";
import { onHappening } from "./happenings.js";
import { isSettled } from "./line.js";

const BACK = '<i class="card back"></i>';
const GAP = '<i class="gap"></i>';
// The kitty is dealt last.
const DEALT_AFTER_MS = 900;
const facts = find("#kitty");
/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** `buried` and `cards` are empty while this viewer may not know them. */
export function readKitty() {
  const { size = 0, blind, cards, buried, buriedCount = 0 } = facts.firstElementChild?.dataset ?? {};
  const list = (text = "") => (text ? text.split(" ") : []);
  return { size: Number(size), blind: blind === "true", cards: list(cards), buried: list(buried), buriedCount: Number(buriedCount) };
}

/** Each place in `row` that is already right is left alone. @param {Element} row @param {string[]} cards Markup. */
export function lay(row, cards, size = cards.length) {
  for (let at = 0; at < size; at++) {
    const place = row.children[at] ?? row.appendChild(document.createElement("span")), html = cards[at] ?? GAP;
    if (drawn.get(place) !== html) drawn.set(place, (place.innerHTML = html));
  }
}

/** @param {string[]} cards @param {number} count */
export const facesOrBacks = (cards, count) => (cards.length ? cards.map((card) => words.faces[card]) : Array(count).fill(BACK));

/** @param {ReturnType<typeof readKitty>} kitty */
function draw({ size, blind, cards, buried, buriedCount }) {
  const { phase } = table.dataset;
  const untouched = phase === "bury" || (phase === "play" && !table.dataset.led);
  const fresh = cards.length && untouched && blind === (phase === "play");
  const state = size ? (fresh ? "fresh" : cards.length ? "known" : "down") : undefined;
  if (stage.dataset.kitty !== state) {
    if (state) stage.dataset.kitty = state;
    else delete stage.dataset.kitty;
  }
  stage.toggleAttribute("data-blind", blind);
  for (const row of stage.querySelectorAll("[data-lays=kitty]")) lay(row, facesOrBacks(cards, size));
  for (const row of stage.querySelectorAll("[data-lays=buried]")) lay(row, facesOrBacks(buried, buriedCount), size);
  for (const card of find("#hand").children) card.toggleAttribute("data-new", untouched && cards.includes(card.dataset.move ?? ""));
  const declarer = table.querySelector(".sitter:has([data-declarer]) [data-name]")?.dataset.name ?? "";
  const name = find(".fresh-kitty bdi");
  if (name.textContent !== declarer) name.textContent = declarer;

  const [taken, shown] = [find(".fresh-kitty"), find("#buried")];
  taken.dataset.spoken = spoken(find(".fresh-kitty p"), cards);
  shown.dataset.spoken = spoken(find("#buried small"), phase === "scored" || phase === "over" ? buried : []);
}

/** For js/table/announcements.js. @param {Element} caption @param {string[]} cards */
function spoken(caption, cards) {
  const { names, sentences } = words.spoken;
  return cards.length ? `${caption.textContent}: ${cards.map((card) => names[card]).join(sentences.said_comma)}` : "";
}

/** @param {import("./happenings.js").Happenings["deal"]} happening */
function dealKitty({ dealer }) {
  const deck = boxOf(find(`#played-${dealer}`));
  table.querySelectorAll(".kitty .card").forEach((card, at) => {
    const path = { transform: [shift(boxOf(card), deck, 1), "none"], opacity: [0, 1] };
    card.animate(path, { delay: DEALT_AFTER_MS + at * 50, duration: 260, easing: SETTLE, fill: "backwards" });
  });
}

let known = readKitty();
const refresh = () => {
  const before = known;
  draw((known = readKitty()));
  if (!isSettled() || !before.size || !table.dataset.active) return;
  if (known.cards.length > before.cards.length) play("gather");
  else if (known.buriedCount > before.buriedCount) play("card");
};
onEveryFrame(refresh);
// A refusal's whole view may change no attribute of the table.
document.addEventListener("htmx:after:swap", refresh);
onHappening("deal", (happening) => known.size && beforePaint(() => dealKitty(happening)));

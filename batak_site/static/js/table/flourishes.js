// Dealing, trumping and gathering. They are acted by stand-ins on a layer that takes no taps, so the
// table beneath is always ready for the next move.

import { find } from "../find.js";
import { calm, stage, table } from "./elements.js";
import { LANDS_MS, SETTLE, beforePaint, boxOf, partOf, shift } from "./flight.js";
import { onHappening } from "./happenings.js";

// The deal's sound keeps the same time.
const RIFFLE_MS = 140;
const DEALING_MS = 880;
const DEALT_CARD_MS = 260;
const GATHER_MS = 480;
const LANDING_MS = GATHER_MS * 0.8;
const NAMING_MS = 950;
const APPEARING_MS = 70;
// In cards, as css/motion.css draws it.
const MEDAL_WIDTH = 1.5;
const SPARKS = 8;
const layer = Object.assign(document.createElement("div"), { className: "flying" });
/** @type {Animation[]} */
let dealing = [];
/** @type {Animation[]} */
let piling = [];

/** @param {string} className */
const prop = (className) => Object.assign(document.createElement("i"), { className });

/**
 * Shows `actor` in the middle of `box` for as long as it moves.
 * @param {HTMLElement} actor @param {DOMRect} box @param {Keyframe[]} keyframes @param {KeyframeAnimationOptions} timing
 */
function act(actor, box, keyframes, timing) {
  actor.style.left = `${box.x + box.width / 2}px`;
  actor.style.top = `${box.y + box.height / 2}px`;
  actor.style.setProperty("--card", `${box.width}px`);
  layer.append(actor);
  const animation = actor.animate(keyframes, { fill: "both", ...timing });
  animation.onfinish = animation.oncancel = () => actor.remove();
  return animation;
}

/** The real thing is unseen, but takes taps, until its stand-in arrives. @param {Element} element @param {number} delay */
const appear = (element, delay) => element.animate({ opacity: [0, 1] }, { delay, duration: APPEARING_MS, fill: "backwards" });

/** @param {string} edge */
const slotOf = (edge) => boxOf(find(`#played-${edge}`));

/** @param {import("./happenings.js").Happenings["deal"]} happening */
function deal({ edges, dealer }) {
  const deck = slotOf(dealer);
  const hands = edges.map((edge) => {
    const held = edge === "bottom" && table.dataset.seat;
    const cards = [...table.querySelectorAll(held ? "#hand .card" : `.edge.${edge} .backs .card`)];
    return cards.map((card) => ({ card, box: boxOf(card), scale: card.offsetWidth / deck.width, held }));
  });
  dealing = hands.flatMap((cards, order) =>
    cards.flatMap(({ card, box, scale, held }, round) => {
      if (!scale) return [];
      const delay = RIFFLE_MS + (DEALING_MS * (round + order / hands.length)) / cards.length;
      const appears = appear(card, delay + DEALT_CARD_MS - APPEARING_MS);
      // Half of the others' cards are enough for the eye, and cost a slow phone far less.
      if (!held && round % 2) return [appears];
      const there = `${shift(deck, box, scale)} rotate(180deg)`;
      const back = prop("card back");
      // The deck is dealt from its top.
      back.style.zIndex = String(cards.length - round);
      const path = [{ transform: "translate(0) scale(0.8) rotate(0deg)" }, { transform: there }];
      return [appears, act(back, deck, path, { delay, duration: DEALT_CARD_MS, easing: "ease-out" })];
    }));
}

/** Whoever is ready to play need not watch the rest. */
function finishDealing() {
  for (const each of dealing.splice(0)) each.finish();
}

/** @param {import("./happenings.js").Happenings["gather"]} happening */
function gather({ edge }) {
  // A lesson ends its pause whenever its reader is ready.
  for (const each of piling.splice(0)) each.currentTime = Number(each.effect?.getTiming().delay) - LANDING_MS;
  const [best, pile] = [slotOf(edge), partOf(edge, ".pile")];
  const cards = Array.from(table.querySelectorAll(".slot .card"), (card) => ({ card, box: boxOf(card.parentElement ?? card) }));
  cards.forEach(({ card, box }, index) => {
    const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
    copy.removeAttribute("id");
    if (card.parentElement?.matches(`.${edge}`)) copy.style.zIndex = "1";
    const onPile = `${shift(box, pile)} rotate(${index * 4}deg)`;
    act(copy, box, [
      { transform: "translate(0) scale(1) rotate(0deg)", opacity: 1, easing: "ease-in-out" },
      { transform: `${shift(box, best, 1)} rotate(${index * 5 - 8}deg)`, offset: 0.36, easing: "ease-in-out" },
      { transform: onPile, opacity: 1, offset: 0.86 },
      { transform: onPile, opacity: 0 },
    ], { duration: GATHER_MS });
  });
}

/** A pile grows with the trick's last card, which is before the trick is gathered. */
function holdPileBack() {
  const { taker, pause = 0 } = table.dataset;
  if (!taker) return;
  // A first trick's count would otherwise lie on the bare felt.
  const newest = find(`.edge.${taker}`).querySelectorAll('.pile > :last-child, [data-won="1"]');
  piling = Array.from(newest, (each) => appear(each, Number(pause) + LANDING_MS));
}

/** A ring and a burst of the suit, from under a card. @param {DOMRect} box @param {string} suit @param {number} delay */
function burst(box, suit, delay) {
  const timing = { delay, duration: 560, easing: SETTLE, fill: /** @type {const} */ ("forwards") };
  act(prop("ring"), box, [{ transform: "scale(0.6)", opacity: 1 }, { transform: "scale(1.7)", opacity: 0 }], timing);
  for (let index = 0; index < SPARKS; index++) {
    const spark = prop("suit spark");
    spark.dataset.suit = suit;
    const flung = (/** @type {number} */ far) => `rotate(${(index + 0.5) / SPARKS}turn) translateY(${-far * box.width}px)`;
    act(spark, box, [{ transform: flung(0.7), opacity: 1 }, { opacity: 1, offset: 0.8 }, { transform: flung(1.8), opacity: 0 }], timing);
  }
}

/** @param {import("./happenings.js").Happenings["card"]} happening */
function trumpIn({ edge, card, trumps }) {
  if (!trumps) return;
  burst(slotOf(edge), card[0], LANDS_MS.trump);
  const jolt = { transform: ["none", "translateY(4px)", "translateY(-2px)", "none"] };
  find(".trick").animate(jolt, { delay: LANDS_MS.trump, duration: 160 });
}

/** The suit is held up in the middle, and then put where it stays. @param {import("./happenings.js").Happenings["trump"]} happening */
function nameTrump({ suit }) {
  const [trick, { width }] = [boxOf(find(".trick")), slotOf("bottom")];
  const middle = new DOMRect(trick.x + (trick.width - width) / 2, trick.y, width, trick.height);
  const token = find(".trump", table);
  const mark = boxOf(token);
  const medal = prop("medal");
  medal.appendChild(prop("suit")).dataset.suit = suit;
  burst(middle, suit, 120);
  act(medal, middle, [
    { transform: "translate(0) scale(0.2)", opacity: 0, easing: "cubic-bezier(0.3, 1.6, 0.5, 1)" },
    { transform: "translate(0) scale(1)", opacity: 1, offset: 0.28 },
    { transform: "translate(0) scale(1)", opacity: 1, offset: 0.62, easing: "ease-in-out" },
    { transform: shift(middle, mark, mark.width / width / MEDAL_WIDTH), opacity: 1 },
  ], { duration: NAMING_MS });
  appear(token, NAMING_MS - APPEARING_MS);
}

/** @template Detail @param {(happening: Detail) => void} flourish @returns {(happening: Detail) => void} */
const ifWatched = (flourish) => (happening) => {
  if (!calm.matches && !document.hidden) flourish(happening);
};

export function addFlourishes() {
  layer.setAttribute("aria-hidden", "true");
  stage.append(layer);
  onHappening("deal", ifWatched(deal));
  for (const gesture of ["pointerdown", "keydown"]) document.addEventListener(gesture, finishDealing);
  onHappening("trump", ifWatched(nameTrump));
  onHappening("card", (happening) => beforePaint(() => trumpIn(happening)));
  onHappening("card", ifWatched(holdPileBack));
  onHappening("gather", ifWatched(gather));
}

// Dragging or flicking a held card towards the felt.

import { find } from "../find.js";
import { HELD, calm, cardsHeld, isOpen, onEveryFrame, stage, table } from "./elements.js";

// In pixels and milliseconds.
const STILL = 5;
const WOBBLE = 16;
const FLICK = { rise: 24, speed: 0.3, within: 120 };
const LONGEST_RISE = 64;
const CLICK_DELAY = 400;

/** @typedef {{x: number, y: number, at: number}} Point */
/** @typedef {{card: HTMLElement, id: number, among: number, path: Point[], reach: number}} Drag */

/** @param {PointerEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY, at: event.timeStamp });

/** How far it has come towards the trick, which lies below an open hand. @param {HTMLElement} card @param {number} from @param {number} to */
const riseOf = (card, from, to) => (isOpen(card) ? to - from : from - to);

/** Far enough up, and either more up than along or right over the trick. @param {Drag} drag */
function isCarried({ card, path }) {
  const from = path[0], { x, y } = path[path.length - 1], rise = riseOf(card, from.y, y);
  const { left, right, top, bottom } = find(".trick").getBoundingClientRect();
  const aimed = rise > 0.7 * Math.abs(x - from.x) || (x > left && x < right && (isOpen(card) ? y > top : y < bottom));
  return aimed && rise > Math.min(card.offsetWidth, LONGEST_RISE);
}

/** Short, but still rising fast when let go. @param {Drag} drag */
function isFlicked({ card, path }) {
  const from = path[0], to = path[path.length - 1], rise = riseOf(card, from.y, to.y);
  const lately = path.find(({ at }) => to.at - at < FLICK.within) ?? to;
  return rise > Math.max(FLICK.rise, Math.abs(to.x - from.x)) && riseOf(card, lately.y, to.y) > FLICK.speed * (to.at - lately.at);
}

/** @param {(card: HTMLElement) => void} onThrow */
export function dragCards(onThrow) {
  /** @type {Drag?} */
  let drag = null;
  // The browser may follow a release with a click, which is then no tap.
  let spentAt = -Infinity;

  const draw = () => {
    if (!drag || drag.reach < STILL) return;
    const { card, path } = drag, { x, y } = path[path.length - 1];
    const barred = table.dataset.mine === undefined ? table.dataset.phase !== "play" : card.matches("[aria-disabled=true]");
    const carried = isCarried(drag), plays = carried && !barred;
    const state = carried ? (barred ? "barred" : "plays") : "";
    if (stage.dataset.dragging !== state) stage.dataset.dragging = state;
    card.toggleAttribute("data-dragged", true);
    card.style.transform = `translate(${x - path[0].x}px, ${y - path[0].y}px) scale(${plays ? 1.15 : 1})`;
  };
  /** A card that is played flies on from the start of this way back. @param {Drag} drag */
  const letGo = ({ card }) => {
    const { transform } = card.style;
    card.style.transform = "";
    card.removeAttribute("data-dragged");
    delete stage.dataset.dragging;
    if (transform && !calm.matches) card.animate({ transform: [transform, "none"] }, { duration: 220, easing: "cubic-bezier(.3, 1.3, .5, 1)" });
    drag = null;
  };
  const spoil = () => {
    if (!drag) return;
    letGo(drag);
    spentAt = Infinity;
  };
  /** @param {PointerEvent} event @param {Drag} drag */
  const follow = (event, drag) => {
    const point = pointOf(event), [from] = drag.path;
    drag.path.push(point);
    drag.reach = Math.max(drag.reach, Math.hypot(point.x - from.x, point.y - from.y));
  };

  table.addEventListener("pointerdown", (event) => {
    const card = event.target.closest(HELD);
    spentAt = -Infinity;
    // A second finger means a pinch.
    if (drag) letGo(drag);
    if (card && event.isPrimary && !event.button) drag = { card, id: event.pointerId, among: cardsHeld(), path: [pointOf(event)], reach: 0 };
  });
  document.addEventListener("pointermove", (event) => {
    if (drag?.id !== event.pointerId) return;
    follow(event, drag);
    draw();
  });
  // Or Chrome starts an unseen fling, and spends the next tap on stopping it.
  for (const hand of [find("#hand"), find("#open-top")]) {
    hand.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });
  }
  document.addEventListener("pointerup", (event) => {
    if (spentAt === Infinity) spentAt = event.timeStamp;
    if (drag?.id !== event.pointerId) return;
    const ended = drag, { card } = drag;
    follow(event, ended);
    letGo(ended);
    if (ended.reach < (event.pointerType === "mouse" ? WOBBLE : STILL)) return;
    // Browsers differ in how far a tap may wander.
    if (ended.reach < WOBBLE) card.click();
    else if (isCarried(ended) || isFlicked(ended)) onThrow(card);
    spentAt = event.timeStamp;
  });
  document.addEventListener("pointercancel", () => {
    spentAt = -Infinity;
    if (drag) letGo(drag);
  });
  document.addEventListener("contextmenu", spoil);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && spoil());
  table.addEventListener("click", (event) => {
    if (event.detail && event.timeStamp - spentAt < CLICK_DELAY) event.stopImmediatePropagation();
  }, { capture: true });

  // Once a card has left the hand, the press was meant for a turn that is over.
  onEveryFrame(() => (drag?.among === cardsHeld() ? draw() : spoil()));
}

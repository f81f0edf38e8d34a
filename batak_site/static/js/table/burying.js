// Choosing the cards to bury. A press marks a card or drops its mark, and a button buries all that are
// marked. Two presses in a row bury that card alone, and the tray gives it back until the last is buried.

import { find } from "../find.js";
import { afterPause } from "./clock.js";
import { onEveryFrame, stage, table, words } from "./elements.js";
import { facesOrBacks, lay, readKitty } from "./kitty.js";
import { isCut, isLive, isSettled, onCut, onRefusal, onReturn } from "./line.js";
import { explain } from "./notices.js";

// The server takes a selection that is no card as none.
const NO_CARD = "pass";
const STORED = "batak:marks";
const [hand, tray] = [find("#hand"), find(".tray")];
const [row, button, counter] = [find("[data-lays]", tray), find("button[data-bury]"), find("[data-says]", tray)];

const isBurying = () => table.dataset.phase === "bury";
const mayAct = () => isBurying() && table.dataset.mine !== undefined;
/** @param {string} card */
const held = (card) => hand.querySelector(`[data-move="${card}"]`);
const thisDeal = () => `${location.pathname}${location.hash} ${document.querySelectorAll("#sheet tbody tr").length}`;

/** The server keeps one selection, so this tab keeps the other marks over a reload. @param {string[]} [marks] @returns {string[]} */
function storedMarks(marks) {
  try {
    if (marks) sessionStorage.setItem(STORED, JSON.stringify({ [thisDeal()]: marks }));
    return JSON.parse(sessionStorage.getItem(STORED) ?? "{}")[thisDeal()] ?? [];
  } catch {
    return [];
  }
}

/** @param {string[]} marks */
function draw(marks) {
  const { size, buried, buriedCount } = readKitty();
  const chosen = [...buried, ...marks];
  /** @param {string} card */
  const offer = (card) => `<button data-chosen="${card}" aria-label="${tray.dataset.takeBack}: ${words.spoken.names[card]}">${words.faces[card]}</button>`;
  if (isBurying()) lay(row, mayAct() ? chosen.map(offer) : facesOrBacks(buried, buriedCount), size);
  else row.replaceChildren();
  for (const card of isBurying() ? hand.children : []) {
    if (mayAct() && marks.includes(card.dataset.move ?? "")) card.setAttribute("aria-pressed", "true");
    else card.removeAttribute("aria-pressed");
  }
  button.disabled = !mayAct() || chosen.length < size;
  const count = mayAct() && chosen.length ? (counter.dataset.says ?? "").replace("{count}", String(chosen.length)) : "";
  if (counter.textContent !== count) counter.textContent = count;
}

/** @param {Send} send */
function takeBurying(send) {
  /** Null outside the burying. The newest is the selection, which a timeout buries. @type {string[]?} */
  let marks = null;
  let pressed = "";
  // The turn and the selection that the server has been told.
  let told = "";
  /** What is confirmed and not yet answered. @type {{message: Message, turn?: string, sent?: boolean}?} */
  let request = null;

  const tell = () => {
    const { turn, version } = table.dataset, move = marks?.at(-1) ?? NO_CARD;
    if (request) request.sent ||= send(request.message);
    else if (told !== `${turn} ${move}` && (move !== NO_CARD || told.startsWith(`${turn} `))) {
      if (send({ type: "select", move, version: Number(version) })) told = `${turn} ${move}`;
    }
  };
  const review = () => {
    const { turn, selection } = table.dataset, { size, buriedCount } = readKitty();
    if (request?.turn !== turn) request = null;
    if (isBurying()) {
      marks ??= [...new Set([...storedMarks(), ...(selection ? [selection] : [])])];
      marks = marks.filter(held).slice(buriedCount - size);
      storedMarks(marks);
    } else if (marks) {
      [marks, pressed] = [null, ""];
      storedMarks([]);
    }
    draw(marks ?? []);
    if (mayAct() && isSettled()) tell();
  };
  /** @param {Message & {cards?: string[]}} message */
  const ask = async (message) => {
    if (isCut()) return explain("OFFLINE");
    const { turn, version } = table.dataset;
    pressed = "";
    await afterPause();
    request ??= { message: { ...message, version: Number(version) }, turn };
    review();
  };
  /** @param {string} [card] */
  const unmark = (card) => {
    marks &&= marks.filter((each) => each !== card);
    pressed = "";
  };
  /** With the tray full, the newest mark gives way, as a selection does. @param {string} card */
  const mark = (card) => {
    const { size, buriedCount } = readKitty();
    unmark(card);
    marks &&= [...marks.slice(0, size - buriedCount - 1), card];
  };

  // From js/table/moves.js. A throw has no click, and only ever marks.
  hand.addEventListener("choose", (event) => {
    const { target, detail: click } = /** @type {CustomEvent<MouseEvent?> & {target: HTMLElement}} */ (event);
    const card = target.dataset.move ?? "";
    if (click && card === pressed) {
      mark(card);
      return void ask({ type: "move", move: card });
    }
    if (click && marks?.includes(card)) unmark(card);
    else mark(card);
    pressed = click ? card : "";
    review();
    if (click?.detail === 0 && !button.disabled) button.focus();
  });
  button.addEventListener("click", () => ask({ type: "bury", cards: marks ?? [] }));
  row.addEventListener("click", ({ target, detail: presses }) => {
    const card = target.closest("[data-chosen]")?.dataset.chosen;
    // By the second half of a double tap, the next card has moved up.
    if (!card || presses > 1) return;
    if (!marks?.includes(card)) return void ask({ type: "unbury", move: card });
    unmark(card);
    if (!presses) held(card)?.focus();
    review();
  });
  document.addEventListener("keydown", ({ key, target }) => {
    const card = marks?.at(-1);
    if (key !== "Escape" || !card || request || target.closest("dialog")) return;
    unmark(card);
    if (tray.contains(target)) held(card)?.focus();
    review();
  });

  onEveryFrame(review);
  document.addEventListener("htmx:after:swap", () => {
    // The offline table refuses a request by drawing the view again.
    if (!isLive) request = null;
    review();
  });
  onRefusal(() => (request = null));
  onCut(() => {
    if (request) request.sent = false;
    told &&= `${table.dataset.turn} `;
  });
  onReturn(review);
}

stage.addEventListener("playable", (event) => takeBurying(/** @type {CustomEvent<Send>} */ (event).detail));

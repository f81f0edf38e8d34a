// A socket can die silently with a request in it. Each is kept until the table shows its effect,
// and is sent again on the next socket. Moves, the nonce and the bots' speed see to that themselves.

import { table } from "./elements.js";
import { isCut, onCut, onFrame, onRefusal, onReturn } from "./line.js";
import { explain } from "./notices.js";

/** A request's button is on the table only for as long as there is something to ask for. @param {Message} message */
function isOffered({ type, seat, player }) {
  return [...table.querySelectorAll(`[data-send="${type}"]`)].some(
    ({ dataset }) => dataset.seat === seat && dataset.player === player);
}

/** @param {Message} message */
function levelDiffers({ seat, level }) {
  const shown = table.querySelector(`[data-level-of="${seat}"] option[selected]`);
  return shown && shown.value !== level;
}

// By type: whether a request that was made in `turn` has yet to have its effect.
/** @type {Record<string, (message: Message, turn: string | undefined, frame: string) => unknown>} */
const WANTED = {
  back: isOffered,
  start: isOffered,
  free: isOffered,
  readmit: isOffered,
  swap: ({ version }) => version === Number(table.dataset.version),
  bot: (message) => (message.level ? levelDiffers(message) : isOffered(message)),
  next: (message, turn) => turn === table.dataset.turn && isOffered(message),
  claim: (_, turn) => turn === table.dataset.turn,
  pause: () => table.dataset.bots && !table.dataset.break,
  resume: () => table.dataset.break && !table.dataset.tea,
  tea: () => table.dataset.tea === "" && !table.dataset.break,
  tea_yes: isOffered,
  tea_no: isOffered,
  give_seat: isOffered,
  keep_seat: isOffered,
  hint: (_, turn) => turn === table.dataset.turn && !table.querySelector("#advice [data-suggests]"),
  say: (_, __, frame) => !frame.includes('<div id="said-bottom"'),
};

/**
 * @param {Send} send
 * @returns {Send} the same, but it also takes requests while a socket opens
 */
export function resending(send) {
  /** @type {Map<string, {message: Message, turn?: string, sent: boolean, inDoubt?: boolean}>} */
  const requests = new Map();

  onFrame((frame) => {
    for (const [key, { message, turn }] of requests) {
      if (!WANTED[message.type](message, turn, frame)) requests.delete(key);
    }
  });
  onRefusal(() => requests.clear());
  onCut(() => requests.forEach((request) => (request.inDoubt ||= request.sent)));
  onReturn(() => {
    for (const [key, request] of requests) {
      if (request.inDoubt && request.message.type === "say") {
        // Talk leaves no trace, so it could be heard twice, and late.
        requests.delete(key);
        explain("LOST_TALK");
      } else if (request.inDoubt || !request.sent) {
        Object.assign(request, { sent: send(request.message), inDoubt: false });
      }
    }
  });

  return (message) => {
    const sent = send(message);
    if (isCut() || !(message.type in WANTED)) return sent;
    requests.set(`${message.type} ${message.seat}`, { message, turn: table.dataset.turn, sent });
    return true;
  };
}

// Puzzles that the server chooses and rates. The reply to a try brings the next puzzle.

import { find } from "../find.js";
import { sayPlainly } from "../table/notices.js";
import { runPuzzles } from "./session.js";
import { words } from "../practice/words.js";

/** @typedef {{puzzle: import("./attempt.js").Puzzle, rating: number, repeat: boolean, refusal?: string}} Served */

const PATIENCE_MS = 8000;
const kind = find("form#kind"), change = find("#change"), home = kind.action;
/** @type {Served} */
let served = JSON.parse(find("#served").textContent);
/** @type {() => Promise<Served?>} */
let send;
/** @type {Promise<Served?>} */
let reply;

function introduce() {
  find("a#puzzle-link").href = `${home}${served.puzzle.id}/`;
  change.className = "";
  change.innerHTML = served.repeat ? words("repeat") : "";
}

/** Sending it again is harmless. @param {string} id @param {string[]} cards @returns {Promise<Served?>} */
async function post(id, cards) {
  const body = new URLSearchParams({ cards: cards.join(" "), csrfmiddlewaretoken: kind.dataset.token ?? "" });
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`${home}${id}/try/${location.search}`, { method: "POST", body, keepalive: true, signal: patience.signal });
    /** @type {Served} */
    const following = await response.json(), gain = following.rating - served.rating;
    if (following.refusal) sayPlainly(following.refusal);
    if (!following.puzzle) return null;
    find("#rating").textContent = String(following.rating);
    if (gain) Object.assign(change, { textContent: gain > 0 ? `+${gain}` : `−${-gain}`, className: gain > 0 ? "up" : "down" });
    return following;
  } catch {
    sayPlainly(find('template[data-words="unsaved"]').content.textContent);
    return null;
  }
}

introduce();
runPuzzles(served.puzzle, {
  report({ id }, cards) {
    send = () => post(id, cards);
    reply = send();
  },
  async next() {
    const following = (await reply) ?? (await send()), address = home + location.search;
    // A new page mends a stale form token, and with no server the service worker leads to the pack.
    if (!following) {
      location.assign(address);
      return null;
    }
    served = following;
    history.replaceState(null, "", address);
    for (const field of document.querySelectorAll("input[name=next]")) field.value = location.pathname + location.search;
    introduce();
    return served.puzzle;
  },
});

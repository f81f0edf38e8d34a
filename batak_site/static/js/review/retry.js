// A mistake's position on the practice board: it judges the new choice, and steady plays the deal on.

import { perspective } from "../engine/match.js";
import { find } from "../find.js";
import { MY_SEAT } from "../offline/game.js";
import { outcome } from "../offline/scores.js";
import { avatar } from "../offline/supplies.js";
import { Practice, after, positionIn } from "../practice/table.js";

/** @type {{record: unknown, same: string[], better: string[], avatars: string[]}} */
const { record, same, better, avatars } = JSON.parse(find("#retry").textContent);
const opening = positionIn(record);
const coach = find("#verdict");
const realAvatars = new Map(avatars.map((html, seat) => [avatar(seat), html]));
const anyAvatar = new RegExp([...realAvatars.keys()].join("|"), "g");

/** @param {string} verdict */
function say(verdict) {
  coach.dataset.verdict = verdict;
  for (const part of coach.querySelectorAll("[data-for]")) {
    if (part instanceof HTMLElement) part.hidden = !part.dataset.for?.split(" ").includes(verdict);
  }
}

/** The others that were buried may be taken back too, which is another choice. @param {string[]} chosen */
function verdictOn([move, ...more]) {
  if (more.length) return "other";
  return same.includes(move) ? "same" : better.includes(move) ? "better" : "other";
}

const practice = new Practice({
  play(match, moves) {
    const next = after(match, moves), { phase, buried } = next.deal;
    if (coach.dataset.verdict !== "asking" || (phase === "bury" && opening.deal.phase === "bury")) return next;
    say(verdictOn(opening.deal.phase === "bury" ? buried.filter((card) => !opening.deal.buried.includes(card)) : moves));
    return next;
  },
  dress({ contents }, match) {
    const { result } = match.deal;
    if (result) {
      // Even the last deal wins no match here.
      contents.outcome = outcome({ ...perspective(match, MY_SEAT), winners: [] }, [...realAvatars.keys()]);
      find("#new-score").textContent = String(result.scores[MY_SEAT]);
    }
    for (const [id, html] of Object.entries(contents)) {
      contents[id] = html.replace(anyAvatar, (found) => realAvatars.get(found) ?? found);
    }
  },
  receive: ({ type }) => type === "again" && begin(),
});

function begin() {
  say("asking");
  practice.start(opening);
}

begin();

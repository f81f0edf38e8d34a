// Short explanations, from the server or made here so that a barred tap is answered at once.

import { find } from "../find.js";
import { words } from "./elements.js";
import { onRefusal } from "./line.js";

const SHOWN_MS = 3500;
// These, and a message that comes with the page, answer no tap, so the player may be looking elsewhere.
const UNEXPECTED = '[data-reason^="LOST_"], [data-reason="PLAYING_OFFLINE"]';
const UNEXPECTED_SHOWN_MS = 8000;
const TURN_RULES = '[data-reason^="MUST_"], [data-reason$="_EXPECTED"], [data-reason^="BID_"], [data-reason="TRUMP_UNBROKEN"]';
const notice = find("#notice");
const { reasons, inline } = words;

/** `reason` names one of the server's sentences; `about` is the card, suit or bid in it. @param {string} reason */
export const sentence = (reason, about = "") => reasons[reason].replace("{about}", inline[about] ?? about);

/** @param {string} reason @param {string} more Markup to follow the sentence. */
export function explain(reason, about = "", more = "") {
  const text = sentence(reason, about) + more;
  notice.innerHTML = reasons.notice.replace("{code}", reason).replace("{text}", text);
}

/** @param {string} text */
export function sayPlainly(text) {
  notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

/** A rule that bound the last turn would mislead in the next. */
export function clearRuleNotice() {
  if (notice.querySelector(TURN_RULES)) clearNotice();
}

export function clearNotice() {
  notice.replaceChildren();
}

export function expireNotices() {
  let timer = setTimeout(clearNotice, UNEXPECTED_SHOWN_MS);
  const restart = () => {
    clearTimeout(timer);
    if (notice.firstChild) timer = setTimeout(clearNotice, notice.querySelector(UNEXPECTED) ? UNEXPECTED_SHOWN_MS : SHOWN_MS);
  };
  new MutationObserver(restart).observe(notice, { childList: true, subtree: true, characterData: true });
  // A notice that the server repeats changes nothing on the page.
  onRefusal(restart);
}

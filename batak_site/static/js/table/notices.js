// Short explanations, from the server or made here so that a barred tap is answered at once.

import { words } from "./elements.js";

const SHOWN_MS = 3500;
const TURN_RULES = '[data-reason^="MUST_"], [data-reason$="_EXPECTED"], [data-reason^="BID_"], [data-reason="TRUMP_UNBROKEN"]';
const notice = document.getElementById("notice");
const { reasons, inline } = words;

/** `reason` names one of the server's sentences; `about` is the card, suit or bid in it. */
export function explain(reason, about = "") {
  const text = reasons[reason].replace("{about}", inline[about] ?? about);
  notice.innerHTML = reasons.notice.replace("{code}", reason).replace("{text}", text);
}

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
  let timer = setTimeout(clearNotice, SHOWN_MS);
  new MutationObserver(() => {
    clearTimeout(timer);
    if (notice.firstChild) timer = setTimeout(clearNotice, SHOWN_MS);
  }).observe(notice, { childList: true, subtree: true, characterData: true });
}

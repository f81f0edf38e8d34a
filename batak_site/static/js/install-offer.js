// Offers installing to someone who has finished a match, until they answer.

import { find } from "./find.js";
import { recall, remember } from "./preferences.js";

const offer = find(".install-offer");
const install = find("[data-install]", offer);
// iOS has no prompt, so there the offer says how. Safari on a Mac has `standalone` too.
const byHand = navigator.standalone === false && navigator.maxTouchPoints > 0;
/** @type {(Event & {prompt(): Promise<unknown>})?} */
let invitation = null;

function show() {
  const due = recall("finishedMatch") && !recall("installOffer");
  const installed = matchMedia("(display-mode: standalone)").matches;
  offer.hidden = !due || installed || !(invitation || byHand);
  install.hidden = !invitation;
  find("[data-how-to]", offer).hidden = Boolean(invitation);
}

function settle() {
  remember("installOffer", "answered");
  offer.hidden = true;
}

window.addEventListener("beforeinstallprompt", (event) => {
  invitation = /** @type {typeof invitation} */ (event);
  show();
});
install.addEventListener("click", () => {
  // The browser now asks for itself, and a refusal there counts as one here.
  invitation?.prompt().catch(() => {});
  settle();
});
find("[data-refuse]", offer).addEventListener("click", settle);
window.addEventListener("appinstalled", settle);
// The way back from a match: the Back button, or the offline table's own link.
window.addEventListener("pageshow", show);
window.addEventListener("hashchange", show);
show();

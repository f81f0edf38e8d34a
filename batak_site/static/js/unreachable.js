// A form that is posted while the server is gone leaves its page as it is, and says why.
// "Play bots" goes on offline instead. Every page loads this.

import { find } from "./find.js";
import { askServer } from "./reach.js";

/** The latest form that was posted. @type {{submitter: HTMLElement?, address: string}?} */
let posted = null;
let asking = false;
let cleared = false;

/** Asking first costs a round trip. On plain HTTP, a local network, no service worker can step in later. */
const isInDoubt = () => !isSecureContext || document.querySelector("[data-disconnected]");

/** @param {HTMLElement?} submitter */
function fail(submitter) {
  window.dispatchEvent(new Event("unanswered")); // For js/forms.js.
  const dialog = document.importNode(find("dialog", find("template#unreachable").content), true);
  const offline = find("a", dialog);
  const game = submitter?.dataset.playBots;
  if (!navigator.serviceWorker?.controller) offline.remove();
  else if (game) return location.assign(`${offline.href}?play=${game}`);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const address = submitter?.hasAttribute("formaction") ? /** @type {HTMLButtonElement} */ (submitter).formAction : form.action;
  posted = { submitter, address: address.split("#")[0] };
  if (cleared || !isInDoubt()) return;
  event.preventDefault();
  if (asking) return;
  asking = true;
  submitter?.setAttribute("aria-busy", "true");
  const answer = await askServer();
  submitter?.removeAttribute("aria-busy");
  asking = false;
  if (answer !== "up") return fail(submitter);
  cleared = true;
  // Safari has requestSubmit only from version 16.
  if (submitter) submitter.click();
  else form.submit();
  cleared = false;
});

navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (!posted || data.unanswered !== posted.address) return;
  fail(posted.submitter);
  posted = null;
});

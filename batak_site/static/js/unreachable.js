// A form that is posted while the server is gone leaves its page as it is, and says why.
// "Play bots" goes on offline instead. Every page loads this.

import { find } from "./find.js";
import { askServer } from "./reach.js";

// The address to which the latest form was posted.
let posted = "";
let asking = false;
let cleared = false;

/** Asking first costs a round trip. On plain HTTP, a local network, no service worker can step in later. */
const isInDoubt = () => !isSecureContext || document.querySelector("[data-disconnected]");

/** @param {string} [game] To play offline instead. The service worker sees to that for a form that was sent. */
function fail(game) {
  window.dispatchEvent(new Event("unanswered")); // For js/forms.js.
  const dialog = document.importNode(find("dialog", find("template#unreachable").content), true);
  const offline = find("a", dialog);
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
  posted = address.split("#")[0];
  if (cleared || !isInDoubt()) return;
  event.preventDefault();
  if (asking) return;
  asking = true;
  submitter?.setAttribute("aria-busy", "true");
  const answer = await askServer();
  submitter?.removeAttribute("aria-busy");
  asking = false;
  if (answer !== "up") return fail(submitter?.dataset.playBots);
  cleared = true;
  // Safari has requestSubmit only from version 16.
  if (submitter) submitter.click();
  else form.submit();
  cleared = false;
});

navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data.unanswered !== posted) return;
  fail();
  posted = "";
});

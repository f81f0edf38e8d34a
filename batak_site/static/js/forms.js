// While one form's reply is on its way, a page sends no other. Every page loads this.

// Browsers do not all say when a load is stopped or turns into a download.
const PATIENCE_MS = 5000;

/** @type {HTMLElement?} */
let busy = null;
let timer = 0;

function revive() {
  clearTimeout(timer);
  busy?.removeAttribute("aria-busy");
  busy = null;
}

/** @param {HTMLFormElement} form */
const loadsPage = (form) => form.getAttribute("method") !== "dialog";

// One listener comes before the page's others, and one after them, since they may hold a form back.
window.addEventListener("submit", (event) => {
  if (busy && loadsPage(event.target)) event.preventDefault();
}, { capture: true });
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !loadsPage(event.target)) return;
  // Not `disabled`, which would leave the button's name and value out of the form.
  busy = event.submitter ?? event.target;
  busy.setAttribute("aria-busy", "true");
  timer = setTimeout(revive, PATIENCE_MS);
});
window.addEventListener("pageshow", (event) => event.persisted && revive());
// The server has gone, and the page stays to say so.
window.addEventListener("unanswered", revive);
window.navigation?.addEventListener("navigateerror", revive);

// A newcomer who types a name and then presses a button that seats them has given that name.
window.addEventListener("submit", ({ target: form }) => {
  const asked = document.querySelector("input#own-name");
  if (!asked || !form.matches("#act, #play")) return;
  form.querySelector("[name=own_name]")?.remove();
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: asked.name, value: asked.value }));
});

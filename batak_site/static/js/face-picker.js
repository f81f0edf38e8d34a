// Choosing an avatar. The server keeps the choice, and the browser keeps a copy for the offline table.

import { find } from "./find.js";
import { recall, remember } from "./preferences.js";

const picker = find(".face-picker");
const failure = find("[role=alert]", picker);
const { action } = picker.dataset;
const token = picker.querySelector("input")?.value ?? "";
let worn = action ? picker.querySelector("[aria-pressed=true]")?.dataset.face : (recall("face") ?? "tea");
// One request at a time, so that the last tap wins and a new visitor becomes only one guest.
let saving = Promise.resolve();

/** @param {unknown} face */
function mark(face) {
  for (const button of picker.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", `${button.dataset.face === face}`);
  }
}

/** @param {string} face */
async function save(face) {
  const body = new URLSearchParams({ face, csrfmiddlewaretoken: token });
  const saved = !action || (await fetch(action, { method: "POST", body }).catch(() => null))?.status === 204;
  failure.hidden = saved;
  if (saved) {
    remember("face", (worn = face));
    // A live table is redrawn by the server.
    if (!action) document.querySelector("#seat-bottom .avatar")?.setAttribute("data-face", face);
    picker.closest("dialog")?.close();
  }
  mark(worn);
}

picker.addEventListener("click", ({ target }) => {
  const face = target.closest("button")?.dataset.face;
  if (!face) return;
  mark(face);
  saving = saving.then(() => save(face));
});
mark(worn);
if (worn) remember("face", worn);

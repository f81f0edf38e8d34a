// The form for a new table. It works without this, which keeps its list of changes up to date.

import { find } from "./find.js";

/** @param {ParentNode} within @param {string} selector */
const inputs = (within, selector = "") => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(`input${selector}`)]);

/** @param {HTMLInputElement} input */
const isChanged = (input) => input.type === "radio"
  ? !input.checked
  : input.value.trim() !== input.dataset.usual && inputs(input.parentElement ?? input, ":checked").length > 0;

/** @param {HTMLFormElement} form */
function enliven(form) {
  const fullNames = new Map(inputs(form, ":is([data-for] *)").map((input) => [input, input.name]));
  const game = () => inputs(form, "[name=variant]:checked")[0]?.value;
  /** @param {string} selector */
  const ofGame = (selector = "") => inputs(form, `${selector}:is([data-for="${game()}"] *)`);
  const restoreNames = () => fullNames.forEach((name, input) => (input.name = name));

  function refresh() {
    // The chosen game's fields go by the options' own names, as the route takes them.
    restoreNames();
    for (const input of ofGame()) input.name = input.name.replace(`${game()}-`, "");
    const changes = form.querySelector(`.changes[data-for="${game()}"]`);
    if (!changes) return;
    find("ul", changes).replaceChildren(...ofGame("[data-statement]:checked").map((input) =>
      Object.assign(document.createElement("li"), { textContent: input.dataset.statement })));
    find("button", changes).hidden = !ofGame("[data-usual]").some(isChanged);
  }

  form.addEventListener("input", ({ target }) => {
    // Typing a length chooses its kind.
    const length = target instanceof HTMLInputElement && target.closest(".length");
    if (length) inputs(length)[0].checked = true;
    refresh();
  });
  form.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-back-to-usual]"))) return;
    for (const input of ofGame("[data-usual]")) {
      if (input.type === "radio") input.checked = true;
      else input.value = input.dataset.usual ?? "";
    }
    refresh();
    find("summary", form).focus();
  });
  // After Back, a browser refills the fields by their names.
  window.addEventListener("pagehide", restoreNames);
  window.addEventListener("pageshow", refresh);
}

for (const form of document.forms) if (form.matches("[data-setup-form]")) enliven(form);

// The form of house rules, which is that of a new table online, and what it says of a match.

import { find } from "../find.js";
import { rulesets } from "./supplies.js";

/** @typedef {import("./game.js").Game} Game */

export const form = /** @type {HTMLFormElement} */ (find("[data-setup-form]"));

/** A field's name begins with its game's unless that game is chosen. @param {string} variant @param {string} name */
const field = (variant, name, which = "") =>
  /** @type {HTMLInputElement} */ (form.querySelector(`[data-for=${variant}] [name$=${name}]${which}`));

/** @param {Game} game */
export function showHouseRules({ variant, record }) {
  const list = find("#house-rules-dialog ul"), changed = Object.entries(record.ruleset.options ?? {});
  const statements = changed.map(([name, value]) => field(variant, name, `[value="${value}"]`).dataset.statement);
  find(".house-mark").hidden = !statements.length;
  if (list.textContent === statements.join("")) return;
  list.replaceChildren(...statements.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

/** Sets each game's fields as its match has them. @param {Game[]} games */
export function fillForm(games) {
  for (const input of form.querySelectorAll("input")) {
    if (input.name !== "variant") Object.assign(input, { checked: input.defaultChecked, value: input.defaultValue });
  }
  for (const { variant, record: { ruleset, length } } of games) {
    const chosen = { ...ruleset.options, ends: ruleset.lengthOption };
    for (const [name, value] of Object.entries(chosen)) field(variant, name, `[value="${value}"]`).checked = true;
    field(variant, chosen.ends).value = `${length}`;
  }
  form.dispatchEvent(new Event("input"));
}

/** Null, after saying why, if the length is out of range. */
export function readForm() {
  const variant = `${new FormData(form).get("variant")}`, { houseRules, longest } = rulesets[variant];
  const ends = field(variant, "ends", ":checked").value, input = field(variant, ends);
  // Arabic and Persian digits end in their value, as ours do.
  const length = Number(input.value.replace(/[٠-٩۰-۹]/g, (digit) => `${digit.charCodeAt(0) % 16}`));
  const sound = Number.isInteger(length) && length >= 1 && length <= longest[ends];
  input.setCustomValidity(sound ? "" : `${form.dataset.badLength}`.replace("{most}", `${longest[ends]}`));
  if (!input.reportValidity()) return null;
  const rules = Object.entries(houseRules).map(([name, values]) =>
    [name, values.find(([value]) => `${value}` === field(variant, name, ":checked").value)?.[0]]);
  return { variant, options: { [ends]: length, ...Object.fromEntries(rules) } };
}

// A finished match's page redoes the shuffles on this device.

import { find } from "./find.js";
import { keptFor } from "./shuffle/kept.js";
import { verdictOn } from "./shuffle/verdict.js";

const check = find("#shuffle-check");
const { code = "", source = "", seats, handSize, kittySize } = check.dataset;
const sizes = { seats: Number(seats), handSize: Number(handSize), kittySize: Number(kittySize) };

/** @param {ReturnType<typeof verdictOn>} found */
function show({ verdict, cause }) {
  check.dataset.verdict = verdict;
  for (const part of document.querySelectorAll("[data-if-verdict]")) {
    part.hidden = part.dataset.ifVerdict !== verdict;
  }
  for (const part of check.querySelectorAll("[data-cause]")) {
    part.hidden = part.dataset.cause !== cause;
  }
}

async function fetchRecord() {
  try {
    const response = await fetch(source);
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

async function run() {
  show({ verdict: "checking" });
  const data = await fetchRecord();
  if (data === undefined) show({ verdict: "unfetched" });
  else show(verdictOn(data, sizes, keptFor(code)));
}

find("button", check).addEventListener("click", () => {
  check.focus(); // The button is about to be hidden.
  run();
});
run();

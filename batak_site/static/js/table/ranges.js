// Where too many tricks can fail a bid: what a bid would mean, and each seat's standing in words.

import { find } from "../find.js";
import { fill, onEveryFrame, stage, table } from "./elements.js";
import { readTable } from "./reading.js";
import { standingIn, tricksPlayedOn } from "./seats.js";

const choices = find("#choices");
const meaning = Object.assign(document.createElement("p"), { id: "meaning" });
const confirming = find(".confirm", table).textContent;

/** A mouse is told before its first click, since a double click leaves no time to read. */
function explainBid() {
  const hovered = matchMedia("(hover: hover)").matches ? choices.querySelector("[data-meaning]:hover") : null;
  const button = hovered ?? choices.querySelector("[data-meaning][aria-pressed=true]");
  const text = button?.dataset.meaning ?? "";
  if (meaning.textContent !== text) meaning.textContent = text;
  meaning.dataset.how = button?.matches("[aria-pressed=true]") ? confirming : "";
  meaning.classList.toggle("warning", button?.dataset.move === "0");
}

function labelSeats() {
  const left = Number(stage.dataset.handSize) - tricksPlayedOn(table);
  for (const { edge, name, bid, safe, tricks } of readTable().seats) {
    const label = find(`#edge-${edge} .standing`);
    let text = "";
    delete label.dataset.spoken;
    if (bid && safe && tricks) {
      const { fewest, most, state } = standingIn(safe, Number(tricks), left);
      const range = fewest < most && most < Infinity ? fill("said_range", { fewest, most }) + fill("said_comma") : "";
      text = range + fill(`said_${state}`);
      if (state !== "short" && left) label.dataset.spoken = `${name}: ${fill(`said_${state}`)}`;
    }
    if (label.textContent !== text) label.textContent = text;
  }
}

meaning.setAttribute("role", "status");
find(".confirm", table).after(meaning);
for (const seat of table.querySelectorAll(".winnings")) {
  seat.append(Object.assign(document.createElement("span"), { className: "standing visually-hidden" }));
}
new MutationObserver(explainBid).observe(choices, { subtree: true, childList: true, attributeFilter: ["aria-pressed"] });
for (const type of ["pointerover", "pointerleave"]) choices.addEventListener(type, explainBid);
onEveryFrame(labelSeats);

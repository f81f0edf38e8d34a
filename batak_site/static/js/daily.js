// The daily page: sharing a result, and filling in the bots' scores once they have them.

import { find } from "./find.js";

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;

/** @param {HTMLElement} button */
async function share(button) {
  const shared = find("#shared");
  const text = `${shared.innerText}\n${shared.dataset.link}`;
  if (navigator.share) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return undefined;
    }
  }
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP, as on a local network, there is no clipboard API.
    const box = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(box);
    box.select();
    document.execCommand("copy");
    box.remove();
    button.focus();
  }
  find("span", button).textContent = button.dataset.done ?? "";
  return undefined;
}

async function awaitBots(wait = FIRST_WAIT_MS) {
  const pending = (/** @type {ParentNode} */ within) => within.querySelectorAll("[data-pending]").length;
  if (!pending(document)) return;
  await new Promise((resolve) => setTimeout(resolve, wait));
  try {
    // Named, since the page may stay open past midnight.
    const { day = "" } = find("[data-day]").dataset;
    const query = new URLSearchParams({ day, variant: find("[data-game][aria-current]").dataset.game ?? "" });
    const page = new DOMParser().parseFromString(await (await fetch(`?${query}`)).text(), "text/html");
    const latest = page.querySelector("#comparison");
    if (latest && pending(latest) < pending(document)) find("#comparison").replaceWith(latest);
  } catch {
    // The network may be back by the next try.
  }
  awaitBots(Math.min(wait * 1.3, LONGEST_WAIT_MS));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share-result]");
  if (button) share(button);
});
awaitBots();

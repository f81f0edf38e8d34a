// The way back to the page that the service worker could not reach, which it names in ?from=.

import { askServer, rest } from "../reach.js";

const TABLE = /^\/t\/\w+\/(\?|$)/;

export function offerWayBack() {
  const from = new URLSearchParams(location.search).get("from");
  if (!from?.startsWith("/")) return;
  const address = location.origin + from;
  for (const link of document.querySelectorAll("[data-way-back]")) link.setAttribute("href", address);
  for (const form of document.querySelectorAll("form.languages")) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "from", value: from }));
  }
  document.body.dataset.from = TABLE.test(from) ? "table" : "page";
  if (TABLE.test(from)) returnTo(address);
}

/** Someone who has begun an offline match meanwhile is only shown the link. @param {string} address */
async function returnTo(address) {
  do await rest();
  while ((await askServer()) !== "up");
  if (document.querySelector("[data-playing], [data-at-risk], dialog[open]")) document.body.dataset.from = "waiting-table";
  else location.replace(address);
}

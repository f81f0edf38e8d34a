// Passing a table's or a room's link on, by whatever means this browser has.

import { find } from "./find.js";

export function offerSharing() {
  const button = find("[data-share]");
  const link = find("input#link");
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", async () => {
    if (navigator.share) return navigator.share({ url: link.value }).catch(() => {});
    link.select();
    // Over plain HTTP, as on a local network, there is no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.done ?? "";
  });
}

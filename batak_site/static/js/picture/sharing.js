// Hands the picture to the device's share sheet, or else downloads it.

import { find } from "../find.js";
import { drawPicture } from "./drawing.js";
import { drawStandings } from "./standings.js";

const DOWNLOAD_KEPT_MS = 60_000;

/** Drawn, but refused by the share sheet. @type {WeakMap<Element, File>} */
const refused = new WeakMap();

/** @param {HTMLElement} button */
function draw(button) {
  const standings = button.closest(".standings"), siteName = button.dataset.sharePicture ?? "";
  return standings ? drawStandings(standings, siteName) : drawPicture(find(".finale"), siteName);
}

/**
 * False if it takes another tap. Safari shares only just after one, and drawing may have taken too long.
 * @param {HTMLElement} button
 */
export async function sharePicture(button) {
  const kept = refused.get(button);
  refused.delete(button);
  const file = kept ?? new File([await draw(button)], "batak.png", { type: "image/png" });
  if (navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      if (name === "AbortError") return true;
      if (name === "NotAllowedError" && !kept) {
        refused.set(button, file);
        return false;
      }
    }
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
  return true;
}

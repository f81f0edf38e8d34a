// A square picture: its felt, its frame with the site's name, and writing on it.

import { find } from "../find.js";
import { loadImage, urlIn } from "./faces.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const SIZE = 1080;
export const MIDDLE = SIZE / 2;
export const FLOOR = 940;
export const [WOOD, BRASS, CREAM, GOLD, INK] = ["#21140d", "#e9bd63", "#f7efdc", "#ffe3a1", "#2b1d13"];

/** @param {number} x From the side at which a line starts. */
export const along = (x) => (document.dir === "rtl" ? SIZE - x : x);

/**
 * @param {HTMLElement} source What is on the page. @param {HTMLElement} felt An element with the felt's tiles.
 * @param {string} siteName @param {(pen: Pen, headingFont: string) => Promise<void>} draw @returns {Promise<Blob>}
 */
export async function framedPicture(source, felt, siteName, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [mark, tile] = await Promise.all([
    loadImage(find("link[rel=icon]").href),
    loadImage(urlIn(getComputedStyle(felt).backgroundImage)),
    document.fonts.load("700 1em Cairo", source.textContent + find("h1").textContent + siteName),
  ]);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const { fontFamily: family } = getComputedStyle(find("h1"));
  drawFelt(pen, tile);
  await draw(pen, family);

  pen.fillStyle = WOOD;
  pen.fillRect(0, FLOOR, SIZE, SIZE - FLOOR);
  pen.strokeStyle = BRASS;
  pen.lineWidth = 4;
  pen.strokeRect(26, 26, SIZE - 52, FLOOR - 26);
  const line = (FLOOR + SIZE) / 2, rightToLeft = document.dir === "rtl";
  pen.drawImage(mark, along(92) - 46, line - 46, 92, 92);
  pen.textAlign = rightToLeft ? "right" : "left";
  // A long name takes the whole line, above the address.
  const stacked = siteName.length > 10;
  write(pen, `\u2068${siteName}\u2069`, along(158), stacked ? line - 24 : line, { size: stacked ? 46 : 58, colour: CREAM, family, width: stacked ? 870 : 260 });
  if (!stacked) pen.textAlign = rightToLeft ? "left" : "right";
  write(pen, location.host, along(stacked ? 158 : SIZE - 50), stacked ? line + 30 : line, { size: stacked ? 34 : 42, colour: BRASS, width: 580, figures: true });

  return new Promise((done, fail) => canvas.toBlob((blob) => (blob ? done(blob) : fail(new Error("no picture")))));
}

/** A canvas has no <bdi>, but heeds the characters that mean the same. @param {Element} element */
export const isolated = (element) =>
  [...element.childNodes].map(({ nodeName, textContent }) => (nodeName === "BDI" ? `\u2068${textContent}\u2069` : textContent)).join("");

/**
 * One line, made smaller if it is too wide.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y
 * @param {{size: number, colour: string, family?: string, width?: number, figures?: boolean}} style
 */
export function write(pen, text, x, y, { size, colour, family = "Cairo, sans-serif", width = 940, figures }) {
  // WebKit heeds no isolate around a number, and would put its minus sign last in Arabic.
  pen.direction = document.dir === "rtl" && !figures ? "rtl" : "ltr";
  pen.font = `700 ${size}px ${family}`;
  pen.font = `700 ${size * Math.max(0.6, Math.min(1, width / pen.measureText(text).width))}px ${family}`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y, width);
}

/** @param {Pen} pen @param {HTMLImageElement} tile */
function drawFelt(pen, tile) {
  const baize = pen.createRadialGradient(MIDDLE, 380, 60, MIDDLE, 380, 780);
  baize.addColorStop(0, "#1f855e");
  baize.addColorStop(1, "#0a3626");
  pen.fillStyle = baize;
  pen.fillRect(0, 0, SIZE, SIZE);
  for (let at = 0; at < 81; at++) pen.drawImage(tile, (at % 9) * 120, Math.floor(at / 9) * 120, 120, 120);
  pen.fillStyle = "#ffe3a110";
  pen.beginPath();
  for (let ray = 0; ray < 36; ray += 2) {
    pen.moveTo(MIDDLE, 480);
    pen.arc(MIDDLE, 480, SIZE, (ray * Math.PI) / 18, ((ray + 1) * Math.PI) / 18);
  }
  pen.fill();
  pen.strokeStyle = WOOD;
  pen.lineWidth = 52;
  pen.strokeRect(0, 0, SIZE, SIZE);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function disc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

// The podium that is on the page, redrawn as a square picture.

import { find } from "../find.js";
import { drawFace, loadImage, urlIn } from "./faces.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const SIZE = 1080;
const MIDDLE = SIZE / 2;
const FLOOR = 940;
const [WOOD, BRASS, CREAM, GOLD, INK] = ["#21140d", "#e9bd63", "#f7efdc", "#ffe3a1", "#2b1d13"];

/** @param {HTMLElement} finale @param {string} siteName @returns {Promise<Blob>} */
export async function drawPicture(finale, siteName) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const heading = find("h2", finale), game = find("h1").textContent;
  const [mark, tile] = await Promise.all([
    loadImage(find("link[rel=icon]").href),
    loadImage(urlIn(getComputedStyle(finale).backgroundImage)),
    document.fonts.load("700 1em Cairo", finale.textContent + game + siteName),
  ]);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const { fontFamily: family } = getComputedStyle(heading);

  drawFelt(pen, tile);
  write(pen, game, MIDDLE, 104, { size: 40, colour: CREAM });
  write(pen, isolated(heading), MIDDLE, 186, { size: 80, colour: GOLD, family });
  write(pen, finale.querySelector(".slam")?.textContent ?? "", MIDDLE, 262, { size: 34, colour: CREAM });
  const places = [...finale.querySelectorAll("li")].sort((a, b) => a.offsetLeft - b.offsetLeft);
  const width = Math.min(places.length > 2 ? 280 : 440, 940 / places.length);
  for (const [at, place] of places.entries()) {
    await drawPlace(pen, place, MIDDLE + (at - (places.length - 1) / 2) * width, width - 14);
  }

  pen.fillStyle = WOOD;
  pen.fillRect(0, FLOOR, SIZE, SIZE - FLOOR);
  pen.strokeStyle = BRASS;
  pen.lineWidth = 4;
  pen.strokeRect(26, 26, SIZE - 52, FLOOR - 26);
  const line = (FLOOR + SIZE) / 2, rightToLeft = document.dir === "rtl";
  /** @param {number} x From the side at which a line starts. */
  const along = (x) => (rightToLeft ? SIZE - x : x);
  pen.drawImage(mark, along(92) - 46, line - 46, 92, 92);
  pen.textAlign = rightToLeft ? "right" : "left";
  write(pen, siteName, along(158), line, { size: 58, colour: CREAM, family, width: 260 });
  pen.textAlign = rightToLeft ? "left" : "right";
  write(pen, location.host, along(SIZE - 50), line, { size: 42, colour: BRASS, width: 580, figures: true });

  return new Promise((done, fail) => canvas.toBlob((blob) => (blob ? done(blob) : fail(new Error("no picture")))));
}

/** A canvas has no <bdi>, but heeds the characters that mean the same. @param {Element} element */
const isolated = (element) =>
  [...element.childNodes].map(({ nodeName, textContent }) => (nodeName === "BDI" ? `\u2068${textContent}\u2069` : textContent)).join("");

/**
 * One line, made smaller if it is too wide.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y
 * @param {{size: number, colour: string, family?: string, width?: number, figures?: boolean}} style
 */
function write(pen, text, x, y, { size, colour, family = "Cairo, sans-serif", width = 940, figures }) {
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

/** @param {Pen} pen @param {HTMLElement} place @param {number} x Its middle. @param {number} width */
async function drawPlace(pen, place, x, width) {
  const style = getComputedStyle(place), metal = style.getPropertyValue("--metal");
  const top = FLOOR - 176 - Number(style.getPropertyValue("--steps")) * 38;
  const shade = pen.createLinearGradient(0, top, 0, FLOOR);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#0004");
  const plinth = new Path2D(`M${x - width / 2} ${FLOOR}V${top + 18}q0-18 18-18h${width - 36}q18 0 18 18V${FLOOR}z`);
  for (const paint of [metal, shade]) {
    pen.fillStyle = paint;
    pen.fill(plinth);
  }
  disc(pen, x, top + 50, 29, INK);
  write(pen, place.dataset.place ?? "", x, top + 52, { size: 38, colour: metal });
  const total = find("[data-total]", place).dataset.total ?? "";
  write(pen, total.replace("-", "−"), x, top + 126, { size: 72, colour: INK, width: width - 24, figures: true });
  write(pen, `\u2068${isolated(find("bdi", place))}\u2069`, x, top - 36, { size: 40, colour: CREAM, width });

  const radius = place.dataset.place === "1" ? 92 : 76, y = top - 78 - radius;
  const faces = [...place.querySelectorAll(".avatar")];
  for (const [at, face] of faces.entries()) {
    const along = x + (at - (faces.length - 1) / 2) * radius * (document.dir === "rtl" ? -1.9 : 1.9);
    disc(pen, along, y, radius + 6, metal);
    await drawFace(pen, face, along, y, radius);
  }
  if (place.dataset.place !== "1") return;
  pen.fillStyle = metal;
  pen.fill(new Path2D(`M${x - 34} ${y - radius - 12}l-12-46 26 20 20-32 20 32 26-20-12 46z`));
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
function disc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

// One of a room's standings, redrawn as a picture.

import { find } from "../find.js";
import { along, BRASS, CREAM, disc, framedPicture, GOLD, INK, isolated, MIDDLE, write } from "./canvas.js";
import { drawFace } from "./faces.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const MOST_ROWS = 8;
const [TOP, HEIGHT] = [310, 600];
// The middles of the columns of figures.
const COLUMNS = [700, 820, 945];

/** @param {HTMLElement} standings @param {string} siteName */
export const drawStandings = (standings, siteName) => framedPicture(standings, find(".hero"), siteName, async (pen, family) => {
  write(pen, isolated(find("h1")), MIDDLE, 112, { size: 72, colour: GOLD, family });
  write(pen, standings.dataset.title ?? "", MIDDLE, 196, { size: 40, colour: CREAM });
  for (const [at, { textContent }] of standings.querySelectorAll("thead .figure").entries()) {
    write(pen, textContent, along(COLUMNS[at]), TOP - 26, { size: 28, colour: BRASS, width: 112 });
  }
  const rows = [...standings.querySelectorAll("tbody tr")].slice(0, MOST_ROWS);
  const height = Math.min(150, HEIGHT / rows.length);
  for (const [at, row] of rows.entries()) await drawRow(pen, row, TOP + (at + 0.5) * height, height);
});

/** @param {Pen} pen @param {HTMLElement} row @param {number} y Its middle. @param {number} height */
async function drawRow(pen, row, y, height) {
  const { rank = "" } = row.dataset, first = rank === "1", colour = first ? INK : CREAM;
  const radius = Math.min(44, height * 0.34), size = Math.min(48, height * 0.52);
  pen.fillStyle = first ? "#f3c65c" : "#04231899";
  pen.fillRect(60, y - height / 2 + 5, 960, height - 10);
  write(pen, rank, along(104), y, { size, colour });
  let x = 146;
  for (const face of row.querySelectorAll(".avatar")) {
    disc(pen, along(x + radius), y, radius + 3, CREAM);
    await drawFace(pen, face, along(x + radius), y, radius);
    x += 1.7 * radius;
  }
  x += 0.3 * radius + 16;
  const names = Array.from(row.querySelectorAll("bdi"), ({ textContent }) => `\u2068${textContent}\u2069`);
  pen.textAlign = document.dir === "rtl" ? "right" : "left";
  write(pen, names.join(" · "), along(x), y, { size, colour, width: 640 - x });
  pen.textAlign = "center";
  for (const [at, { textContent }] of row.querySelectorAll(".figure").entries()) {
    write(pen, textContent.replace("-", "−"), along(COLUMNS[at]), y, { size, colour, width: 112, figures: true });
  }
}

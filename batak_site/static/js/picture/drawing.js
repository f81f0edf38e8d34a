// The podium that is on the page, redrawn as a picture.

import { find } from "../find.js";
import { CREAM, disc, FLOOR, framedPicture, GOLD, INK, isolated, MIDDLE, write } from "./canvas.js";
import { drawFace } from "./faces.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {HTMLElement} finale @param {string} siteName */
export const drawPicture = (finale, siteName) => framedPicture(finale, finale, siteName, async (pen, family) => {
  write(pen, find("h1").textContent, MIDDLE, 104, { size: 40, colour: CREAM });
  write(pen, isolated(find("h2", finale)), MIDDLE, 186, { size: 80, colour: GOLD, family });
  write(pen, finale.querySelector(".slam")?.textContent ?? "", MIDDLE, 262, { size: 34, colour: CREAM });
  const places = [...finale.querySelectorAll("li")].sort((a, b) => a.offsetLeft - b.offsetLeft);
  const width = Math.min(places.length > 2 ? 280 : 440, 940 / places.length);
  for (const [at, place] of places.entries()) {
    await drawPlace(pen, place, MIDDLE + (at - (places.length - 1) / 2) * width, width - 14);
  }
});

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

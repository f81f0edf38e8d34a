// Draws the last trick. Frames name only its cards, which keeps the end of a trick small.

import { onEveryFrame, words } from "./elements.js";
import { readTable } from "./reading.js";

/** @param {string} text */
const escaped = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

export function showLastTrick() {
  onEveryFrame(() => {
    const list = document.querySelector("[data-plays]:empty");
    if (!list?.dataset.plays) return;
    list.className = "last-trick";
    const { seats } = readTable();
    list.innerHTML = list.dataset.plays.split(" ").map((play) => {
      const [seat, card] = play.split(":");
      const name = escaped(seats[Number(seat)].name);
      const piece = words.pieces[seat === list.dataset.winner ? "last_card_won" : "last_card"];
      return piece.replace("{card}", words.faces[card]).replace("{name}", () => name);
    }).join("");
  });
}

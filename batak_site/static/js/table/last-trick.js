// Draws the last trick. Frames name only its cards, which keeps the end of a trick small.

import { find } from "../find.js";
import { onEveryFrame, words } from "./elements.js";

export function showLastTrick() {
  onEveryFrame(() => {
    const list = document.querySelector("[data-plays]:empty");
    if (!list?.dataset.plays) return;
    list.className = "last-trick";
    list.innerHTML = list.dataset.plays.split(" ").map((play) => {
      const [seat, card] = play.split(":");
      const name = find(`.plate:has(.s${seat}) .who bdi`).innerHTML;
      const piece = words.pieces[seat === list.dataset.winner ? "last_card_won" : "last_card"];
      return piece.replace("{card}", words.faces[card]).replace("{name}", () => name);
    }).join("");
  });
}

// The offline pack: unrated puzzles from the easiest on. This browser keeps the place.

import { find } from "../find.js";
import { recall, remember } from "../preferences.js";
import { runPuzzles } from "./session.js";

const counter = find("#place");

/** @param {import("./attempt.js").Puzzle[]} pack */
function runPack(pack) {
  const kept = Number(recall("packPlace"));
  let place = pack[kept] ? kept : 0;
  const present = () => {
    counter.textContent = `${place + 1} / ${pack.length}`;
    return pack[place];
  };
  runPuzzles(present(), {
    report: () => remember("packPlace", (place = (place + 1) % pack.length)),
    next: async () => present(),
  });
}

fetch(counter.dataset.pack ?? "").then((response) => response.json()).then(runPack);

// Runs one saved match: it does for the offline table what the server does for a live one.

import { perspective } from "../engine/match.js";
import { choose } from "../engine/steady.js";
import { mayClaim, playedOut, withCardsShown } from "./claims.js";
import { Game, MY_SEAT } from "./game.js";
import { pauseAfter, sceneOf } from "./scene.js";
import { clear, draw } from "./screen.js";
import { stopWaiting, waitInSight } from "./sight.js";
import { chosenPace, fillIn, fitted, pieces } from "./supplies.js";

// A tab that only follows another moves the bots itself if that one falls silent for so long.
const FOLLOWER_WAIT = 2;

export class Runner {
  /** @param {import("./saves.js").Save} save @param {() => void} onChange */
  constructor(save, onChange) {
    this.save = save;
    this.onChange = onChange;
  }

  /** Takes the messages of a live table's socket. @param {Message} message */
  receive({ type, move = "", cards = [move], version }) {
    const { game } = this.save;
    if (!game) return;
    const { deal } = game.match;
    const mine = version === game.version && game.chooser === MY_SEAT;
    if (type === "move" || type === "bury") {
      const sound = mine && cards.every((each) => deal.legal().includes(each));
      if (sound) this.#step(() => cards.reduce((before, each) => before.after(each), game));
      else this.show();
    } else if (type === "unbury") {
      if (mine && deal.phase === "bury" && deal.buried.includes(move)) this.#step(() => game.unbury(move));
      else this.show();
    } else if (type === "next" && deal.result && !game.over) this.#step(() => game.nextDeal());
    else if (type === "claim") this.#claim(game, version);
    else if (type === "linger" && deal.result) this.show();
    else if (type === "again" && game.over) {
      clear();
      this.#step(() => Game.start(game.variant, game.options));
    }
  }

  /** @param {Game?} before Given after a step, when a finished trick or a taken kitty is news. */
  show(before = null, following = false) {
    const { game } = this.save;
    stopWaiting();
    if (!game) return;
    const scene = sceneOf(game);
    const pace = chosenPace();
    const pause = before ? pauseAfter(before.match, game.match) : 0;
    if (pause) scene.data.pause = Math.round(pause * 1000);
    if (game.over) scene.contents.next = fillIn(pieces.afterMatch, { ...this.save.download, sheet: scene.contents.sheet });
    draw(scene);
    this.onChange();

    const { match, chooser } = game;
    if (game.over || chooser === MY_SEAT) return;
    const rotation = pace.bots[match.deal.phase];
    const wait = chooser === null ? pace.score : rotation[game.version % rotation.length];
    const next = () =>
      chooser === null ? game.nextDeal() : game.after(choose(perspective(match, chooser), fitted[game.variant]));
    waitInSight(() => this.#step(next), (pause + wait + (following ? FOLLOWER_WAIT : 0)) * 1000);
  }

  /** Says whether another tab had moved on. */
  follow() {
    const { game } = this.save, moved = this.save.catchUp();
    if (moved) this.show(game, true);
    return moved;
  }

  stop() {
    stopWaiting();
    clear();
  }

  /** The whole deal is saved before the cards are shown, so a reload loses nothing. @param {Game} game @param {number} [version] */
  #claim(game, version) {
    if (this.follow()) return;
    if (version !== game.version || !mayClaim({ ...perspective(game.match, MY_SEAT), chooser: game.chooser })) return this.show();
    this.save.keep(playedOut(game));
    draw(withCardsShown(sceneOf(game), game));
    waitInSight(() => this.show(), chosenPace().claim * 1000);
  }

  /** @param {() => Game} next */
  #step(next) {
    if (this.follow()) return;
    const { game } = this.save;
    this.save.keep(next());
    this.show(game);
  }
}

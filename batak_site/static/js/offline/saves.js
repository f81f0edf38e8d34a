// The one saved match of each game, as a record in localStorage.

import { Game } from "./game.js";

export class Save {
  /** Null if there is none, or if `text` is damaged. @type {Game?} */ game = null;
  /** @type {string?} */ text = null;
  // Whether storage refused `text`, which then lives only in this page.
  unsaved = false;
  /** What storage held when this page last looked. @type {string?} */ #stored = null;

  /** @param {string} variant */
  constructor(variant) {
    this.variant = variant;
    this.key = `batak:offline:${variant}`;
    this.catchUp();
  }

  get state() {
    if (this.game) return this.game.over ? "over" : "running";
    return this.text ? "damaged" : "nothing";
  }

  /** A link's address and file name. */
  get download() {
    const href = `data:application/json,${encodeURIComponent(this.text ?? "")}`;
    const name = this.game?.shuffle.commitment.slice(0, 8) ?? "damaged";
    return { href, file: `batak-${this.variant}-${name}.json` };
  }

  /** @param {Game} game */
  keep(game) {
    this.game = game;
    this.text = game.write();
    try {
      localStorage.setItem(this.key, this.text);
      this.#stored = this.text;
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
  }

  /** Takes over what another tab has saved, and says whether that changed the match. */
  catchUp() {
    let text;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      return false;
    }
    if (text === this.#stored) return false;
    this.#stored = text;
    const mine = this.game, theirs = this.#read(text);
    const behind = theirs?.shuffle.seed === mine?.shuffle.seed && Number(theirs?.version) < Number(mine?.version);
    // A tab that lags, or storage that was cleared, must not take moves back.
    if (mine && (behind || !text)) {
      if (text) this.keep(mine);
      return false;
    }
    if (mine && !theirs) return false;
    [this.game, this.text, this.unsaved] = [theirs, text, false];
    return true;
  }

  /** @param {string?} text */
  #read(text) {
    try {
      const game = Game.read(text ?? "");
      return game.variant === this.variant ? game : null;
    } catch {
      return null;
    }
  }
}

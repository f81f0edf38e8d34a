// What the server put into the page (tables/board/supplies.py).

import { recall } from "../preferences.js";

/**
 * @typedef {Record<string, string>} Texts
 * @type {{
 *   rulesets: Record<string, import("../engine/ruleset.js").Ruleset>,
 *   fitted: Record<string, import("../engine/steady.js").Fitted>,
 *   pauses: Record<"usual" | "fast", {trick: number, claim: number, kitty: number, score: number, bots: Record<string, number[]>}>,
 *   pieces: {markup: Texts, cardNames: Texts, suits: Texts, inline: Texts, botTag: string,
 *     names: string[], faces: string[], afterMatch: string},
 * }}
 */
const supplies = JSON.parse(document.getElementById("supplies")?.textContent ?? "");
export const { rulesets, fitted, pauses, pieces } = supplies;

export const chosenPace = () => ("fastBots" in document.documentElement.dataset ? pauses.fast : pauses.usual);

/**
 * Nothing is escaped: `pieces` is markup, and a save gives only cards and numbers that the engine has checked.
 * @param {string} markup @param {Record<string, unknown>} slots
 */
export const fillIn = (markup, slots) => markup.replace(/\{(\w+)\}/g, (_, slot) => `${slots[slot]}`);

/** @param {string} piece @param {Record<string, unknown>} slots */
export const fill = (piece, slots = {}) => fillIn(pieces.markup[piece], slots);

/** @param {string} piece @param {import("../engine/ruleset.js").Ruleset} ruleset */
export const bidWord = (piece, ruleset) => fill(ruleset.bidding.auction ? `${piece}_in_auction` : piece);

/** @param {string} piece @param {string} card */
export const fillCard = (piece, card, slots = {}) =>
  fill(piece, { card, rank: card[1].replace("T", "10"), name: pieces.cardNames[card], ...slots });

/** The player, in seat 0, wears the face that this browser remembers. @param {number} seat */
export const avatar = (seat) =>
  fill("avatar", { face: seat ? `bot${seat}` : (pieces.faces.find((face) => face === recall("face")) ?? "tea") });

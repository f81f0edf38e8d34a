// Everything in which one game differs from another. tables/rules/ruleset.py explains each field.

/**
 * @typedef {"bid" | "trump" | "bury" | "play" | "scored"} Phase
 * @typedef {{
 *   key: string, seats: number, handSize: number, sides: number[][], phases: Phase[],
 *   hasDeclarer: boolean, fixedTrump: string?, firstLead: string, openHand: boolean,
 *   kittySize: number, blindBury: boolean, slamWins: boolean,
 *   bidding: {auction: boolean, lowestBid: number, highestBid: number, forcedContract: number,
 *     allPass: string},
 *   duties: {mustBeat: boolean, mustTrump: boolean, breakTrump: boolean},
 *   scoring: {pointsPerBidTrick: number, pointsPerExtraTrick: number, defendersNeed: number,
 *     overLimit: number, zeroBidPoints: number},
 *   lengthOption: string, defaultLength: number, longest: Record<string, number>, clockwise: boolean,
 *   format: number, options?: object, houseRules: Record<string, [unknown, object][]>,
 * }} Ruleset `format` is the oldest that holds its records, and `options` are its changed house rules.
 */

/**
 * The game under a record's options, and the match's length. Throws at one that the game lacks.
 * @param {Ruleset} game @param {Record<string, any>} options @returns {{ruleset: Ruleset, length: number}}
 */
export function withOptions(game, options) {
  const ending = Object.keys(game.longest).find((name) => name in options) ?? game.lengthOption;
  const { [ending]: length = game.defaultLength, ...rules } = options;
  if (!Number.isInteger(length) || length < 1 || length > game.longest[ending]) throw new Error(`wrong ${ending}`);
  /** @type {any} */
  const ruleset = { ...game, lengthOption: ending, format: ending === game.lengthOption ? game.format : 2 };
  for (const [name, value] of Object.entries(rules)) {
    const [, changes] = new Map(Object.entries(game.houseRules)).get(name)?.find(([own]) => own === value) ?? [];
    if (!changes) throw new Error(`wrong ${name}`);
    for (const [part, rule] of Object.entries(changes)) {
      ruleset[part] = typeof rule === "object" ? { ...ruleset[part], ...rule } : rule;
      Object.assign(ruleset, { format: 2, options: { ...ruleset.options, [name]: value } });
    }
  }
  return { ruleset, length };
}

/** @param {{seats: number}} table @param {number} seat */
export const seatAfter = ({ seats }, seat, steps = 1) => (seat + steps) % seats;

/** @param {Ruleset} ruleset @param {number} seat */
export const sideOf = ({ sides }, seat) => sides[seat % sides.length];

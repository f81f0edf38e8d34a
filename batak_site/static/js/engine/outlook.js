// What the seat to act can tell about playing a card, as numbers for fitted weights to judge.

import { SIZE, TOP, promise } from "./holdings.js";

const { min, max } = Math;

/**
 * @param {import("./count.js").Count} count @param {number[]} hand
 * @returns {(suit: number, bit: number) => {shape: number, traits: number[]}}
 */
export function outlook(count, hand) {
  const { seat, trump, declarer, onTable } = count;
  const outs = hand.map((mine, suit) => count.unplayed[suit] - mine);
  const promises = hand.map((mine, suit) => promise(mine, outs[suit]));
  const declarerStep = (declarer - seat + 4) % 4;

  /** @type {(step: number, suit: number, cards: number) => number} */
  const lacks = (step, suit, cards) => {
    const [own, second, third] = [step, (step % 3) + 1, ((step + 1) % 3) + 1].map(
      (on) => count.possible[(seat + on) % 4][suit],
    );
    cards &= own;
    if (cards & ~(second | third)) return 0;
    let misses = [0.64, 0.48];
    if (suit === trump && declarerStep) misses = step === declarerStep ? [0.48, 0.35] : [0.73, 0.55];
    const openToAll = SIZE[cards & second & third];
    return misses[0] ** openToAll * misses[1] ** (SIZE[cards] - openToAll);
  };

  const armed = [1, 2, 3].map((step) => 1 - lacks(step, trump, outs[trump]));
  const gone = (1 - armed[0]) * (1 - armed[1]) * (1 - armed[2]);
  const trumps = SIZE[hand[trump]];
  let cards = trumps, side = 0, safe = 0, shortness = 0;
  hand.forEach((mine, suit) => {
    if (suit === trump) return;
    cards += SIZE[mine];
    side += promises[suit][0];
    safe += promises[suit][1];
    shortness += max(0, SIZE[outs[suit]] / 3 - SIZE[mine]);
  });
  const early = cards / 13, exposed = ((side - safe) / 3) * (1 - gone);
  const need = 1 / (1 + 2 * (safe + promises[trump][0]) ** 2);
  const control = trumps / (trumps + SIZE[outs[trump]] + 0.01);

  return (suit, bit) => {
    const out = outs[suit], kept = hand[suit] - bit, higher = out & -bit;
    const led = onTable ? count.led : suit, leads = +count.beats(suit, bit);
    let wins = leads, defenderRuffs = 0, declarerRuffs = 0, declarerWins = 0;
    for (let step = 1; step <= 3 - onTable; step++) {
      let loses = 1 - lacks(step, suit, higher);
      if (led !== trump) {
        const isVoid = lacks(step, led, outs[led]), ruffs = isVoid * armed[step - 1];
        loses = suit === led ? min(1, loses + ruffs) : isVoid * loses;
        if (step === declarerStep) declarerRuffs = ruffs;
        else defenderRuffs += ruffs * (1 - defenderRuffs);
      }
      if (step === declarerStep) declarerWins = leads * loses;
      wins *= 1 - loses;
    }
    const [untrumped, trumped] = promise(kept, out);
    const spent = promises[suit][0] - untrumped, master = +!higher;
    const height = 1 - (SIZE[higher] + 0.5) / (SIZE[out] + 1);
    const length = SIZE[kept] / 4, others = SIZE[out] / 8;
    const shortens = max(0, SIZE[out] / 3 - SIZE[kept]) / (1 + SIZE[kept]);
    const traits = [
      1, leads, wins, wins * wins, wins * early, wins * master, wins * need, wins * control,
      onTable === 2 ? leads : 0, onTable && count.best.seat === declarer ? leads : 0, declarerWins,
      defenderRuffs, defenderRuffs * height, declarerRuffs, declarerRuffs * height,
      height, height * early, spent, spent * early, spent * control, spent * gone, spent * need,
      (promises[suit][1] - trumped) * (1 - gone), trumped * (1 - gone),
      length, length * control, others, others * master, (shortens * min(trumps, 2)) / 2,
      declarerStep === 3 ? master : 0, declarerStep === 1 ? height : 0,
      early, control, control * master, gone, gone * master, (armed[0] + armed[1] + armed[2]) / 3,
      exposed, exposed * control, min(shortness, trumps) / 2,
    ];
    const [above, overKept, held] = [higher, out & -TOP[kept], kept].map((m) => min(SIZE[m], 3));
    return { shape: 16 * above + 4 * overKept + held, traits };
  };
}

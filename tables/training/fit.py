"""Refit steady's tables from nothing, by self-play: `python -m tables.training.fit`."""

import argparse
import json
from pathlib import Path
from random import Random
from typing import Any

from tables import bots
from tables.rules.ruleset import CLASSIC, IHALELI, Ruleset
from tables.training.bids import boards_of, fit_style
from tables.training.cards import fit_weights
from tables.training.tricks import fit_table, play_deals

GAMES = (CLASSIC, IHALELI)
CARD_ROUNDS = (100, 200, 300, 500, 700, 1000, 1500, 2000, 3000)
TABLE_DEALS = 6000
STYLE_STEPS = 200


def fit(ruleset: Ruleset, effort: float, rng: Random) -> dict[str, Any]:
    def scaled(amount: int) -> int:
        return max(1, round(amount * effort))

    strict = ruleset.duties.strict
    print(f"{ruleset.key}: card play", flush=True)
    *_, weights = fit_weights(strict, [scaled(deals) for deals in CARD_ROUNDS], rng)
    print(f"{ruleset.key}: trick table", flush=True)
    explored = play_deals(strict, weights, None, scaled(TABLE_DEALS), rng)
    played = play_deals(strict, weights, fit_table(explored), scaled(TABLE_DEALS), rng)
    table = fit_table(explored + played)
    print(f"{ruleset.key}: bidding", flush=True)
    style = fit_style(ruleset, boards_of(table, played), scaled(STYLE_STEPS), rng)
    return {"tricks": table._asdict(), "style": style._asdict(), "weights": weights}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="multiplies the deals played")
    parser.add_argument("--out", type=Path, default=Path(bots.__file__).with_name("fitted.json"))
    options = parser.parse_args()
    games = {game.key: fit(game, options.effort, Random(options.seed)) for game in GAMES}
    # One row of numbers to a line.
    text = json.dumps(games, separators=(",", ":")).replace("],", "],\n")
    options.out.write_text(text + "\n", encoding="utf-8")
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()

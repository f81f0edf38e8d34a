"""Train steady's networks for a game from nothing: `python -m tables.training.learned GAME`."""

import argparse
import json
from pathlib import Path

from tables.bots import learned  # isort: skip

import numpy as np

from tables.bots.learned.networks import Written
from tables.rules.house_rules import choices
from tables.rules.ruleset import RULESETS, Ruleset
from tables.training.learned.auctions import learn_auction
from tables.training.learned.playing import Pupil, learn_bids, learn_play

PLAY_BATCHES, BID_BATCHES = 1000, 40


def train(game: Ruleset, effort: float, seed: int) -> Written:
    rng = np.random.default_rng(seed)
    pupil = Pupil.new(game, rng)
    print(f"{game.key}: card play", flush=True)
    learn_play(game, pupil, max(1, round(PLAY_BATCHES * effort)), rng)
    print(f"{game.key}: bidding", flush=True)
    learn_bidding = learn_auction if game.bidding.auction else learn_bids
    learn_bidding(game, pupil, max(1, round(BID_BATCHES * effort)), rng)
    return {name: learner.written() for name, learner in pupil._asdict().items() if learner.layers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[key for key, game in RULESETS.items() if choices(game)])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="multiplies the deals played")
    parser.add_argument("--out", type=Path, help="instead of the file that steady reads")
    options = parser.parse_args()
    written = train(RULESETS[options.game], options.effort, options.seed)
    out = options.out or Path(learned.__file__).with_name(f"{options.game}.json")
    # One unit to a line.
    text = json.dumps(written, separators=(",", ":")).replace("],", "],\n")
    out.write_text(text + "\n", encoding="utf-8")
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()

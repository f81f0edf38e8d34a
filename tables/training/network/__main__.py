"""Retrain the expert's play-out networks from nothing: `python -m tables.training.network`."""

import argparse
from collections import deque
from pathlib import Path

import tables.bots.search  # isort: skip

import numpy as np

from tables.bots.search.network import TURNS, WEIGHTS_FILE, Policy, Weights
from tables.bots.search.packing import Array
from tables.rules.ruleset import RULESETS, Ruleset
from tables.training.network.learning import Learner
from tables.training.network.trials import Trials, joined, play_trials

DEALS_A_ROUND = 800
# Older trials were played by weaker networks, so only the latest share of the rounds is kept.
KEPT = 0.4
BATCH = 512
# How many trials are learned from, for each new one.
REUSE = 4
FIRST_RATE = 0.004


def train(ruleset: Ruleset, rounds: int, rng: np.random.Generator) -> dict[str, Weights]:
    learners = {turn: Learner(rng) for turn in TURNS}
    kept: dict[str, deque[Trials]] = {turn: deque() for turn in TURNS}
    weights: dict[str, Weights] = {turn: learner.weights for turn, learner in learners.items()}
    for number in range(rounds):
        rate = FIRST_RATE * (1.05 - number / rounds)
        for turn, fresh in play_trials(ruleset, Policy(weights), DEALS_A_ROUND, rng).items():
            kept[turn].append(fresh)
            if len(kept[turn]) > 2 + KEPT * number:
                kept[turn].popleft()
            share = REUSE * len(fresh.outcomes) // len(kept[turn])
            lesson = joined([old.rows(rng.choice(len(old.outcomes), share)) for old in kept[turn]])
            order = rng.permutation(len(lesson.outcomes))
            for batch in np.array_split(order, len(order) // BATCH + 1):
                learners[turn].step(lesson.rows(batch), rate)
        print(f"\r{ruleset.key}: round {number + 1} of {rounds}", end="", flush=True)
    print()
    return weights


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=100, help=f"of {DEALS_A_ROUND} deals")
    parser.add_argument("--game", choices=RULESETS, help="keep the other game's weights")
    shipped = Path(tables.bots.search.__file__).with_name(WEIGHTS_FILE)
    parser.add_argument("--out", type=Path, default=shipped)
    options = parser.parse_args(words)
    trained: dict[str, Array] = {}
    for key in [options.game] if options.game else RULESETS:
        networks = train(RULESETS[key], options.rounds, np.random.default_rng(options.seed))
        for turn, weights in networks.items():
            trained |= {f"{key}.{turn}.{name}": each.astype("f2") for name, each in weights.items()}
    if options.out.exists():
        with np.load(options.out) as stored:
            trained = {**stored, **trained}
    with options.out.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **trained)
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()

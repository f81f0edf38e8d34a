"""Train one of the expert's networks: `python -m tables.training.network`."""

import argparse
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import tables.bots.search  # isort: skip

import numpy as np

from tables.bots.search.network import TURNS, WEIGHTS_FILE, Players, Policy, Weights, read_policy
from tables.bots.search.packing import Array
from tables.bots.steady import has_tables
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.scoring import has_upper_limits
from tables.training.learned.playing import some_rules
from tables.training.network.examples import play_examples
from tables.training.network.learning import WIDTH, Learner, Loss, squared_error, surprise
from tables.training.network.trials import Trials, joined, play_trials

DEALS_A_ROUND = 4000
# Older trials were played by weaker networks, so only the latest share of the rounds is kept.
KEPT = 0.4
BATCH = 512
# How many trials are learned from, for each new one.
REUSE = 4


class Course(NamedTuple):
    loss: Loss
    first_rate: float
    # A round's trials for each turn, given the network as it is so far.
    play: Callable[[Policy], dict[str, Trials]]


def course_for(ruleset: Ruleset, player: str, file: Path, rng: np.random.Generator) -> Course:
    def rules() -> Ruleset:
        """House rules in a quarter of the rounds, unless they would change how steady plays."""
        return ruleset if has_tables(ruleset) or rng.random() < 0.5 else some_rules(ruleset, rng)

    if player != "own":
        field = player == "field"
        return Course(surprise, 0.008, lambda _: play_examples(rules(), DEALS_A_ROUND, rng, field))
    if not (others := read_policy(file, ruleset, "others")):
        raise SystemExit(f"{file} has no network others for {ruleset.key}. Train that first.")
    return Course(
        squared_error,
        0.004,
        lambda own: play_trials(rules(), Players(own, others), DEALS_A_ROUND, rng),
    )


def train(
    course: Course, rounds: int, width: int, rng: np.random.Generator, start: Policy | None = None
) -> dict[str, Weights]:
    first = [network.weights for network in start.networks] if start else [None] * len(TURNS)
    learners = {
        turn: Learner(course.loss, rng, width, each)
        for turn, each in zip(TURNS, first, strict=True)
    }
    kept: dict[str, deque[Trials]] = {turn: deque() for turn in TURNS}
    weights: dict[str, Weights] = {turn: learner.weights for turn, learner in learners.items()}
    for number in range(rounds):
        rate = course.first_rate * (1.05 - number / rounds)
        for turn, fresh in course.play(Policy(weights)).items():
            kept[turn].append(fresh)
            if len(kept[turn]) > 2 + KEPT * number:
                kept[turn].popleft()
            share = REUSE * len(fresh.outcomes) // len(kept[turn])
            lesson = joined([old.rows(rng.choice(len(old.outcomes), share)) for old in kept[turn]])
            order = rng.permutation(len(lesson.outcomes))
            for batch in np.array_split(order, len(order) // BATCH + 1):
                learners[turn].step(lesson.rows(batch), rate)
        print(f"\rRound {number + 1} of {rounds}", end="", flush=True)
    print()
    return weights


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    games = [key for key, game in RULESETS.items() if not has_upper_limits(game)]
    parser.add_argument("game", choices=games)
    parser.add_argument("player", choices=Players._fields, help="own learns against others")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=100, help=f"of {DEALS_A_ROUND} deals")
    parser.add_argument("--width", type=int, default=WIDTH, help="wider is slower in play too")
    parser.add_argument("--start", choices=games, help="from its network (for field, others)")
    shipped = Path(tables.bots.search.__file__).with_name(WEIGHTS_FILE)
    parser.add_argument("--out", type=Path, default=shipped, help="its other networks are kept")
    options = parser.parse_args(words)
    rng = np.random.default_rng(options.seed)
    course = course_for(RULESETS[options.game], options.player, options.out, rng)
    model = "others" if options.player == "field" else options.player
    start = options.start and read_policy(options.out, RULESETS[options.start], model)
    if options.start and not start:
        parser.error(f"{options.out} has no network {model} for {options.start}")
    trained: dict[str, Array] = {
        f"{options.game}.{options.player}.{turn}.{name}": each.astype("f2")
        for turn, weights in train(course, options.rounds, options.width, rng, start).items()
        for name, each in weights.items()
    }
    if options.out.exists():
        with np.load(options.out) as stored:
            trained = {**stored, **trained}
    with options.out.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **trained)
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()

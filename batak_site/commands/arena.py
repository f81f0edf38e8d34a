"""`batak arena`: measure bots against each other, with no database."""

import argparse
import json
import os
import signal
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context

from tqdm import tqdm

from batak_site.commands.record_commands import INTERRUPTED
from tables.rules.house_rules import BadOptionError, with_options
from tables.rules.ruleset import RULESETS
from tables.training.arena import CONTESTANTS, RIVALS, Standing, play_board, standing

# An interval needs two boards, and a board has up to four matches.
FEWEST_MATCHES = 8


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    rules = dict(options.rule)
    boards = {
        game: -(-options.matches // len(RULESETS[game].sides)) for game in options.game or RULESETS
    }
    try:
        for game in boards:
            with_options(RULESETS[game], rules)
    except BadOptionError as error:
        parser.error(f"argument --rule: {error}")
    play = partial(play_board, against=options.against, rules=rules)
    jobs = min(options.jobs, max(boards.values()))
    # Ctrl+C reaches the workers too, and each would print a traceback.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    try:
        with get_context("spawn").Pool(jobs, signal.signal, deaf) as pool:
            for game, count in boards.items():
                for bot in options.bot or ["expert"]:
                    played = pool.imap(partial(play, game, bot, options.seed), range(count))
                    shown = tqdm(played, f"{bot}, {game}", count, leave=False, unit="board")
                    describe = _as_json if options.json else _in_words
                    print(describe(game, bot, options.against, standing(list(shown))), flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="batak arena",
        description="Plays a bot as each side against the other sides, on duplicate deals.",
    )
    choice = partial(parser.add_argument, type=lambda word: word.strip().lower())
    choice("--bot", "--level", nargs="+", choices=CONTESTANTS, help="default: expert")
    choice("--game", "--variant", nargs="+", choices=RULESETS, help="default: all")
    choice("--against", choices=RIVALS, default="steady", help="a bot or field; default: steady")
    parser.add_argument(
        "--rule",
        type=_rule,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as min_bid=7 or deals=4; may be repeated",
    )
    parser.add_argument(
        "--matches",
        type=_at_least(FEWEST_MATCHES),
        default=200,
        help="rounded up to a multiple of the game's sides (default: 200)",
    )
    parser.add_argument("--seed", default="arena", help="any text; the same gives the same result")
    parser.add_argument("--jobs", type=_at_least(1), default=os.cpu_count() or 1, help="processes")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each result")
    return parser


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be {least} or more")
        return int(text)

    return whole_number


def _rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be written as NAME=VALUE")
    return name.strip().lower(), value


def _in_words(game: str, bot: str, against: str, found: Standing) -> str:
    points, wins = found.points_a_deal, found.wins
    par = 1 / len(RULESETS[game].sides)
    return (
        f"{bot} against {against} in {game}: "
        f"{found.matches} matches, {found.deals} deals, 95% intervals\n"
        f"  points a deal  {points.value:+.1f} ± {points.margin:.1f} against steady in its place\n"
        f"  matches won    {wins.value:.1%} ± {wins.margin:.1%} (par is {par:.0%})\n"
        f"  rating         {found.rating_over_rivals:+.0f} on {against}'s\n"
        f"  CPU            {found.cpu_ms_a_decision:.2f} ms a decision"
    )


def _as_json(game: str, bot: str, against: str, found: Standing) -> str:
    estimates = {name: getattr(found, name)._asdict() for name in ("points_a_deal", "wins")}
    return json.dumps({"game": game, "bot": bot, "against": against} | found._asdict() | estimates)

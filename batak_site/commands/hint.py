"""`batak hint`: a bot's move for the seat to act in each record, with no database."""

import json
from functools import partial
from random import Random

from batak_site.commands import record_commands
from batak_site.commands.record_commands import INVALID, VALID, place_of, record_in, show
from batak_site.commands.record_files import Document
from tables.bots.levels import DEFAULT_LEVEL, LEVELS, Bot
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.record import InvalidRecordError, replay


def main(argv: list[str]) -> int:
    """Answer the files that `argv` names, and return the exit code."""
    about = 'Prints a bot\'s move for the seat to act in each record: {"move": "HA"}.'
    parser = record_commands.parser_for("hint", about)
    parser.add_argument(
        "--level",
        type=lambda word: word.strip().lower(),
        choices=LEVELS,
        default=DEFAULT_LEVEL,
        help=f"default: {DEFAULT_LEVEL}",
    )
    parser.add_argument("--seed", default="", help="any text; the same gives the same moves")
    options = parser.parse_intermixed_args(argv)
    answer = partial(_answer, LEVELS[options.level], options.seed)
    return record_commands.answer_files(parser.prog, options.files, answer)


def _answer(bot: Bot, seed: str, document: Document, _file: str) -> int:
    try:
        match = replay(record_in(document))
    except InvalidRecordError as error:
        # The place is nested, since "move" already names the answer.
        place = {"at": at} if (at := place_of(error)) else {}
        show(json.dumps({"move": None, "error": str(error), **place}))
        return INVALID
    show(json.dumps({"move": _move(bot, seed, match)}))
    return VALID


def _move(bot: Bot, seed: str, match: Match) -> Move | None:
    seat = match.deal.to_act
    if seat is None:
        return None
    view = perspective(match, seat)
    # Only what the seat knows, so that no hidden card can sway the choice. Without its own hand,
    # every match would open with the same draws.
    hidden = set(match.deal.buried) - set(view.buried)
    moves = [move for move in match.deal.moves if move not in hidden]
    known = [seed, match.deal_number, sorted(view.hand), moves]
    return bot(view, Random(json.dumps(known)))

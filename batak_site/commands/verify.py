"""`batak verify`: replay match records through the rules, with no database."""

import json
from functools import partial

from batak_site.commands import record_commands
from batak_site.commands.record_commands import INVALID, VALID, place_of, record_in, show
from batak_site.commands.record_files import Document
from batak_site.commands.score_sheet import score_sheet
from tables.rules.match import Match
from tables.rules.record import FORMAT, InvalidRecordError, Record, replay


def main(argv: list[str]) -> int:
    """Check the files that `argv` names, and return the exit code."""
    about = "Replay match records, check every move and the shuffle, and print the scores."
    parser = record_commands.parser_for("verify", about)
    parser.add_argument("--json", action="store_true", help="print one line of JSON per record")
    arguments = parser.parse_intermixed_args(argv)
    answer = partial(_verify, as_json=arguments.json)
    return record_commands.answer_files(parser.prog, arguments.files, answer)


def _verify(document: Document, name: str, as_json: bool) -> int:
    place = f"{'standard input' if name == '-' else name}:{document.line}"
    try:
        record = record_in(document)
        match = replay(record)
    except InvalidRecordError as error:
        fault = place_of(error)
        if as_json:
            show(json.dumps({"valid": False, "error": str(error), **fault}))
        else:
            where = "".join(f", {key} {at}" for key, at in fault.items())
            show(f"{place}: invalid{where}: {error}", "")
        return INVALID
    if as_json:
        show(json.dumps(_summary(record, match)))
    else:
        players = document.data.get("players") if isinstance(document.data, dict) else None
        show(f"{place}: valid", *score_sheet(record, match, players), "")
    return VALID


def _summary(record: Record, match: Match) -> dict[str, object]:
    keys = ("declarer", "contract", "trump", "tricks", "scores")
    return {
        "valid": True,
        "deals": [{key: getattr(result, key) for key in keys} for result in match.results],
        "totals": match.totals,
        "winner": match.winner,
        **({"winners": match.winners} if record.format > FORMAT else {}),
        "to_act": match.deal.to_act,
        "legal": match.deal.legal(),
    }

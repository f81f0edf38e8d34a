"""`batak verify`: replay match records through the rules, with no database."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import cast

from batak_site.record_files import Document, read_documents
from batak_site.score_sheet import score_sheet
from tables.rules.match import Match
from tables.rules.record import InvalidRecordError, Record, read_record, replay

VALID, INVALID, CANNOT_OPEN = 0, 1, 2
# What a shell reports for any program whose reader has gone, as in `batak verify … | head`.
PIPE_CLOSED = 141


class _UnreadableFileError(Exception):
    """Keeps a failure to read apart from a failure to print."""


def main(argv: list[str]) -> int:
    """Check the files that `argv` names, and return the exit code."""
    arguments = _parser().parse_intermixed_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return max(_verify_file(name, arguments.json) for name in arguments.files)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="batak verify",
        description="Replay match records, check every move and the shuffle, and print the scores.",
        epilog="Exits 0 if every record is valid, 1 if not, and 2 if a file cannot be opened.",
    )
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="one record, or JSON Lines; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON per record")
    return parser


def _verify_file(name: str, as_json: bool) -> int:
    try:
        return max(_verify(document, name, as_json) for document in _documents(name))
    except _UnreadableFileError as error:
        print(_printable(f"batak verify: cannot open {name}: {error}"), file=sys.stderr)
        return CANNOT_OPEN


def _documents(name: str) -> Iterator[Document]:
    if name == "-" and sys.stdin is None:
        raise _UnreadableFileError("standard input is closed")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            yield from read_documents(cast(io.BufferedReader, stream))
    except OSError as error:
        raise _UnreadableFileError(error.strerror or error) from error


def _verify(document: Document, name: str, as_json: bool) -> int:
    place = f"{'standard input' if name == '-' else name}:{document.line}"
    try:
        record = _record(document)
        match = replay(record)
    except InvalidRecordError as error:
        fault = {key: at for key, at in (("deal", error.deal), ("move", error.move)) if at}
        if as_json:
            _show(json.dumps({"valid": False, "error": str(error), **fault}))
        else:
            where = "".join(f", {key} {at}" for key, at in fault.items())
            _show(f"{place}: invalid{where}: {error}", "")
        return INVALID
    if as_json:
        _show(json.dumps(_summary(match)))
    else:
        players = document.data.get("players") if isinstance(document.data, dict) else None
        _show(f"{place}: valid", *score_sheet(record, match, players), "")
    return VALID


def _record(document: Document) -> Record:
    if document.error:
        raise InvalidRecordError(document.error)
    return read_record(document.data)


def _summary(match: Match) -> dict[str, object]:
    keys = ("declarer", "contract", "trump", "tricks", "scores")
    return {
        "valid": True,
        "deals": [{key: getattr(result, key) for key in keys} for result in match.results],
        "totals": match.totals,
        "winner": match.winner,
        "to_act": match.deal.to_act,
        "legal": match.deal.legal(),
    }


def _show(*lines: str) -> None:
    print(*map(_printable, lines), sep="\n", flush=True)


def _printable(text: str) -> str:
    """Escape control characters, so that a name can neither forge a line nor drive the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)

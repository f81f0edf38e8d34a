"""What the commands that answer a stream of records share: files, faults and exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TypeAlias, cast

from batak_site.commands.record_files import Document, read_documents
from tables.rules.record import InvalidRecordError, Record, read_record

VALID, INVALID, CANNOT_OPEN = 0, 1, 2
# What a shell reports for Ctrl+C, and for a program whose reader has gone, as in `… | head`.
INTERRUPTED, PIPE_CLOSED = 130, 141

# Prints the answer to a document from the named file, and returns an exit code.
Answer: TypeAlias = Callable[[Document, str], int]


class _UnreadableFileError(Exception):
    """Keeps a failure to read apart from a failure to print."""


def parser_for(command: str, description: str) -> argparse.ArgumentParser:
    exits = "Exits 0 if every record is valid, 1 if not, and 2 if a file cannot be opened."
    parser = argparse.ArgumentParser(f"batak {command}", description=description, epilog=exits)
    add_files_argument(parser)
    return parser


def add_files_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="one record, or JSON Lines; - is standard input"
    )


def answer_files(command: str, names: list[str], answer: Answer) -> int:
    """Answer each document as it arrives, and return the worst exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return max(_answer_file(command, name, answer) for name in names)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def record_in(document: Document) -> Record:
    if document.error:
        raise InvalidRecordError(document.error)
    return read_record(document.data)


def place_of(error: InvalidRecordError) -> dict[str, int]:
    return {key: at for key, at in (("deal", error.deal), ("move", error.move)) if at}


def show(*lines: str) -> None:
    print(*map(_printable, lines), sep="\n", flush=True)


def _answer_file(command: str, name: str, answer: Answer) -> int:
    try:
        return max(answer(document, name) for document in _documents(name))
    except _UnreadableFileError as error:
        print(_printable(f"{command}: cannot open {name}: {error}"), file=sys.stderr)
        return CANNOT_OPEN


def _documents(name: str) -> Iterator[Document]:
    if name == "-" and sys.stdin is None:
        raise _UnreadableFileError("standard input is closed")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            yield from read_documents(cast(io.BufferedReader, stream))
    except OSError as error:
        raise _UnreadableFileError(error.strerror or error) from error


def _printable(text: str) -> str:
    """Escape control characters, so that a name can neither forge a line nor drive the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)

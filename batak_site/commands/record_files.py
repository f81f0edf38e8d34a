"""Splitting a file or a pipe into JSON documents: one to a file, or one to a line.

Nothing is read ahead, so a caller can answer a line before the next one arrives. The exception
is a first line that more text could complete: it may open a pretty-printed record.
"""

import io
import json
from collections.abc import Iterator
from itertools import chain, dropwhile
from typing import NamedTuple, TextIO

# In bytes of UTF-8, so that a record's encoding does not change the verdict.
LARGEST_RECORD = 1_000_000
_LONGEST_INTEGER = 100


class Document(NamedTuple):
    """Decoded JSON and the line that it starts on, or the reason why there is none."""

    line: int
    data: object = None
    error: str | None = None
    # The text ran out before the JSON did.
    cut_short: bool = False


class _Line(NamedTuple):
    number: int
    text: str
    size: int


def read_documents(stream: io.BufferedReader) -> Iterator[Document]:
    """Each document in order, and at least one. Memory stays bounded whatever the input."""
    encoding = json.detect_encoding(stream.peek(4))
    text = io.TextIOWrapper(stream, encoding, errors="replace")
    try:
        yield from _documents(_lines(text))
    finally:
        if not stream.closed:
            text.detach()  # The stream is the caller's to close.


def _lines(text: TextIO) -> Iterator[_Line]:
    """The lines that are not blank. One over the limit is cut, and its rest skipped afterwards."""
    for number, line in enumerate(iter(lambda: text.readline(LARGEST_RECORD + 1), ""), 1):
        # Joining files with `cat` leaves their byte-order marks at the starts of lines.
        content = line.removeprefix("\ufeff").removesuffix("\n")
        size = len(line.removesuffix("\n").encode())
        if content.strip() or size > LARGEST_RECORD:
            yield _Line(number, content, size)
        while len(line) > LARGEST_RECORD and not line.endswith("\n"):
            line = text.readline(LARGEST_RECORD + 1)


def _documents(lines: Iterator[_Line]) -> Iterator[Document]:
    first = next(lines, None)
    if first is None:
        yield Document(1, error="there is no record: the input is empty")
        return
    document = _decode([first])
    if document.cut_short:
        yield from _continued(first, lines)
        return
    yield document
    if document.error and (second := next(lines, None)):
        lines = chain([second], lines)
        if second.text[:1] in ' \t"}]' and _decode([second]).error:
            lines = _from_next_record(lines)  # The rest of a pretty-printed record.
    yield from _one_to_a_line(lines)


def _continued(first: _Line, lines: Iterator[_Line]) -> Iterator[Document]:
    """After an unfinished first line: a pretty-printed record, or JSON Lines that start badly."""
    held, size = [first], first.size
    for line in lines:
        if _is_whole_record(line):
            yield from _one_to_a_line(chain(held, [line], lines))
            return
        held.append(line)
        size += line.size + 1
        if size > LARGEST_RECORD:
            break
    document = _decode(held)
    if document.error and all(line.text.startswith("{") for line in held):
        yield from _one_to_a_line(chain(held, lines))
    else:
        yield document
        yield from _one_to_a_line(_from_next_record(lines))


def _one_to_a_line(lines: Iterator[_Line]) -> Iterator[Document]:
    return (_decode([line]) for line in lines)


def _from_next_record(lines: Iterator[_Line]) -> Iterator[_Line]:
    return dropwhile(lambda line: not _is_whole_record(line), lines)


def _is_whole_record(line: _Line) -> bool:
    # A deal or a player may also have a line to itself, but has no "variant".
    if '"variant"' not in line.text:
        return False
    data = _decode([line]).data
    return isinstance(data, dict) and "variant" in data


def _decode(lines: list[_Line]) -> Document:
    start = lines[0].number
    if sum(line.size + 1 for line in lines) - 1 > LARGEST_RECORD:
        return Document(start, error="the record is too large: the limit is 1 MB")
    text = "\n".join(line.text for line in lines)
    try:
        return Document(start, json.loads(text, parse_int=_number))
    except RecursionError:
        return Document(start, error="the JSON is nested too deeply")
    except json.JSONDecodeError as error:
        place = f"line {lines[error.lineno - 1].number}, column {error.colno}"
        cut_short = error.pos == len(text)
        cause = "it ends too soon" if cut_short else error.msg.removesuffix(" at")
        return Document(start, error=f"malformed JSON at {place}: {cause}", cut_short=cut_short)


def _number(digits: str) -> int | float:
    # int() refuses thousands of digits, even under a key that is to be ignored.
    return int(digits) if len(digits) <= _LONGEST_INTEGER else float(digits)

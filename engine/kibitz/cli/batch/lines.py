"""The lines of a batch's file, or the items of its JSON array, read as they arrive."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from kibitz.errors import InvalidFieldError, quote
from kibitz.formats.text import MAX_CHARACTERS, decoder_for, tidy_lines

_BLOCK_BYTES = 1 << 15
_COMMENTS = r"(?:\s|(?:#|```|// ).*+\n)*+"
_UNDECIDED = re.compile(rf"{_COMMENTS}(?:[#`/].*|\[\s*)?")
_BEFORE_ARRAY = re.compile(rf'{_COMMENTS}(?=\[\s*["{{\]])')


class Line(NamedTuple):
    """A position or a request, and the number of the line on which it starts."""

    number: int
    text: str


def read_lines(file: io.FileIO) -> Iterator[list[Line]]:
    """The lines or array items that each read completes, without blank lines and comments.

    It never waits for more than one read gives, so a program can send a line and get its answer.
    """
    texts, start = _decoded(file), ""
    for text in texts:
        start += text
        if len(start) > MAX_CHARACTERS or not _UNDECIDED.fullmatch(start):
            break
    if before := _BEFORE_ARRAY.match(start):
        return _items(chain([start[before.end() :]], texts), 1 + before[0].count("\n"))
    return _lines(chain([start], texts))


def _lines(texts: Iterable[str]) -> Iterator[list[Line]]:
    number, rest = 0, ""
    for text in texts:
        *whole, rest = (rest + text).split("\n")
        rest = rest[: MAX_CHARACTERS + 1]  # enough for the line to be refused
        lines = [Line(at, line) for at, line in enumerate(whole, number + 1)]
        yield [line for line in lines if len(line.text) > MAX_CHARACTERS or tidy_lines(line.text)]
        number += len(whole)


def _items(texts: Iterable[str], number: int) -> Iterator[list[Line]]:
    """Cut at the array's own commas and parse nothing, so that a bad item spoils no other."""
    item: list[str] = []
    first, depth, in_string, escaped, in_comment = number, 0, False, False, False
    for text in texts:
        items = []
        for sign in text:
            number += sign == "\n"
            if in_comment or (depth == 0 and sign in "#`/"):
                in_comment = sign != "\n"
                continue
            if in_string:
                in_string, escaped = escaped or sign not in '"\n', sign == "\\" and not escaped
            elif depth == 1 and sign in ",]":
                items += [Line(first, "".join(item))] if item else []
                item, depth = [], int(sign == ",")
                continue
            elif not item and sign.isspace():
                continue
            elif depth == 0:
                if sign != "[":
                    yield items
                    raise InvalidFieldError(f"line {number}: {quote(sign)} follows the JSON array")
                depth = 1
                continue
            else:
                in_string = sign == '"'
                depth = max(1, depth + (sign in "[{") - (sign in "]}"))
            first = first if item else number
            if len(item) <= MAX_CHARACTERS:
                item.append(sign)
        yield items
    if depth:
        yield [Line(first, "".join(item))] if item else []
        raise InvalidFieldError("the file ends before its JSON array is closed")


def _decoded(file: io.FileIO) -> Iterator[str]:
    block = b""
    while len(block) < 4 and (more := file.read(_BLOCK_BYTES)):
        block += more
    decoder = io.IncrementalNewlineDecoder(decoder_for(block), translate=True)
    while block:
        yield decoder.decode(block)
        block = file.read(_BLOCK_BYTES)
    yield decoder.decode(b"", final=True) + "\n"

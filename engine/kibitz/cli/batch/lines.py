"""The lines of a batch's file, as they arrive and in bounded memory."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from kibitz.formats.text import MAX_CHARACTERS, decoder_for, tidy_lines

_BLOCK_BYTES = 1 << 15


class Line(NamedTuple):
    number: int
    text: str


def read_lines(file: io.FileIO) -> Iterator[list[Line]]:
    """The lines that each read completes, without blank ones and comments.

    It never waits for more than one read gives, so a program can send a line and get its answer.
    """
    number, rest = 0, ""
    for text in _decoded(file):
        *whole, rest = (rest + text).split("\n")
        rest = rest[: MAX_CHARACTERS + 1]  # enough for the line to be refused
        lines = [Line(at, line) for at, line in enumerate(whole, number + 1)]
        yield [line for line in lines if len(line.text) > MAX_CHARACTERS or tidy_lines(line.text)]
        number += len(whole)


def _decoded(file: io.FileIO) -> Iterator[str]:
    block = b""
    while len(block) < 4 and (more := file.read(_BLOCK_BYTES)):
        block += more
    decoder = io.IncrementalNewlineDecoder(decoder_for(block), translate=True)
    while block:
        yield decoder.decode(block)
        block = file.read(_BLOCK_BYTES)
    yield decoder.decode(b"", final=True) + "\n"

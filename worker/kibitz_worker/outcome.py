"""What a question came to, serialized once so that every caller gets the same bytes."""

import gzip
import json
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from kibitz_worker.problems import ProblemError

Sort = Literal["reusable", "one_off", "problem"]
"""An answer that others may be given too, one for this caller only, or an error."""

GZIP_LEVEL = 3


def to_json(value: object) -> bytes:
    """Compact JSON in UTF-8."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    # A caller's lone surrogate, quoted in a message, goes back as the JSON escape it came as.
    return text.encode(errors="backslashreplace")


class Gzipped(bytes):
    """A piece of JSON that is still compressed, as Redis stores it."""


class Outcome:
    """JSON in pieces. They are unpacked one at a time, so a huge batch takes little memory."""

    def __init__(self, sort: Sort, *pieces: bytes) -> None:
        self.sort: Sort = sort
        self.pieces = pieces

    @staticmethod
    def of_problem(problem: ProblemError, under: str = "") -> "Outcome":
        """`under` points at the part of the request that the problem is about."""
        return Outcome("problem", to_json(problem.to_dict(under)))

    def chunks(self) -> Iterator[bytes]:
        """The JSON, piece by piece."""
        return (gzip.decompress(it) if isinstance(it, Gzipped) else it for it in self.pieces)

    @property
    def body(self) -> bytes:
        """The JSON."""
        return b"".join(self.chunks())

    @property
    def size(self) -> int:
        """The length of `body`. A gzip stream ends with its own."""
        return sum(
            int.from_bytes(it[-4:], "little") if isinstance(it, Gzipped) else len(it)
            for it in self.pieces
        )

    @cached_property
    def gzipped(self) -> bytes:
        """`body` compressed. Equal bodies give equal bytes, which Redis then stores once."""
        if len(self.pieces) == 1 and isinstance(self.pieces[0], Gzipped):
            return self.pieces[0]
        return gzip.compress(self.body, GZIP_LEVEL, mtime=0)

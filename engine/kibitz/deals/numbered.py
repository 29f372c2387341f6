"""Deals that have a number, ours and other programs'."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from kibitz.cards import Card
from kibitz.deals import shuffles
from kibitz.errors import KibitzError, quote
from kibitz.position import Position
from kibitz.rules import is_whole


class UnknownDealError(KibitzError):
    """There is no such source, or it has no deal of that number."""

    code = "unknown_deal"


class Source(NamedTuple):
    """Its deals are numbered from 1 to `last`."""

    shuffle: Callable[[int], list[Card]]
    last: int


SOURCES = {
    "greenfelt": Source(shuffles.greenfelt, 2**31 - 2),  # its generator has no other states
    "kpat": Source(shuffles.kpat, 2**31 - 1),
    "pysol": Source(shuffles.pysol, 10**20),
    "kibitz": Source(shuffles.kibitz, 10**15 - 1),  # JavaScript holds these exactly
}

_PYSOL_MS = Source(shuffles.pysol_ms, 2**33 - 1)

_NUMBER = re.compile("#?(ms)?([0-9]{1,30})", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Deal:
    """An opening position, and the name under which it can be dealt again."""

    id: str
    position: Position

    def to_dict(self) -> dict[str, Any]:
        """The HTTP body."""
        return {"id": self.id, "position": str(self.position), "board": self.position.to_dict()}


def numbered_deal(source: str, number: int | str) -> Deal:
    """The deal that a program knows by this number, as in `numbered_deal("greenfelt", 815)`.

    The number may be text as the program shows it, such as "#815" or PySolFC's "ms24". Raises
    UnknownDealError if there is no such source or number.
    """
    name = source.strip().lower() if isinstance(source, str) else ""
    if name not in SOURCES:
        raise UnknownDealError(
            f"{quote(source)} is not a source of deals: use one of {', '.join(SOURCES)}"
        )
    (shuffle, last), prefix, value = SOURCES[name], "", number
    match = _NUMBER.fullmatch(number.strip()) if isinstance(number, str) else None
    if match and match[1] and name == "pysol":
        (shuffle, last), prefix, value = _PYSOL_MS, "ms", int(match[2])
    elif match and not match[1]:
        number = value = int(match[2])
    if isinstance(value, str) or not is_whole(value, 1, last):
        raise UnknownDealError(
            f"{name} numbers its deals from {prefix}1 to {prefix}{last}, not {quote(number)}"
        )
    if value < shuffles.PYSOL_BORDER:
        prefix = ""  # ms24 is deal 24, and a deal has one id
    return Deal(f"{name}:{prefix}{value}", Position.deal(shuffle(value)))

"""The labelled positions in tests/data, for tests and benchmarks."""

import csv
from functools import cache
from pathlib import Path

from kibitz import Game, Position, Rules
from kibitz.rules import RULE_FIELDS

DATA = Path(__file__).parent / "data"


@cache
def rows(name):
    """The file's rows as dicts; where it gives rules, each has its `game` too."""
    with (DATA / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    for row in table:
        if "draw" in row:
            rules = Rules(**{f.name: _value(row[f.name]) for f in RULE_FIELDS if f.name in row})
            row["game"] = Game(Position.parse(row["position"], rules), rules)
    return table


def _value(text):
    return int(text) if text.isdigit() else {"true": True, "false": False}.get(text, text)

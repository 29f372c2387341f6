"""Check each pruning rule, alone and with the rest, against a search that prunes nothing."""

import argparse
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from tests.search.mutants import MUTANTS, check_mutant
from tests.search.soundness import PRUNINGS, faults, known_games
from tests.search.unpruned import MOST_POSITIONS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", default="soundness")
    parser.add_argument("--mutants", action="store_true", help="check unsound rules instead")
    parser.add_argument("--flags", nargs="+", choices=PRUNINGS, default=list(PRUNINGS))
    parser.add_argument("--free-talon", action="store_true", help="only draw 1, with no limit")
    parser.add_argument(
        "--most-positions", type=int, default=MOST_POSITIONS, help="for each unpruned search"
    )
    options = parser.parse_args()
    if options.mutants:
        with tempfile.TemporaryDirectory() as folder:
            missed = 0
            for number, name in enumerate(MUTANTS):
                caught_at = check_mutant(name, Path(folder, str(number)), options.positions)
                print(
                    name, f"caught at position {caught_at}" if caught_at else "MISSED", flush=True
                )
                missed += not caught_at
        return missed
    rules = {"draw": 1, "redeals_left": None} if options.free_talon else {}
    tally, variants = Counter(), set()
    games = known_games(options.seed, options.most_positions, **rules)
    for game, truth in islice(games, options.positions):
        tally.update(lost=truth.most_cards < 52, stuck=not truth.can_progress)
        variants.add(game.rules)
        for name in options.flags:
            for fault in faults(game, truth, PRUNINGS[name]):
                print(f"{name}: wrong {fault} for {game}", flush=True)
                tally["faults"] += 1
    print(
        f"{options.positions} positions under {len(variants)} rule variants, {tally['lost']} lost, "
        f"{tally['stuck']} stuck or won; {', '.join(options.flags)}: {tally['faults']} faults"
    )
    return min(tally["faults"], 1)


if __name__ == "__main__":
    sys.exit(main())

"""The solver's tail: how many fresh deals are undecided at the default limit, and the slowest.

    python -m bench.slow_deals --deals 100000 --draw 3
    python -m bench.slow_deals --file SLOW.tsv

The limit is counted in CPU time, so other processes do not use it up.
"""

import argparse
import time
from pathlib import Path

import kibitz
from kibitz import Control, Game, Rules
from tests.labelled import rows
from tests.shuffled import shuffled_deals


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--seed", default="slow deals")
    parser.add_argument("--file", type=Path, help="labelled deals to time instead, each listed")
    parser.add_argument("--time-limit-ms", type=int, default=2000)
    options = parser.parse_args()
    deals = shuffled_deals(options.seed, options.deals)
    table = ({"game": Game(deal, Rules(options.draw))} for deal in deals)
    if options.file:
        table = rows(options.file.resolve().with_suffix(""))
    kibitz.verdict(*rows("reported")[0]["game"])  # Loads the core.
    time.monotonic = time.process_time
    times, undecided = [], 0
    for row in table:
        game, control, began = row["game"], Control(), time.process_time()
        verdict = kibitz.verdict(
            *game, time_limit_ms=options.time_limit_ms, control=control
        ).verdict
        times.append(time.process_time() - began)
        undecided += verdict == "unknown"
        assert verdict in ("unknown", row.get("verdict", verdict)), game
        if options.file or times[-1] > 0.5:
            print(
                f"{times[-1]:.2f} s, {control.nodes} nodes, {verdict}: {game.position}", flush=True
            )
    print(
        f"{len(times)} deals in {sum(times):.1f} s: {undecided} undecided, "
        f"{sum(took > 0.5 for took in times)} over 0.5 s, the slowest {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()

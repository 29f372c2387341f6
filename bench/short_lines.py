"""The length of solutions against reference lines, and how long they take.

    python -m bench.short_lines [--time-limit-ms 10000] [--draw 3] [--file MINIMA.tsv]

The reference is tests/data/short-lines.tsv, or a file with the same columns. Above the default
limit the clock decides how far a line is shortened, so give such a run a core of its own.
"""

import argparse
import statistics
import time
from pathlib import Path

import kibitz
from tests.labelled import rows


def report(label, results):
    ours, theirs, proved, times = zip(*results, strict=True)
    gaps = [mine - other for mine, other in zip(ours, theirs, strict=True)]
    print(
        f"draw {label}: {len(ours)} deals, {sum(ours)} moves against {sum(theirs)}, "
        f"{sum(ours) / sum(theirs):.4f}; {gaps.count(0)} equal, {sum(gap < 0 for gap in gaps)} "
        f"shorter, at worst {max(gaps)} longer; {sum(proved)} proved shortest; "
        f"CPU median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--time-limit-ms", type=int, default=2000)
    parser.add_argument("--draw", choices=["1", "3"], help="take only these deals")
    parser.add_argument("--file", type=Path, help="deals with the `length` to compare with")
    parser.add_argument("--rows", type=int, nargs=2, default=(0, None), help="a slice of each draw")
    parser.add_argument(
        "--cpu-clock", action="store_true", help="count CPU time against the limit, on a busy host"
    )
    options = parser.parse_args()
    table = rows(options.file.resolve().with_suffix("") if options.file else "short-lines")
    kibitz.solution(*table[0]["game"], time_limit_ms=1)  # Loads the core.
    if options.cpu_clock:
        time.monotonic = time.process_time
    everything = []
    for draw in options.draw or "13":
        results = []
        for row in [row for row in table if row["draw"] == draw][slice(*options.rows)]:
            began = time.process_time()
            solution = kibitz.solution(*row["game"], time_limit_ms=options.time_limit_ms)
            took = (time.process_time() - began) * 1000
            assert solution.cards_home == 52, f"no win for deal {row['id']}"
            results.append((solution.move_count, int(row["length"]), solution.shortest, took))
        report(draw, results)
        everything += results
    if not options.draw:
        report("1 and 3", everything)


if __name__ == "__main__":
    main()

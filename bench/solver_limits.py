"""The solver under limits: share decided in 2 s, lateness past a deadline, and two threads."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import kibitz
from kibitz import Rules
from tests.labelled import rows
from tests.shuffled import shuffled_deals

VARIANTS = [Rules(draw, redeals) for draw in (1, 3) for redeals in (None, 0, 1, 2)]
VARIANTS += [
    Rules(draw, redeals, False) for draw, redeals in ((1, None), (3, None), (1, 0), (3, 2))
]


def decided(deals):
    positions = list(shuffled_deals("limits", deals))
    for rules in VARIANTS:
        began = time.perf_counter()
        share = np.mean([kibitz.verdict(deal, rules).verdict != "unknown" for deal in positions])
        mean_ms = (time.perf_counter() - began) * 1000 / deals
        print(f"{rules}: {share:.2%} decided, mean {mean_ms:.1f} ms", flush=True)


def deadline(deals):
    """Deals that outlast one limit go on to the next."""
    games = [(deal, Rules(1, 0, False)) for deal in shuffled_deals("limits", deals)]
    for limit in (1, 10, 100, 500, 2000):
        late = {}
        for game in games:
            began = time.perf_counter()
            if kibitz.verdict(*game, time_limit_ms=limit).verdict == "unknown":
                late[game] = (time.perf_counter() - began) * 1000 - limit
        games, worst = list(late), max(late.values(), default=0)
        print(f"limit {limit} ms: {len(late)} ran out, at worst {worst:.1f} ms late")


def threads(deals):
    games = [row["game"] for row in rows("deals-draw3")[:deals]]

    def seconds(count):
        """Each thread decides the whole set."""
        began = time.perf_counter()
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(lambda _: [kibitz.verdict(*game) for game in games], range(count)))
        return time.perf_counter() - began

    gains = [2 * seconds(1) / seconds(2) for _ in range(5)]
    print(f"two threads over one: median {np.median(gains):.2f} of", np.round(gains, 2))


def main():
    parts = {part.__name__: part for part in (decided, deadline, threads)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--deals", type=int, default=2000)
    options = parser.parse_args()
    kibitz.verdict(*rows("reported")[0]["game"])
    parts[options.part](options.deals)


if __name__ == "__main__":
    main()

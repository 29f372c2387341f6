"""Win winnable deals under house rules by following stateless hints.

    python -m bench.house_hints --games 500

A deal counts if its verdict, at the default limit, is `winnable`. Draws 1 and 3 take turns. Times
are the thread's CPU time for `kibitz.hint`, parsing and explanations included.
"""

import argparse
import math
import time
from collections import Counter
from itertools import cycle, islice, takewhile

import numpy as np

import kibitz
from bench.hints import explanations
from bench.house_verdicts import timed_verdict
from kibitz import Control, Game, Rules
from kibitz.moves import move_count
from tests.advice.players import follow
from tests.shuffled import shuffled_deals

HOSTS = {
    "automatic": {"auto_home": "all", "auto_draw": True},
    "kpat": {"preset": "kpat"},
    "any_card": {"empty_column": "any"},
}


def winnable_games(fields, seed):
    for position, draw in zip(shuffled_deals(seed, 10**9), cycle([1, 3])):
        game = Game.start(position, Rules(draw, **fields))
        if timed_verdict(game)[0] == "winnable":
            yield game


class NoClock(Control):
    """On a busy machine the clock would end hints that have had a fraction of their limit."""

    def start(self, time_limit_ms):
        super().start(math.inf)


def play(games, control):
    tally, times, lengths = Counter(), [], []
    for game in games:
        hints, began = [], time.thread_time()
        for hint in follow(game, control=control):  # It raises if a position comes twice.
            times.append((time.thread_time() - began) * 1000)
            hints.append(hint)
            began = time.thread_time()
        tally[f"games first {hints[0].verdict}, in the end {hints[-1].phase}"] += 1
        tally["hints cut short"] += sum(hint.cut_short for hint in hints)
        tally.update(explanations(hints))
        lengths.append(move_count(hint.move.move for hint in hints[:-1]))
        if hints[-1].phase != "won":
            print(f"not won: {game}", flush=True)
    for what, count in sorted(tally.items()):
        print(f"  {what}: {count}")
    median, p99, worst = np.percentile(times, [50, 99, 100])
    print(f"  mean length {np.mean(lengths):.0f}; {len(times)} hints: ", end="")
    print(f"median {median:.2f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms", flush=True)


def within(minutes, items):
    end = time.monotonic() + 60 * minutes
    return takewhile(lambda _: time.monotonic() < end, items)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--hosts", nargs="+", choices=HOSTS, default=HOSTS)
    parser.add_argument("--minutes", type=float, default=math.inf, help="at most, for each host")
    parser.add_argument("--no-clock", action="store_true", help="only node budgets end a hint")
    parser.add_argument("--seed", default="house hints")
    options = parser.parse_args()
    kibitz.hint("kibitz:1", Rules(preset="kpat"))  # Loads the core.
    for name in options.hosts:
        print(HOSTS[name])
        games = islice(winnable_games(HOSTS[name], options.seed), options.games)
        play(within(options.minutes, games), NoClock() if options.no_clock else None)


if __name__ == "__main__":
    main()

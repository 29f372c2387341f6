"""Why are lost games lost? How often `explain` names cards that are never turned, and how fast.

    python -m bench.causes --labelled      the positions of lost.tsv, checked against its labels
    python -m bench.causes --deals 1000    fresh lost deals, half each of draw 1 and draw 3

Times are the thread's CPU time for the whole verdict, the proof of the loss included.
"""

import argparse
import time
from collections import Counter
from itertools import islice

import numpy as np

import kibitz
from kibitz import Game, Rules
from tests.labelled import rows
from tests.shuffled import shuffled_deals


def lost_deals(seed, draw, count):
    games = (Game(deal, Rules(draw)) for deal in shuffled_deals(f"{seed} {draw}", 10**9))
    return islice((game for game in games if kibitz.verdict(*game).verdict == "unwinnable"), count)


def report(title, games, labels=None):
    tally, times = Counter(), []
    for at, game in enumerate(games):
        began = time.thread_time()
        cause = kibitz.verdict(*game, explain=True).cause
        times.append((time.thread_time() - began) * 1000)
        tally[cause.code if cause else "undecided"] += 1
        if labels:
            tally["with a card named falsely"] += any(
                c not in labels[at] for c in cause.never_turned
            )
            tally["with every card named"] += set(cause.never_turned) == labels[at]
    median, p99, worst = np.percentile(times, [50, 99, 100])
    print(f"{title}: median {median:.1f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms")
    for what, count in tally.most_common():
        print(f"  {what}: {count} of {len(times)} ({count / len(times):.1%})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", default="causes")
    parser.add_argument("--labelled", action="store_true")
    options = parser.parse_args()
    kibitz.verdict("kpat:1", Rules(1), explain=True)  # Loads the core.
    if options.labelled:
        texts = (row["never_turned"].strip("-") for row in rows("lost"))
        labels = [{text[at : at + 2] for at in range(0, len(text), 2)} for text in texts]
        report("lost.tsv", [row["game"] for row in rows("lost")], labels)
        return
    for draw in (1, 3):
        report(f"draw {draw}", lost_deals(options.seed, draw, options.deals // 2))


if __name__ == "__main__":
    main()

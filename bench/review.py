"""The time that a review and an analysis take, on games of hasty play.

    python -m bench.review [--deals 200]

Times are the thread's CPU time, so that other work on the machine does not count.
"""

import argparse
import time
from collections import Counter
from itertools import cycle

import numpy as np

import kibitz
from kibitz import Game, Rules
from tests.advice.players import play_hastily
from tests.labelled import rows
from tests.shuffled import shuffled_deals

MOVES = 150


def timed(name, questions):
    ask, answers, times = getattr(kibitz, name), [], []
    ask(*questions[0][0])  # Loads the core.
    for game, options in questions:
        began = time.thread_time()
        answers.append(ask(*game, **options))
        times.append((time.thread_time() - began) * 1000)
    median, p99, worst = np.percentile(times, [50, 99, 100])
    print(f"{name}, {len(times)} times: median {median:.1f} ms, p99 {p99:.0f}, worst {worst:.0f}")
    return answers


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200)
    deals = shuffled_deals("review", parser.parse_args().deals)
    games = map(Game, deals, cycle([Rules(1), Rules(3)]))
    played = [(game, {"history": play_hastily(game, MOVES, str(game))}) for game in games]
    print(dict(Counter(answer.outcome for answer in timed("review", played))))
    analyses = timed("analysis", [(row["game"], {}) for row in rows("moves")])
    print(dict(Counter(move.verdict for analysis in analyses for move in analysis.moves)))


if __name__ == "__main__":
    main()

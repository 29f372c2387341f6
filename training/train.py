"""Self-play on one core and learning on another. The weights are saved as it goes.

With no arguments this makes the shipped nets: first `endless`, and from that the other two.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.engines.klondike.fair.features import (
    ACES_FIRST,
    KINGS_FIRST,
    NO_CARDS,
    TALON_BACKWARDS,
    TALON_FORWARDS,
)
from kibitz.engines.klondike.fair.lookahead import new_survey
from kibitz.engines.klondike.fair.net import load_net, new_net, save_net, weights_file
from kibitz.engines.klondike.fair.prover_core import new_proof, new_table
from training import learning, self_play
from training.lessons import LESSON

ROUND = 8192  # Lessons from one turn of self-play.
MEMORY = 64  # Rounds whose lessons are still learned from.
REPEATS = 4  # How often a lesson is learned, on average.
REPORT_EVERY = 20


class Course(NamedTuple):
    """How one net is trained."""

    start: str | None  # The net to go on from.
    orders: tuple[int, ...]
    rounds: int
    rate: float  # It falls from this to 0.
    share_weight: float  # Of the error in cards home, beside that in wins.


_DOWN_AND_ALONG = (KINGS_FIRST, TALON_FORWARDS)
_WITH_TALON = (*_DOWN_AND_ALONG, ACES_FIRST, TALON_BACKWARDS, *_DOWN_AND_ALONG)
_BY_RANK = (KINGS_FIRST, NO_CARDS, ACES_FIRST, NO_CARDS, KINGS_FIRST, ACES_FIRST)
COURSES = {
    "endless": Course(None, _WITH_TALON, 760, 3e-3, 0.25),
    # Few games with limited redeals are won, so there the cards home teach the most.
    "limited": Course("endless", _WITH_TALON, 440, 2e-3, 1.5),
    "free": Course("endless", _BY_RANK, 280, 2e-3, 0.25),
}


def train(net, course, variants, seed, out):
    """The same seed gives the same weights: each round is played by the net of the one before."""
    net["orders"], generator = course.orders, np.random.default_rng(seed)
    learner, player = learning.Learner(net, course.share_weight), new_net()
    room = (new_survey(), new_proof(), new_table(1 << 14), player, variants)
    lessons, counts = np.zeros((MEMORY + 1, ROUND), LESSON), np.zeros(MEMORY + 1, np.int64)
    tally, games, errors = np.zeros((len(variants), 2)), 0, []
    with ThreadPoolExecutor(1, initializer=self_play.seed, initargs=(seed,)) as other_core:
        for turn in range(course.rounds):
            player[:], fresh = learner.average, turn % len(lessons)
            playing = other_core.submit(self_play.play_games, *room, lessons[fresh], tally)
            rate = course.rate * min(turn / 4, 1 - turn / course.rounds)
            # Early lessons go stale fast, so the memory grows with the run.
            remembered = min(MEMORY, 1 + turn // 6)
            for _ in range(REPEATS * ROUND // learning.BATCH if turn else 0):
                ages = 1 + generator.integers(remembered, size=learning.BATCH)
                picked = (turn - ages) % len(lessons)
                batch = lessons[picked, generator.integers(counts[picked])]
                errors.append(learner.learn(batch, rate))
            counts[fresh] = playing.result()
            if (turn + 1) % REPORT_EVERY == 0 or turn + 1 == course.rounds:
                games += int(tally[:, 0].sum())
                _report(turn + 1, games, errors, tally)
                tally[:], errors = 0, []
                save_net(learner.average, out)


def _report(rounds, games, errors, tally):
    won = " ".join(f"{100 * wins / max(played, 1):4.1f}" for played, wins in tally)
    level, gap = np.mean(errors, axis=0)
    print(
        f"round {rounds}, {games} games, {time.process_time():.0f} s of CPU, "
        f"errors {level:.4f} {gap:.5f}, % won by variant: {won}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nets", nargs="*", default=[*COURSES], help=" ".join(COURSES))
    parser.add_argument("--length", type=float, default=1, help="times the usual rounds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder, instead of the shipped weights")
    options = parser.parse_args()
    folder = options.out or weights_file("endless").parent
    for name in options.nets:
        course = COURSES[name]
        course = course._replace(rounds=max(round(course.rounds * options.length), 2))
        if course.start:
            net = load_net(folder / weights_file(course.start).name)
        else:
            net = learning.random_net(np.random.default_rng(options.seed))
        variants = np.array(self_play.VARIANTS[name], self_play.VARIANT)
        print(name)
        train(net, course, variants, options.seed, folder / weights_file(name).name)


if __name__ == "__main__":
    main()

"""Fresh deals, the same on every machine."""

import random

from kibitz import Position
from kibitz.cards import DECK


def shuffled_deals(seed, count):
    """Each benchmark has its own seed, and none shares one with training."""
    for number in range(count):
        yield Position.deal(random.Random(f"{seed}/{number}").sample(DECK, 52))

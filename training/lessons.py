"""What self-play hands to learning: rival ends of one survey, and what came of them."""

import numpy as np

from kibitz.engines.klondike.fair.view import VIEW_FIELDS

RIVALS = 3  # The most ends that one lesson compares.
# Each value is a pair: the chance of winning, and the share of cards home.
# An end's *trial* is its mean value one card on. A lesson's rivals are all shown the same cards.
_END = np.dtype([("trial", np.float32, 2), *VIEW_FIELDS])
LESSON = np.dtype(
    [
        ("ends", _END, RIVALS),  # The one that was played comes first.
        ("best", np.float32, 2),  # The net's own, for the end it liked best.
        ("target", np.float32, 2),  # What came of the end that was played.
        ("talon", np.int8, 24),
        *[(name, np.int8) for name in ("size", "strayed", "draw", "take_back", "most_cards")],
    ],
    align=True,
)
MAX_LESSONS = 21 + 24  # In one game: one for each card seen.

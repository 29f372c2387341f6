"""Redis's memory as a budget: who may fill how much of it, and what a job will need.

Redis must not evict, or it could drop a job. So a job is taken only while there is room for the
answers that it will have, and that room stays reserved. memory.lua keeps the books.
"""

import hashlib

from kibitz import Question
from kibitz_worker.jobs import Order
from kibitz_worker.outcome import Outcome

# The shares of maxmemory up to which each may fill Redis. The less a player waits for it, the
# sooner it is refused. The last tenth is for connections and for RQ.
CACHE_SHARE = 0.6
_BATCH_SHARE = 0.7
_JOB_SHARE = 0.8
REQUEST_SHARE = 0.9

# What one step in Redis may handle, so that none keeps other clients waiting.
STEP_ITEMS = 50
STEP_BYTES = 128 * 1024

RECORD_BYTES = 1000
"""About what the keys of one search or one stored answer take."""
# Above the largest compressed answers seen.
_ANSWER_BYTES = {"verdict": 1000, "hint": 2000, "rating": 1000, "analysis": 4000}
_LONG_ANSWER_BYTES = 7000
_BYTES_PER_MOVE = {"review": 32}
_MOST_PER_MOVE = 96


def share_for(order: Order) -> float:
    """Up to which share of maxmemory this order is taken."""
    return _BATCH_SHARE if order.batch else REQUEST_SHARE if order.awaited else _JOB_SHARE


def answer_bytes(question: Question) -> int:
    """The room to reserve for its answer."""
    usual = _ANSWER_BYTES.get(question.kind, _LONG_ANSWER_BYTES)
    return usual + _BYTES_PER_MOVE.get(question.kind, _MOST_PER_MOVE) * len(question.history)


def hash_of(outcome: Outcome) -> str:
    """The name under which Redis stores it."""
    return hashlib.sha256(outcome.gzipped).hexdigest()[:32]

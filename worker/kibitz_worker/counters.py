"""What solvers count, as named sums that add up across threads, processes and machines."""

import bisect
from typing import TypeAlias

Counts: TypeAlias = dict[str, float]

BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120, 600)
BOUNDS = (*(str(float(bound)) for bound in BUCKETS_S), "+Inf")


def count(name: str, *labels: str) -> Counts:
    """One more for a counter."""
    return {"|".join((name, *labels)): 1}


def observe(name: str, label: str, seconds: float) -> Counts:
    """One observation for a histogram. Its buckets are not cumulative."""
    bound = BOUNDS[bisect.bisect_left(BUCKETS_S, seconds)]
    return {**count(name, label, bound), f"{name}|{label}|sum": seconds}

"""The best few boards of one step of the beam: a heap with the worst on top, and no two alike."""

import numpy as np

from kibitz.compiled import compiled, inlined
from kibitz.search.lines.board import BOARD_FIELDS, Board, hash_of, load, store
from kibitz.search.state import Numbers, Records
from kibitz.search.table import scaled

# How a node was reached: its parent's place in the layer before, and the move.
LINK_FIELDS = [("parent", np.int32), ("move", np.int32)]
NODE = np.dtype([("burden", np.int64), ("score", np.int64), *LINK_FIELDS, *BOARD_FIELDS])

MAX_WIDTH = 1 << 20
_TELLS_LAYOUTS_APART = 8192
_PLACE = MAX_WIDTH - 1  # A heap entry is score * MAX_WIDTH + the node's place.


@inlined
def is_wanted(heap: Numbers, count: int, width: int, score: int) -> bool:
    """Would a layer that holds `count` nodes keep one with this score? Lower is better."""
    return bool(count < width or score * MAX_WIDTH < heap[0] & ~_PLACE)


@inlined
def _likeness(board: Board, capacity: int) -> int:
    """A narrow layer stays varied by keeping one layout for each set of freed cards and clock."""
    fine = -(capacity >= _TELLS_LAYOUTS_APART)
    return hash_of(board.freed, board.clock, board.home & fine, board.on_second & fine)


@inlined
def _sink(heap: Numbers, count: int, entry: int) -> None:
    """Put the entry in place of the top one."""
    at, child = 0, 1
    while child < count:
        child += child + 1 < count and heap[child + 1] > heap[child]
        if heap[child] <= entry:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = entry


@compiled
def offer(
    nodes: Records, heap: Numbers, index: Numbers, count: int, width: int, board: Board, score: int
) -> int:
    """Keep the board if it is among the best, and return its place, or else -1.

    Mistaking two boards for alike, or forgetting one, can cost a line but never makes a wrong one.
    """
    likeness = _likeness(board, len(heap))
    cell = scaled(likeness, len(index))
    place = index[cell]
    if place < count and _likeness(load(nodes[place]), len(heap)) == likeness:
        if nodes[place].score <= score:
            return -1
    elif count < width:
        place = at = count
        entry = score * MAX_WIDTH + place
        while at and heap[(at - 1) >> 1] < entry:
            heap[at] = heap[(at - 1) >> 1]
            at = (at - 1) >> 1
        heap[at] = entry
    else:
        # A node that was bettered in place still has its old score in the heap.
        place = heap[0] & _PLACE
        while nodes[place].score * MAX_WIDTH + place != heap[0]:
            _sink(heap, count, nodes[place].score * MAX_WIDTH + place)
            place = heap[0] & _PLACE
        if not is_wanted(heap, count, width, score):
            return -1
        _sink(heap, count, score * MAX_WIDTH + place)
    index[cell] = place
    store(nodes[place], board)
    nodes[place].score = score
    return int(place)

"""Which move the search tries first. Nothing here can change a verdict."""

from kibitz.compiled import inlined
from kibitz.search.house.board import (
    EMPTY_COLUMN,
    HOME,
    NO_CARD,
    UNLIMITED,
    Record,
    card_of,
    children_of,
    due_home,
    onto_of,
    parent_of,
    redeals_of,
    turns_of,
)


@inlined
def merit_of(setup: Record, board: Record, move: int) -> int:
    """More is better, and a likely move gets about 100."""
    card, onto = card_of(move), onto_of(move)
    w = setup.merits
    merit = 0
    if board.redeals != UNLIMITED:
        merit -= w[13] * turns_of(move) + 40 * redeals_of(move)
    if card == NO_CARD:
        return merit + (w[11] if board.talon & due_home(board) and turns_of(move) > 1 else 0)
    bit = 1 << card
    if bit & board.bases and setup.under[card] & board.down:
        merit += w[0] + w[1] * setup.depth[card]
    elif bit & board.bases:
        merit += w[2]
    elif bit & board.talon and onto == HOME:
        merit += w[3]
    elif bit & board.up:
        uncovers_due = due_home(board) >> parent_of(board, card) & 1
        merit += w[4] if onto == HOME or uncovers_due else -50
    else:
        held = children_of(setup, bit)
        merit += w[5] if bit & board.talon else w[6]
        if held & board.bases:
            merit += w[7]
        elif children_of(setup, held & board.talon) & board.bases:
            merit += w[8]
    if onto == EMPTY_COLUMN:
        merit += w[9] * (card >> 2) - 12 * w[9]
    elif onto == HOME:
        merit -= w[10] * (card >> 2)
    elif due_home(board) >> onto & 1:
        merit -= w[12]
    return merit

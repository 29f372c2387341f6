"""Looking ahead as far as the next hidden card; `player` is the Python side.

Until that card is seen, nothing is left to chance. A *survey* lists the ways there, breadth first,
and has the net value the likeliest *ends*: views in which a card is about to be seen. Its shortcuts
only choose among moves. No verdict rests on a survey.
"""

from typing import NamedTuple

import numpy as np

from kibitz.compiled import compiled, count_bits, entry, inlined, lowest_bit
from kibitz.engines.klondike.bits import ALL, KINGS, any_twin, lowest, nth_card
from kibitz.engines.klondike.fair.features import describe
from kibitz.engines.klondike.fair.movegen import (
    LEG,
    LEG_FIELDS,
    MAX_LEGS,
    could_move,
    find_thrifty_legs,
)
from kibitz.engines.klondike.fair.net import THOUGHT, hunch, new_net, think
from kibitz.engines.klondike.fair.view import (
    ANY_VIEW,
    SETTING,
    TURNING,
    View,
    cards_under,
    head_of,
    is_pending,
    load,
    most_home,
    outcomes,
    show,
    store,
    talon_is_free,
)
from kibitz.engines.klondike.state import Record, Records
from kibitz.engines.klondike.table import GOLDEN
from kibitz.engines.klondike.talon import leads_to
from kibitz.vectors import aligned_empty

MAX_NODES = 4096
_BUCKETS = 4 * MAX_NODES
_PATIENCE = 400  # Nodes that any survey may take while it has found no end.
_SAME_HEAD = 0.3  # A hunch errs alike on the ways to one card, so each one listed costs the next.

NODE = np.dtype(
    [
        *LEG_FIELDS,
        ("first", np.int64),  # The node that the first leg on the way here leads to.
        ("bucket", np.int64),
        ("passed", np.int64),  # The heads that could have turned a card on the way here.
        ("win", np.float64),
        ("share", np.float64),  # Of the deck, home when the game is over.
        ("worth", np.float64),
    ]
)
SURVEY = np.dtype(
    [
        ("thought", THOUGHT),
        ("setting", SETTING),
        ("node_count", np.int64),
        ("end_count", np.int64),
        ("valued", np.int64),  # So many of the ends, the first, have values.
        ("fullest", np.int64),  # The node, not an end, with the most cards home,
        ("fullest_home", np.int64),  # and how many those are.
        ("ends", np.int64, MAX_NODES + MAX_LEGS),
        ("buckets", np.int32, _BUCKETS),
        ("legs", LEG, MAX_LEGS),
        ("nodes", NODE, MAX_NODES + MAX_LEGS),
    ]
)


class Breadth(NamedTuple):
    """How much one survey does."""

    nodes: int
    shortlist: int  # The net values so many ends: those with the best hunches.


AS_TRAINED, NO_SURVEY = Breadth(300, 3), Breadth(0, 0)


def new_survey() -> Records:
    """The memory for surveys. Set its `setting` before the first."""
    return aligned_empty(SURVEY)


@inlined
def _worth(setting: Record, win: float, share: float) -> float:
    """What the player wants most of. Between lost games, cards home still count a little."""
    return share if setting.most_cards else win + share / 1024


@inlined
def _rivals(cards: int) -> int:
    """The cards that want the same seats as these."""
    return any_twin(cards) * 3 | (KINGS if cards & KINGS else 0)


@inlined
def _without_heads(view: View, gone: int) -> View:
    home, freed, heads, talon, columns, slots, unseen, showing, clock = view
    return View(home, freed | gone, heads & ~gone, talon, columns, slots, unseen, showing, clock)


@compiled
def _movable(view: View, heads: int) -> int:
    """Those of the heads that the talon might help to move."""
    movable = 0
    while heads:
        movable |= lowest(heads) if could_move(lowest(heads), view, view.talon) else 0
        heads &= heads - 1
    return movable


@compiled
def _helpers(view: View, heads: int) -> int:
    """Talon cards that a head needs if it is to move, by two of its cheapest ways, and twins."""
    helpers = 0
    while heads:
        head = lowest(heads)
        heads &= heads - 1
        for upwards in range(2):
            needed = view.talon
            for step in range(13):
                for within in range(4):
                    card = 1 << (step if upwards else 12 - step) * 4 + within & needed
                    if card and could_move(head, view, needed & ~card):
                        needed &= ~card
            helpers |= needed
    return _rivals(helpers)


@compiled
def _place(survey: Record, leg: Record, passed: int) -> int:
    """A free bucket for the leg, or -1 if a node is known that is as good.

    A head that was `passed` on this way to a known node is passed for that node too.
    """
    setting = survey.setting
    if leg.heads & TURNING and talon_is_free(setting, load(leg)):
        for index in range(survey.end_count):
            end = survey.nodes[survey.ends[index]]
            if end.card == leg.card and end.freed != leg.freed and not end.freed & ~leg.freed:
                return -1  # The further cards can wait until the head's card has been seen.
    bucket = (leg.freed + leg.home * 3) * GOLDEN >> 40 & _BUCKETS - 1
    # Buckets are never cleared: one is in use if its node points back at it.
    while 0 <= survey.buckets[bucket] < survey.node_count:
        node = survey.nodes[survey.buckets[bucket]]
        if node.bucket != bucket:
            break
        same = (node.freed, node.home, node.showing) == (leg.freed, leg.home, leg.showing)
        if same and leads_to(leg.clock, node.clock, count_bits(leg.slots), setting.draw):
            node.passed |= passed
        if same and leads_to(node.clock, leg.clock, count_bits(leg.slots), setting.draw):
            return -1
        bucket = bucket + 1 & _BUCKETS - 1
    return int(bucket)


@compiled
def _explore(survey: Record, view: View, allowed: int, hopes: int, nodes: int, most: int) -> None:
    setting, root = survey.setting, survey.nodes[0]
    store(root, view)
    root.first, root.passed, root.bucket = 0, 0, -1
    survey.node_count, survey.end_count, survey.fullest = 1, 0, 0
    survey.fullest_home = count_bits(most_home(setting, view))
    for at in range(most):
        if at == survey.node_count or survey.node_count >= (nodes if survey.end_count else most):
            break
        node = survey.nodes[at]
        here = load(node)
        # Seeing a card sooner is never worse, so a head that was passed over is not moved later,
        # unless a rival has been to its seat in between.
        if is_pending(here) or not hopes & (~node.passed | _rivals(here.talon & allowed)):
            continue
        count = find_thrifty_legs(setting, here, allowed & ~node.passed, survey.legs[:])
        passed = node.passed
        for index in range(count):
            if is_pending(load(survey.legs[index])):
                passed |= 1 << survey.legs[index].card & ALL
        for index in range(count):
            leg = survey.legs[index]
            bucket = _place(survey, leg, passed & ~_rivals(1 << leg.card))
            if bucket < 0:
                continue
            child = survey.nodes[survey.node_count]
            store(child, load(leg))
            child.card, child.landing = leg.card, leg.landing
            child.first = node.first if at else survey.node_count
            child.bucket, child.passed = bucket, passed & ~_rivals(1 << leg.card)
            survey.buckets[bucket] = survey.node_count
            if is_pending(load(leg)):
                survey.ends[survey.end_count] = survey.node_count
                survey.end_count += 1
            elif count_bits(most_home(setting, load(leg))) > survey.fullest_home:
                survey.fullest = survey.node_count
                survey.fullest_home = count_bits(most_home(setting, load(leg)))
            survey.node_count += 1


@compiled
def _appraise(survey: Record, net: Record, view: View) -> tuple[float, float]:
    describe(survey.setting, view, survey.thought.facts)
    return think(net, survey.thought, False)


@compiled
def _draw_up_shortlist(survey: Record, net: Record, length: int) -> None:
    """Move the ends that have the best hunches to the front."""
    ends, nodes, count = survey.ends, survey.nodes, survey.end_count
    survey.valued = min(length, count)
    if count <= length:
        return
    for index in range(count):
        describe(survey.setting, load(nodes[ends[index]]), survey.thought.facts)
        nodes[ends[index]].worth = hunch(net, survey.thought.facts)
    for place in range(length):
        for index in range(place + 1, count):
            if nodes[ends[index]].worth > nodes[ends[place]].worth:
                ends[place], ends[index] = ends[index], ends[place]
        for index in range(place + 1, count):
            if nodes[ends[index]].card == nodes[ends[place]].card:
                nodes[ends[index]].worth -= _SAME_HEAD


@compiled
def _best_node(survey: Record, net: Record, view: View, nodes: int, shortlist: int) -> int:
    """The best end among about `nodes` nodes, or more while none has been found.

    If there is none, or stopping is better, it is the node with the most cards home.
    """
    setting, most = survey.setting, min(max(4 * nodes, _PATIENCE), MAX_NODES)
    hiding = 0
    for column in range(7):
        if cards_under(view.columns, column):
            hiding |= 1 << head_of(view.columns, column)
    cleared, clearing = view, 0  # Heads that hide nothing may have to leave first.
    for _ in range(count_bits(view.heads & ~hiding)):
        clearing |= lowest(_movable(cleared, cleared.heads & ~hiding))
        cleared = _without_heads(view, clearing)
    soon = _movable(view, hiding)
    later = _movable(cleared, hiding & ~soon) if clearing else 0
    hopes = soon | later
    allowed = ALL
    if hopes and talon_is_free(setting, view):
        helpers = _helpers(view, soon | (clearing if later else 0)) | _helpers(cleared, later)
        allowed &= ~view.talon | helpers
    while True:
        _explore(survey, view, allowed, hopes if hopes and not view.unseen else ALL, nodes, most)
        if survey.end_count or allowed == ALL:
            break
        allowed = ALL

    best = survey.fullest
    stop = survey.nodes[best]
    stop.win, stop.share = survey.fullest_home == 52, survey.fullest_home / 52
    stop.worth = _worth(setting, stop.win, stop.share)
    _draw_up_shortlist(survey, net, shortlist)
    for index in range(survey.valued):
        end = survey.nodes[survey.ends[index]]
        end.win, end.share = _appraise(survey, net, load(end))
        end.worth = _worth(setting, end.win, end.share)
        if end.worth > survey.nodes[best].worth or not (index or setting.most_cards):
            best = survey.ends[index]
    return int(best)


@compiled
def _show_all(setting: Record, view: View, first: int) -> View:
    """Show this card, and stand-ins for the rest of a draw.

    They look random but follow from the first, so rival ends are tried on the same draws.
    """
    view, dice = show(setting, view, first), first + 1
    while is_pending(view):
        cards, dice = outcomes(setting, view), (dice ^ dice >> 29) * GOLDEN
        view = show(setting, view, nth_card(cards, (dice >> 33 & 0x7FFFFFFF) % count_bits(cards)))
    return view


@entry(new_survey(), new_net(), ANY_VIEW, 0, 0)
def weigh(
    surveys: Records, nets: Records, view: View, nodes: int, shortlist: int
) -> tuple[float, float, float, int]:
    """A view's chance of winning, share of cards and worth, and the best node of its survey.

    If a card is about to be seen, it is the mean of a survey for each card that it can be; with
    no `nodes` to spend, it is the net's own word.
    """
    survey, net = surveys[0], nets[0]
    pending, best = is_pending(view), 0
    if pending and not nodes:
        win, share = _appraise(survey, net, view)
    else:
        cards = outcomes(survey.setting, view) if pending else 1
        win, share, weight = 0.0, 0.0, 1 / count_bits(cards)
        while cards:
            shown = _show_all(survey.setting, view, lowest_bit(cards)) if pending else view
            cards &= cards - 1
            best = _best_node(survey, net, shown, nodes, shortlist)
            win += weight * survey.nodes[best].win
            share += weight * survey.nodes[best].share
    return win, share, _worth(survey.setting, win, share), best

"""The player that does not peek: it surveys, then looks further for the best few ends."""

import math
from collections import Counter
from functools import partial
from operator import itemgetter
from typing import NamedTuple, get_args

from kibitz.engines.budget import Budget
from kibitz.engines.klondike.fair.lookahead import (
    AS_TRAINED,
    NO_SURVEY,
    NODE,
    Breadth,
    new_survey,
    weigh,
)
from kibitz.engines.klondike.fair.masked_game import FairLeg, MaskedGame
from kibitz.engines.klondike.fair.movegen import MAX_LEGS
from kibitz.engines.klondike.fair.net import NetName, load_net, weights_file
from kibitz.engines.klondike.fair.view import (
    SETTING,
    TURNING,
    View,
    is_pending,
    most_home,
    outcomes,
    show,
)
from kibitz.engines.klondike.state import Records

NETS: dict[NetName, Records] = {name: load_net(weights_file(name)) for name in get_args(NetName)}
_place_of = list(NODE.names or ()).index  # In a node that is read as a tuple.
_view_in = itemgetter(*map(_place_of, View._fields))
_value_in = itemgetter(*map(_place_of, ("worth", "win", "share")))
_FIRST = _place_of("first")
_TALON_AT = dict(SETTING.fields or ())["talon"][1]  # In bytes.


class Round(NamedTuple):
    """Each round looks one card further than the last, for the ends that are still rivals."""

    rivals: int
    margin: float  # How far behind the best an end may be, in a game that could go either way.


class Effort(NamedTuple):
    """How hard the player thinks. Work is counted, never timed, so it always plays the same."""

    first: Breadth
    later: Breadth  # Of each survey past a card.
    rounds: tuple[Round, ...]  # Only the first can look past a draw of unseen cards.

    @staticmethod
    def within(time_limit_ms: int) -> "Effort":
        """The effort that this time limit buys."""
        return next(effort for least, effort in _EFFORTS if time_limit_ms >= least)


_EFFORTS = (  # By the least time limit that buys each.
    (10_000, Effort(Breadth(4000, 60), Breadth(1000, 8), (Round(8, 0.07), Round(2, 0.015)))),
    (1000, Effort(Breadth(3000, 40), Breadth(600, 5), (Round(4, 0.04),))),
    (50, Effort(Breadth(1200, 16), AS_TRAINED, (Round(2, 0.025),))),
    (0, Effort(Breadth(600, 8), AS_TRAINED, ())),
)
_LATER_RIVALS, _LATER_MARGIN = 2, 0.02


class Value(NamedTuple):
    """What the net makes of a view. The better of two values is the greater."""

    worth: float  # For the goal.
    win: float
    share: float  # Of the deck, home when the game is over.


class Pick(NamedTuple):
    """A leg and the value of making it. With no `leg`, a card is to be seen or cards only go up."""

    leg: FairLeg | None
    value: Value


class _Rival(NamedTuple):
    value: Value
    view: View
    first: int  # The node that the first leg on the way here leads to.


class Player:
    """Chooses legs in a masked game. The same view and effort always give the same choice."""

    def __init__(self, masked: MaskedGame, effort: Effort, budget: Budget) -> None:
        self._effort, self._budget, self._control = effort, budget, budget.control
        self._net, self._most_cards = NETS[masked.net], masked.most_cards
        self._surveys = new_survey()
        self._surveys["setting"] = masked.setting
        self._survey = survey = self._surveys[0]
        self._nodes, self._ends_at = survey["nodes"], survey["ends"]
        self._worths = self._nodes["worth"]
        self._talon = survey["setting"]["talon"].tolist()
        # All that a value depends on but its view and the talon's order.
        self._fixed = (masked.net, masked.key[1][:_TALON_AT])

    def choose(self, view: View) -> Pick:
        """The best leg from a view that follows from the game, and what the view is worth."""
        rounds = self._effort.rounds[:1] if view.unseen else self._effort.rounds
        if is_pending(view):
            if rounds:
                return Pick(None, self._recalled(view, 0))
            return Pick(None, self._weigh(view, NO_SURVEY)[0])
        value, best = self._weigh(view, self._effort.first)
        first = int(self._nodes["first"][best])
        # Later surveys overwrite the nodes. The first legs come right after the root.
        firsts = self._nodes[: min(self._survey["node_count"], 1 + MAX_LEGS)].copy()
        if not first and most_home(self._survey["setting"], view) != view.home:
            return Pick(None, value)
        if not first:  # Nothing is to be gained, it seems, but a hint must offer what there is.
            first = next((end.first for end in self._ends(1, 0)), min(1, len(firsts) - 1))
        elif rounds and (self._nodes["heads"][best] & TURNING or self._nodes["showing"][best]):
            ends = self._ends(4 * rounds[0].rivals, self._margin(rounds[0], value))
            for depth, limits in enumerate(rounds):
                ends = _best_of(ends, limits.rivals, self._margin(limits, value))
                # The first round is made even with no choice, so that chances can be compared.
                is_decided = depth and len({end.first for end in ends}) == 1
                if is_decided or not (further := self._look_past(ends, depth)):
                    break
                ends = sorted(further, key=lambda end: -end.value.worth)
                value, first = ends[0].value, ends[0].first
        return Pick(FairLeg.all_in(firsts[first : first + 1])[0] if first else None, value)

    def choose_among(self, legs: list[FairLeg]) -> Pick:
        """The first of the best of these legs."""
        picks = (Pick(leg, self.choose(leg.after).value) for leg in legs)
        return max(picks, key=lambda pick: pick.value.worth)

    def _margin(self, limits: Round, value: Value) -> float:
        """The net errs the less, the surer it is of the result."""
        spread = 1 if self._most_cards else 2 * math.sqrt(max(value.win * (1 - value.win), 0))
        return limits.margin * max(spread, 0.1)

    def _weigh(self, view: View, breadth: Breadth) -> tuple[Value, int]:
        win, share, worth, best = weigh(self._surveys, self._net, view, *breadth)
        self._control.nodes += int(self._survey["node_count"])
        return Value(worth, win, share), best

    def _ends(self, most: int, margin: float) -> list[_Rival]:
        """The best ends of the last survey, best first."""
        at = self._ends_at[: self._survey["valued"]]
        worths = self._worths[at]
        order = (-worths).argsort(kind="stable")[:most]
        ends = self._nodes.take(at[order[worths[order] >= worths[order[:1]] - margin]]).tolist()
        return [_Rival(Value(*_value_in(end)), View(*_view_in(end)), end[_FIRST]) for end in ends]

    def _look_past(self, ends: list[_Rival], depth: int) -> list[_Rival]:
        """The ends as valued `depth` + 1 cards further on, or none if the control says stop."""
        valued = []
        for _, view, first in ends:
            valued.append(_Rival(self._recalled(view, depth), view, first))
            if self._control.should_stop():
                return []
        return valued

    def _recalled(self, view: View, depth: int) -> Value:
        """The hints on the way to one end all weigh the same rivals.

        Slots are numbered afresh for each question, so the key has the talon as its cards.
        """
        slots, showing = view.slots, view.showing
        cards = [
            card + 64 * (showing >> slot & 1)
            for slot, card in enumerate(self._talon)
            if slots >> slot & 1
        ]
        key = ("value", self._fixed, depth, self._effort.later, view[:5], view.clock, bytes(cards))
        return self._budget.recall(key, partial(self._mean_past, view, depth))

    def _mean_past(self, view: View, depth: int) -> Value:
        if not depth:
            return self._weigh(view, self._effort.later)[0]
        setting = self._survey["setting"]
        cards = outcomes(setting, view)
        values: list[Value] = []
        for card in range(52):
            if cards >> card & 1 and not (values and self._control.should_stop()):
                value, best = self._weigh(show(setting, view, card), self._effort.later)
                if self._nodes["heads"][best] & TURNING:
                    ends = self._ends(_LATER_RIVALS, _LATER_MARGIN)
                    value = max(self._mean_past(end.view, depth - 1) for end in ends)
                values.append(value)
        return Value(*(sum(each) / len(values) for each in zip(*values, strict=True)))


def _best_of(ends: list[_Rival], rivals: int, margin: float) -> list[_Rival]:
    """Of ends that are sorted best first; no first leg takes all the places."""
    kept: list[_Rival] = []
    places: Counter[int] = Counter()
    for end in ends:
        if len(kept) == rivals or end.value.worth < ends[0].value.worth - margin:
            break
        if places[end.first] < (rivals + 1) // 2:
            places[end.first] += 1
            kept.append(end)
    return kept

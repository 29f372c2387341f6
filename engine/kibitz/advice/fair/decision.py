"""The verdict, the chance and the next leg for one view, whichever question asks for them."""

from typing import NamedTuple

from kibitz.advice.answers import UnknownBecause, Verdict
from kibitz.advice.fair.chance import reported_chance
from kibitz.advice.fair.judge import judge
from kibitz.advice.fair.voting import vote
from kibitz.control import Control
from kibitz.search.fair.player import Choice, Effort, Player
from kibitz.search.fair.prover import GLANCE, Prover
from kibitz.search.fair.recent import Recent
from kibitz.search.fair.seen import FairLeg, Seen

_VOTERS = 24


class Decision(NamedTuple):
    """With no `leg`, all that is left is to send up what can go up."""

    verdict: Verdict
    unknown_because: UnknownBecause | None
    win_chance: float
    worth: float
    leg: FairLeg | None


# The hints for the draws on the way to one card all ask about the same view.
_decisions: Recent[Decision] = Recent(1024)


def decide(seen: Seen, time_limit_ms: int, control: Control) -> Decision:
    """It depends on the view alone, and every leg is for good, so hints cannot go round."""
    # The view counts many redeals as no limit, but the chance's curve and the solver do not. It
    # also merges cursors, but the real one says which unseen card a draw shows first.
    cursor = len(seen.game.position.waste) if seen.view.unseen else 0
    key = (seen.key, seen.game.rules, cursor, time_limit_ms, control.memory_mb)
    decision = _decisions.get(key)
    if decision is None:
        # A table that filled for another position must not be given as this one's reason.
        was_full, control.out_of_memory = control.out_of_memory, False
        decision = _decide(seen, time_limit_ms, control)
        control.out_of_memory |= was_full
        if not control.stopped:
            _decisions.put(key, decision)
    return decision


def _decide(seen: Seen, time_limit_ms: int, control: Control) -> Decision:
    # A first choice is in hand before any proof can use up the time.
    leg, win, worth = Player(seen, Effort.within(0), control).choose(seen.view)
    verdict, because, sure_leg = judge(seen, time_limit_ms, control)
    if verdict == "winnable":
        # The proof wanders, so the player's own leg is better if it is as sure.
        if not (leg and Prover(seen, control).is_sure_win(GLANCE, leg.after)):
            leg = sure_leg
        return Decision(verdict, None, 1.0, 2.0, leg)
    if (verdict == "unknown" or seen.most_cards) and not control.should_stop():
        leg, win, worth = _think(seen, leg, time_limit_ms, control)
    if seen.most_cards and leg:
        more = seen.view.home.bit_count() + 1
        if Prover(seen, control).might_get_home(more, 10 * GLANCE) is False:
            leg = None
    chance = reported_chance(win, seen.game.rules) if verdict == "unknown" else 0.0
    return Decision(verdict, because, chance, worth, leg)


def _think(seen: Seen, first: FairLeg | None, time_limit_ms: int, control: Control) -> Choice:
    # The net cannot use face-down cards that it is told. If they are most, the solver does better.
    if first and not seen.most_cards and seen.known_down.bit_count() > len(seen.hidden):
        legs = sorted(seen.legs(), key=lambda leg: leg != first)
        choice = vote(seen, legs, _VOTERS, 2 * time_limit_ms + GLANCE // 10, control)
        if choice.win:
            return choice
    return Player(seen, Effort.within(time_limit_ms), control).choose(seen.view)

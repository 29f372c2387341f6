"""The verdict, the chance and the next leg for one view, whichever question asks for them."""

from typing import NamedTuple

from kibitz.engines.budget import Budget
from kibitz.engines.klondike.fair.chance import Estimate, by_draw, cards_home, traits_of, win_chance
from kibitz.engines.klondike.fair.masked_game import FairLeg, MaskedGame
from kibitz.engines.klondike.fair.player import Effort, Pick, Player, Value
from kibitz.engines.klondike.fair.proof import Proof, is_plainly_lost, prove
from kibitz.engines.klondike.fair.prover import GLANCE, Prover
from kibitz.engines.klondike.fair.view import TURNING
from kibitz.engines.klondike.fair.voting import vote
from kibitz.engines.protocol import Outlook

_VOTERS = 24
_VOTED = ("voted",)
_QUICK = Effort.within(0)
_SURE_WIN = Outlook(True, win_chance=1.0, cards_home=52.0, worth=2.0)
_HOPEFUL = 0.05  # A short search all but never proves the loss of a game that the net rates higher.


class Handicap(NamedTuple):
    """How the real player falls short of the one that a view supposes.

    One who `forgets` the stock's order never draws past a leg: with the waste as its only memory,
    it would decline that leg in every pass. If it `may_remember` after all, it follows a proof.
    `restrictions` name the house rules that take choices away. No win is proved under those.
    """

    forgets: bool = False
    may_remember: bool = True
    restrictions: tuple[str, ...] = ()


class Decision(NamedTuple):
    """What is known of a view, and what to play. With no `leg`, cards can only be sent up."""

    outlook: Outlook
    leg: FairLeg | None
    estimate: Estimate | None = None
    """What the outlook was made from. A sure win needs none."""


def decide(masked: MaskedGame, handicap: Handicap, budget: Budget) -> Decision:
    """Judge the game and choose its next leg.

    The leg depends on the view alone and cannot be undone, so hints cannot go round. It is
    remembered, as the hints for the draws on the way to one card all ask about the same view.
    """
    # The view counts many redeals as no limit, but the solver does not. It also merges cursors,
    # but the real one says which card is at hand, and which unseen card a draw shows first.
    cursor = len(masked.game.position.waste) if masked.view.unseen or handicap.forgets else 0
    redeals = masked.game.rules.redeals_left
    key = ("decision", masked.key, handicap, redeals, cursor, budget.time_limit_ms)
    return budget.recall(key, lambda: _Decider(masked, handicap, budget).decide())


class _Decider:
    def __init__(self, masked: MaskedGame, handicap: Handicap, budget: Budget) -> None:
        self._masked, self._handicap, self._budget = masked, handicap, budget
        self._control = budget.control
        # The net cannot use face-down cards that it is told. If they are most, a solver can.
        self._is_told = masked.known_down.bit_count() > len(masked.hidden)
        # Of two hidden cards, the first to be seen names the other, so the solver's word is exact.
        self._is_guess = len(masked.hidden) == 2 and handicap == Handicap()
        self._only = self._legs_when_forgetting() if handicap.forgets else []

    def _legs_when_forgetting(self) -> list[FairLeg]:
        """Those that turn a card, any at hand, or a look. With none, the talon is all in sight."""
        masked = self._masked
        if masked.is_pending:
            return []
        legs = masked.legs_at_hand()
        return [leg for leg in legs if leg.after.heads & TURNING] or legs or masked.look()

    def decide(self) -> Decision:
        masked, budget = self._masked, self._budget
        proof = Proof(None) if self._handicap.restrictions else prove(masked, budget)
        if proof.can_win:
            return Decision(_SURE_WIN, self._sure_leg(proof.leg))
        can_win, is_settled = proof.can_win, proof.can_win is False and not masked.most_cards
        (leg, value), manner = self._think(_QUICK if is_settled else None)
        if can_win is None and (value.win < _HOPEFUL or masked.known_down):
            can_win = False if is_plainly_lost(masked, budget) else None
        if masked.most_cards and leg:
            more = masked.view.home.bit_count() + 1
            can_get_more = Prover(masked, self._control).might_get_home(more, 10 * GLANCE)
            leg = None if can_get_more is False else leg
        view, traits = masked.view, (*traits_of(masked), *manner)
        if manner == _VOTED:  # A vote has no net's errors. It errs by the cards that are not told.
            view, traits = view._replace(freed=view.freed | masked.known_down), manner
        estimate = Estimate(value.win, value.share, view, traits + self._handicap.restrictions)
        chance = win_chance(estimate) if can_win is None else 0.0
        if chance and self._is_guess and not (proof.ran_out or masked.most_cards):
            chance = 0.5  # Neither lost nor surely won: one of the two ways wins.
        cards, ran_out = cards_home(estimate, chance), proof.ran_out and can_win is None
        return Decision(Outlook(can_win, chance, cards, value.worth, ran_out), leg, estimate)

    def _sure_leg(self, proved: FairLeg | None) -> FairLeg | None:
        """The proof wanders, so the player's own leg is better if it is as sure."""
        own, prover = self._pick(_QUICK).leg, Prover(self._masked, self._control)
        for leg in dict.fromkeys([own, *self._only]):
            if leg and prover.is_sure_win(GLANCE, leg.after):
                return leg
        return own if self._only and not self._handicap.may_remember else proved

    def _think(self, effort: Effort | None) -> tuple[Pick, tuple[str, ...]]:
        """The pick, with the effort that the budget buys if none is given, and its traits."""
        masked, control = self._masked, self._control
        if (self._is_told or self._is_guess) and not (effort or masked.most_cards):
            return self._voted(), _VOTED
        if self._handicap.forgets:
            # The net supposes a memory, so looking further with it would gain little.
            traits = by_draw(f"forgets, {masked.net}", masked.game.rules)
            return self._pick(_QUICK), ("forgets", *traits)
        effort = effort or Effort.within(self._budget.time_limit_ms)
        pick = self._pick(effort)
        # A pick that the clock cut short may not have looked past a card.
        return pick, ("quick",) * (effort == _QUICK or control.stopped)

    def _pick(self, effort: Effort) -> Pick:
        player = Player(self._masked, effort, self._budget)
        return player.choose_among(self._only) if self._only else player.choose(self._masked.view)

    def _voted(self) -> Pick:
        masked, first = self._masked, self._pick(_QUICK).leg
        legs = [first]
        if first and not self._control.should_stop():
            legs += (leg for leg in self._only or masked.legs() if leg != first)
        nodes = 2 * self._budget.time_limit_ms + GLANCE // 10
        leg, win = vote(masked, legs, _VOTERS, nodes, self._control)
        home = masked.view.home.bit_count() / 52
        return Pick(leg, Value(win, win, home + (1 - home) * win))

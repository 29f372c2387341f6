"""A game with hidden cards as the fair player sees it, and the real moves for what it chooses."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import permutations, repeat
from struct import Struct
from typing import NamedTuple

import numpy as np

from kibitz.cards import DECK, KING, UNKNOWN, Card, rank_of, suit_of
from kibitz.engines.klondike.bits import ALL, BIT_OF, SUIT_CARDS
from kibitz.engines.klondike.fair.landing import nearest_landing
from kibitz.engines.klondike.fair.movegen import LOOK, add_look, find_legs, new_legs
from kibitz.engines.klondike.fair.net import NetName, net_name
from kibitz.engines.klondike.fair.view import (
    HIDDEN,
    NO_HEAD,
    SETTING,
    TURNING,
    View,
    hidden_cards,
    home_of_family,
    most_home,
    with_head,
)
from kibitz.engines.klondike.replay import Leg, expand
from kibitz.engines.klondike.state import Records
from kibitz.engines.klondike.talon import TALON_SIZE, UNLIMITED, cursor_of, new_clock, redeals_of
from kibitz.errors import HiddenCardsError
from kibitz.game import Game
from kibitz.hidden import emptied, filled
from kibitz.moves import DRAW, REDEAL, Move

_NUMBER_OF = {**BIT_OF, UNKNOWN: HIDDEN}
_SET_OF = {card: 1 << bit for card, bit in BIT_OF.items()} | {UNKNOWN: 0}
_HOME_WITH = {top: SUIT_CARDS[suit_of(top)] & ((2 << BIT_OF[top]) - 1) for top in DECK}
_KINGS = frozenset(card for card in DECK if rank_of(card) == KING)
_VIEW = len(View._fields)
_SLOTS, _SCRATCH = SETTING["slot_of"].itemsize, SETTING["seatings"].itemsize
# SETTING's fields in their order. Filling a record field by field takes several times as long.
_pack_setting = Struct(f"{(SETTING.itemsize - _SLOTS - _SCRATCH) // 8}q{_SLOTS}s{_SCRATCH}x").pack


class FairLeg(NamedTuple):
    """A leg: the card that moves or LOOK, the cards home as it lands, and the view after it."""

    card: int
    landing: int
    after: View

    @staticmethod
    def all_in(records: Records) -> list["FairLeg"]:
        """The legs in records that start with LEG_FIELDS."""
        rows = records.tolist()
        return [FairLeg(row[_VIEW], row[_VIEW + 1], View(*row[:_VIEW])) for row in rows]


class MaskedGame:
    """A game with XX cards as a `view` and its `setting`.

    An XX may lie face up or on top of the waste: it is then about to be seen. `sees_all_drawn`
    says that a draw shows every card it turns. For `most_waste`, see SETTING.
    """

    def __init__(
        self, game: Game, *, sees_all_drawn: bool, most_cards: bool = False, most_waste: int = 0
    ) -> None:
        self.game, self.sees_all_drawn, self.most_cards = game, sees_all_drawn, most_cards
        self._most_waste = most_waste
        position, rules = game
        self.home = sum(map(_HOME_WITH.__getitem__, position.foundations))

        freed, heads, columns, known_down, down = self.home, 0, 0, 0, []
        for index, (under, up) in enumerate(position.tableau):
            has_head = up and (under or up[0] not in _KINGS)
            head = _NUMBER_OF[up[0]] if has_head else NO_HEAD
            heads |= 1 << head if has_head else 0
            freed |= _set_of(up[1:] if has_head else up)
            known_down |= _set_of(under)
            columns = with_head(columns, index, head, len(under))
            down += _numbers(under, 6)
        self.known_down = known_down

        talon = position.waste + position.stock[::-1]
        unseen = showing = 0
        if UNKNOWN in talon:
            unseen = sum(1 << slot for slot, card in enumerate(talon) if card == UNKNOWN)
        if UNKNOWN in position.waste[-1:]:
            in_waste = (1 << len(position.waste)) - 1
            showing = unseen & (in_waste if sees_all_drawn else in_waste ^ in_waste >> 1)

        choices = (rules.draw, rules.foundation_to_tableau, most_cards, sees_all_drawn, most_waste)
        numbers, slot_of = _numbers(talon, TALON_SIZE), bytearray(_SLOTS)
        for slot, number in enumerate(numbers):
            slot_of[number] = slot
        fixed = _pack_setting(*choices, known_down, *down, *numbers, slot_of)
        self.setting = np.frombuffer(bytearray(fixed), SETTING)
        home = home_of_family(self.setting[0], self.home, freed, heads)
        slots, clock = (1 << len(talon)) - 1, _clock(game, len(talon), unseen.bit_count())
        self.view = View(home, freed, heads, _set_of(talon), columns, slots, unseen, showing, clock)
        self.is_pending = bool(heads & TURNING or showing)
        self.key = (self.view, fixed)
        """Equal for games that differ only by moves that can be undone."""

    @property
    def net(self) -> NetName:
        """The net that judges this game."""
        return net_name(self.view, self.game.rules.draw)

    @cached_property
    def hidden(self) -> list[Card]:
        """The cards that the XXs stand for, in the order of a new deck."""
        cards = hidden_cards(self.view) & ~self.known_down
        return [card for card in DECK if cards & _SET_OF[card]]

    @cached_property
    def stand_in(self) -> Game:
        """One completion, for what does not depend on how the hidden cards lie."""
        return filled(self.game, self.hidden)

    def after(self, move: Move) -> "MaskedGame":
        """The game after a legal move, even one that is about to show a hidden card."""
        return self.like(emptied(self.stand_in.play(move), self.hidden))

    def sights_after(self, leg: FairLeg) -> Iterator["MaskedGame"]:
        """All that the player can see after the leg's moves. It tries every order of the cards."""
        *earlier, last = self.moves(leg)
        before = self.game.play_line(earlier)
        if after := played(before, last):
            yield self.like(after)
            return
        sights = set()
        for order in permutations(self.hidden):
            game = filled(before, order).play(last)
            waste = game.position.waste
            shown = {*(waste if self.sees_all_drawn else waste[-1:])}
            shown.update(*(up for _, up in game.position.tableau))
            if (sight := emptied(game, set(self.hidden) - shown)) not in sights:
                sights.add(sight)
                yield self.like(sight)

    def like(self, game: Game) -> "MaskedGame":
        """Another game, as the same player sees it."""
        return MaskedGame(
            game,
            sees_all_drawn=self.sees_all_drawn,
            most_cards=self.most_cards,
            most_waste=self._most_waste,
        )

    def legs(self) -> list[FairLeg]:
        """Every leg: those that turn a card first, then those with most cards home."""
        return self._legs_from(self.view)

    def legs_at_hand(self) -> list[FairLeg]:
        """As `legs`, for those that need no draw."""
        waste, redeals = self.game.position.waste, redeals_of(self.view.clock)
        out_of_hand = self.view.talon & ~_set_of(waste[-1:]) | 1 << LOOK
        # With no redeal, a safe card that is out of hand does not take the place of all other legs.
        legs = self._legs_from(self.view._replace(clock=new_clock(0, len(waste))))
        return [
            FairLeg(card, landing, after._replace(clock=new_clock(redeals, cursor_of(after.clock))))
            for card, landing, after in legs
            if not 1 << card & out_of_hand
        ]

    def look(self) -> list[FairLeg]:
        """The leg that draws to the nearest unseen card, if any comes up."""
        room = new_legs()
        return FairLeg.all_in(room[: add_look(self.setting[0], self.view, room, 0)])

    def _legs_from(self, view: View) -> list[FairLeg]:
        room = new_legs()
        legs = FairLeg.all_in(room[: find_legs(self.setting[0], view, ALL, room)])
        return sorted(
            legs, key=lambda leg: (not leg.after.heads & TURNING, -leg.landing.bit_count())
        )

    def moves(self, leg: FairLeg | None) -> list[Move]:
        """The leg's real moves, as far as the first that shows a hidden card.

        With no leg, they send up all that can go up as things are.
        """
        view = self.view
        if not leg:
            return expand(self.stand_in, [], most_home(self.setting[0], view), view.freed)
        line: Iterable[Move | None] = repeat(None)  # A draw or a redeal, whichever is legal.
        if leg.card != LOOK:
            landing = leg.landing
            if self.game.rules.foundation_to_tableau:
                landing = nearest_landing(view, 1 << leg.card, landing, self.home)
            line = expand(self.stand_in, [Leg(leg.card, landing, view.freed)], landing, view.freed)
            if not view.unseen:
                return line
        moves, game = [], self.game
        for move in line:
            moves.append(move or (DRAW if game.position.stock else REDEAL))
            if not (after := played(game, moves[-1])):
                break
            game = after
        return moves


def played(game: Game, move: Move) -> Game | None:
    """The game after a legal move, or None if that shows a hidden card."""
    try:
        return game.play(move)
    except HiddenCardsError:
        return None


def _numbers(cards: tuple[Card, ...], length: int) -> list[int]:
    return [*map(_NUMBER_OF.__getitem__, cards), *[HIDDEN] * (length - len(cards))]


def _set_of(cards: Iterable[Card]) -> int:
    return sum(map(_SET_OF.__getitem__, cards))


def _clock(game: Game, size: int, unseen: int) -> int:
    redeals, cursor = game.rules.redeals_left, len(game.position.waste)
    # A pass is of use only if a card is played or seen in it.
    if redeals is not None and redeals < size + unseen:
        return new_clock(min(redeals, UNLIMITED - 1), cursor)
    return new_clock(UNLIMITED, cursor if cursor % game.rules.draw and cursor < size else 0)

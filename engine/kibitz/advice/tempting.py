"""Moves that the usual advice says to make at once, and why a hint may decline one."""

from typing import Any, NamedTuple

from kibitz.advice.explanations import PassedOver
from kibitz.cards import rank_of
from kibitz.game import Game
from kibitz.moves import FOUNDATION, Move
from kibitz.texts import later, name, paragraph, say, say_count

_OBJECTIONS = {
    "can_wait": later("That can wait: a safe card goes up first, at no cost."),
    "loses_game": later("After that the game cannot be won."),
    "no_win_found": later("No sure win was found after that, and the hinted move has one."),
    "fewer_cards_home": later("After that fewer cards can get home."),
    "fewer_cards_found": later("No line was found that gets as many cards home after that."),
    "fewer_cards_expected": later("After that fewer cards are likely to get home."),
    "lowers_chance": later("That lowers the chance of winning from {best}% to {chance}%."),
    "lowers_chance_slightly": later("That lowers the chance of winning, by less than a point."),
}


class Declined(NamedTuple):
    """A tempting move that a hint does not make, with the code and params of the reason."""

    move: Move
    code: str
    params: dict[str, Any] | None = None


def tempting_moves(game: Game) -> list[Move]:
    """The legal moves that send up an ace or a two, then those that turn a card, deepest first."""
    position, rules = game
    columns = sorted(position.tableau, key=lambda column: -len(column.down))
    tops = [pile[-1] for pile in (*(up for _, up in columns), position.waste) if pile]
    going_up = [card for card in tops if rank_of(card) <= 2 and position.can_go_up(card)]
    moves = [Move("move", card, FOUNDATION) for card in going_up]
    for head, *riders in (up for down, up in columns if down):
        if not riders and head not in going_up and position.can_go_up(head):
            moves.append(Move("move", head, FOUNDATION))
        for to, (_, up) in enumerate(position.tableau):
            if rules.fits(head, up[-1]) if up else rules.enters_empty_column(head):
                moves.append(Move("move", head, to))
    return moves


def passed_over(game: Game, declined: Declined) -> PassedOver:
    """The declined move and the reason, in words."""
    move, code, params = declined.move, declined.code, declined.params or {}
    if code == "costs_moves":
        objection = say_count(
            "The shortest win found after that is {count} move longer.",
            "The shortest win found after that is {count} moves longer.",
            params["moves"],
        )
    elif code == "lowers_chance":
        best, chance = (_percent(params[each]) for each in ("best_win_chance", "win_chance"))
        message = _OBJECTIONS[code if chance < best else "lowers_chance_slightly"]
        objection = say(message, best=best, chance=chance)
    else:
        objection = say(_OBJECTIONS[code])
    return PassedOver(code, params, paragraph(_temptation(game, move), objection), str(move))


def _percent(chance: float) -> int:
    """Only a proof shows as 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def _temptation(game: Game, move: Move) -> str:
    card = name(move.card)
    if move.to == FOUNDATION:
        return say("{card} could go up now.", card=card)
    if up := game.position.tableau[move.to].up:
        return say("{card} could go onto {seat} and turn a card.", card=card, seat=name(up[-1]))
    return say("{card} could take column {column} and turn a card.", card=card, column=move.to + 1)

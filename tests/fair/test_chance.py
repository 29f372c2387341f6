"""`win_chance` and the cards expected home, and the tools that fit and check them."""

import numpy as np
import pytest

import kibitz
from bench.fair_chance import calibration, row_of, setup_of
from kibitz import Control, Game, Rules
from kibitz.advice.api import MEMORY
from kibitz.engines import engine_for
from kibitz.engines.budget import Budget
from kibitz.engines.klondike.fair.chance import Estimate, traits_of, win_chance
from kibitz.engines.klondike.fair.fair_player import masked_game
from kibitz.hidden import emptied, filled, masked
from kibitz.moves import DRAW, Move
from training.fit_chance import SPREADS, fit, rows_of
from training.games import Record, Said, play
from training.luck import luck_of


def player_of(game, peek="all", goal="win"):
    return engine_for(game).fair_player(game, peek, goal, Budget(2000, Control(), MEMORY))


@pytest.mark.parametrize("peek", ["stock", "first_pass"])
def test_the_reported_chance_keeps_the_order_and_never_claims_a_proof(peek):
    for rules in (Rules(draw, left) for draw in range(1, 8) for left in (None, 0, 2, 5, 9)):
        game = masked_game(masked(Game.start("pysol:100016", rules), peek), peek, "win")
        chances = [win_chance(Estimate(n / 20, 0, game.view, traits_of(game))) for n in range(21)]
        assert chances == sorted(chances)
        assert 0 < chances[0] < 0.01
        assert 0.99 < chances[-1] < 1


@pytest.mark.parametrize("rules", [Rules(3), Rules(3, auto_draw=True)], ids=str)
@pytest.mark.parametrize("hidden", [1, 3])
def test_with_no_time_a_game_that_is_surely_won_is_not_called_hopeless(rules, hidden):
    game = Game.start("kibitz:11", rules)
    game = emptied(game, game.position.tableau[6].down[:hidden])
    MEMORY.clear()
    control = Control()
    control.cancel()
    assert kibitz.ask(kibitz.Question.of("verdict", *game), control).win_chance > 0.4


def test_a_guess_between_two_cards_is_an_even_chance():
    """The Jack is covered by the next draw: only the King can be moved off it."""
    game = Game.start("-/-/-/-/-/-/- XXXX JH KCKDTHKS", Rules(1, 0, False))
    assert player_of(game, "first_pass").outlook_after(DRAW).win_chance == 0.5


@pytest.mark.parametrize(
    "rules", [Rules(1, 0), Rules(3, 2), Rules(3, 2, auto_home="safe")], ids=str
)
def test_the_cards_expected_home_agree_with_the_chance(rules):
    for number in range(1, 6):
        game = masked(Game.start(f"kibitz:{number}", rules), "first_pass")
        outlook, home = (
            player_of(game, "first_pass", "most_cards").outlook(),
            game.position.cards_home,
        )
        assert home + (52 - home) * outlook.win_chance <= outlook.cards_home < 40


def test_the_luck_of_a_card_is_zero_on_average():
    seen = masked_game(masked(Game.start("pysol:100016", Rules(3)), "stock"), "stock", "win")
    cards = seen.hidden
    deals = [filled(seen.game, cards[turn:] + cards[:turn]) for turn in range(len(cards))]
    lucks = [luck_of(deal, [Move.parse("AS>F")], "stock", "win")[0] for deal in deals]
    assert np.std(lucks) > 0.01
    assert np.mean(lucks) == pytest.approx(0, abs=1e-6)


def test_the_fit_finds_each_traits_curve():
    generator = np.random.default_rng(1)
    truth = {trait: generator.normal(size=len(SPREADS)) * SPREADS for trait in ("all", "some")}
    games = []
    for number, terms in enumerate(3 * generator.normal(size=(4000, len(SPREADS)))):
        traits = ("all", "some")[: 1 + number % 2]
        log_odds = terms[0] + sum(truth[trait] @ terms for trait in traits)
        games.append([(traits, terms, 1 / (1 + np.exp(-log_odds)), 1)])
    fitted = fit(games)
    for trait, weights in truth.items():
        assert fitted[trait] == pytest.approx(weights, abs=0.02)


def test_the_fit_plays_games_of_many_kinds():
    wins, cards = zip(*map(rows_of, range(8)), strict=True)
    assert len({rows[0][0] for rows in wins if rows}) > 4
    assert set(fit(cards)) > {"all", "most cards"}


def test_the_benchmark_sees_a_chance_that_is_too_high():
    said = [Said(0.75, 0, None, 1, np.zeros(2))]
    games = [Record(None, said, 52 * (number % 2), np.zeros(2)) for number in range(100)]
    briers, (error, _), bands = calibration(games)
    assert (briers, error) == (pytest.approx((0.3125, 0.25)), pytest.approx(0.25))
    assert bands == [pytest.approx((0.75, 0.5, 0.098))]


def test_the_benchmark_makes_a_row_from_whole_games():
    setup = setup_of("preset=vegas,draw=3,peek=none,goal=most_cards,time_limit_ms=10")
    assert setup[:4] == (Rules(3, 2), "first_pass", "most_cards", 10)
    games = [play(f"tests/{number}", setup) for number in range(3)]
    row = row_of("vegas", games, setup, "tests")
    assert float(row[5]) == pytest.approx(
        np.mean([100 * g.said[0].chance for g in games]), abs=0.05
    )

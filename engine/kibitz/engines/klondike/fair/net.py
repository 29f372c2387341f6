"""The value nets: from the facts of a view to its chance of winning and its share of cards home.

Each card has a *profile* of 32 numbers, at first the sum of its facts' rows. A *wave* goes through
the cards in some order and adds to each profile what follows from its neighbours' profiles. So news
travels as it does in the game: a King's seat is news to the Queen, and then to the Jack. The sum of
all the profiles gives the values.
"""

import math
from pathlib import Path
from typing import Literal

import numpy as np

from kibitz.compiled import compiled, inlined
from kibitz.engines.klondike.fair.features import (
    CARD_FACTS,
    CARD_ROWS,
    FACTS,
    FILLER,
    GAME_FACTS,
    GAME_ROWS,
    GROUP,
    NEIGHBOURS,
    NOBODY,
    NODES,
)
from kibitz.engines.klondike.fair.view import View
from kibitz.engines.klondike.state import Record, Records
from kibitz.engines.klondike.talon import is_free, is_unlimited
from kibitz.vectors import (
    LANES,
    Row,
    Vector,
    aligned_empty,
    larger,
    multiply_add,
    read,
    smaller,
    spread,
    write,
)

NetName = Literal["free", "endless", "limited"]
WAVES = 6
MIX_OF = np.array([0, 1, 2, 2, 3, 3, 4, 5, 6, 7])
"""By neighbour, its row of a wave's mix. The two parents share one, and so do the children."""
PASSED, EVERYONE, MIXES = 8, 9, 10
"""The rows for what the wave has added so far, and for the sum of all profiles before it."""
PASSED_SCALE, EVERYONE_SCALE, POOL_SCALE = 1 / 8, 1 / 32, 1 / 8
LEAK = 0.15  # The slope below zero. With none, noisy lessons switch most lanes off for good.
MOST_CHANGE = 64.0  # Changes feed each other, and with no limit they can grow until they overflow.

NET = np.dtype(
    [
        ("matrices", np.float32, (WAVES + 1, LANES, LANES)),  # The last is for the sum of profiles.
        ("mixes", np.float32, (WAVES, MIXES, LANES)),
        ("biases", np.float32, (WAVES, LANES)),
        ("of_cards", np.float32, (CARD_ROWS, LANES)),
        ("of_game", np.float32, (GAME_ROWS, 2, LANES)),  # For each card's profile, and for the sum.
        ("outputs", np.float32, (2, LANES)),
        ("output_biases", np.float32, 2),
        ("hunch_of_cards", np.float32, CARD_ROWS),
        ("hunch_of_game", np.float32, GAME_ROWS),
        ("orders", np.int32, WAVES),  # Of each wave. All else is learned.
    ]
)
_STEPS = WAVES * 52
THOUGHT = np.dtype(
    [
        ("profiles", np.float32, (NODES, LANES)),
        ("pooled", np.float32, LANES),
        ("summary", np.float32, LANES),
        ("everyone", np.float32, (WAVES, LANES)),
        # For each card that a wave updates: what it heard from its neighbours, and its change.
        ("heard", np.float32, (_STEPS, LANES)),
        ("changes", np.float32, (_STEPS, LANES)),
        ("facts", FACTS),
    ]
)


def new_net() -> Records:
    """All zeros."""
    net = aligned_empty(NET)
    net.view(np.uint8)[:] = 0
    return net


def net_name(view: View, draw: int) -> NetName:
    """Which net judges this view."""
    if is_free(view.clock, draw):
        return "free"
    return "endless" if is_unlimited(view.clock) else "limited"


def weights_file(name: NetName) -> Path:
    """Where the shipped weights of a net are."""
    return Path(__file__).with_name(f"{name}.npz")


def load_net(path: Path) -> Records:
    """The net that `save_net` wrote."""
    net = new_net()
    with np.load(path) as saved:
        for name in NET.names or ():
            net[name][0] = saved[name]
    return net


def save_net(net: Records, path: Path) -> None:
    """Write the weights."""
    layers = {name: net[name][0] for name in NET.names or ()}
    np.savez_compressed(path, allow_pickle=False, **layers)


@compiled
def hunch(net: Record, facts: Record) -> float:
    """A rough score, for a tenth of the cost of `think`. It only ranks the ends of one survey."""
    score = 0.0
    for at in range(GAME_FACTS):
        score += net.hunch_of_game[facts.of_game[at]]
    for card in range(facts.first, 52):
        rows, weights = facts.of_cards[card], net.hunch_of_cards
        score += (weights[rows[0]] + weights[rows[1]]) + (weights[rows[2]] + weights[rows[3]])
    return score


@inlined
def times_matrix(rows: Row, at: int, matrix: Row) -> tuple[Vector, Vector, Vector, Vector]:
    """The products of a group of rows with a matrix. Together they read each weight once."""
    a = b = c = d = spread(0)
    for lane in range(LANES):
        weights = read(matrix[lane])
        a = multiply_add(spread(rows[at, lane]), weights, a)
        b = multiply_add(spread(rows[at + 1, lane]), weights, b)
        c = multiply_add(spread(rows[at + 2, lane]), weights, c)
        d = multiply_add(spread(rows[at + 3, lane]), weights, d)
    return a, b, c, d


@inlined
def _bent(total: Vector) -> Vector:
    return larger(total, total * spread(LEAK))


@inlined
def _start(net: Record, thought: Record) -> Vector:
    """Give each card its first profile, and return the sum of them."""
    facts, profiles = thought.facts, thought.profiles
    game = everyone = spread(0)
    for at in range(GAME_FACTS):
        game = game + read(net.of_game[facts.of_game[at], 0])
    for card in range(max(facts.first - GROUP, 0), facts.first):
        write(profiles[card], spread(0))
    write(profiles[NOBODY], spread(0))
    write(profiles[FILLER], spread(0))
    for card in range(facts.first, 52):
        profile = game
        for at in range(CARD_FACTS):
            profile = profile + read(net.of_cards[facts.of_cards[card, at]])
        write(profiles[card], profile)
        everyone = everyone + profile
    return everyone


@inlined
def _listen(thought: Record, mix: Row, card: int, common: Vector) -> Vector:
    for at in range(NEIGHBOURS):
        neighbour = thought.facts.neighbours[card * NEIGHBOURS + at]
        common = multiply_add(read(mix[MIX_OF[at]]), read(thought.profiles[neighbour]), common)
    return common


@inlined
def _change(thought: Record, card: int, step: int, total: Vector) -> Vector:
    change = larger(smaller(_bent(total), spread(MOST_CHANGE)), spread(-MOST_CHANGE))
    write(thought.changes[step], change)
    write(thought.profiles[card], read(thought.profiles[card]) + change)
    return change


@inlined
def _wave(net: Record, thought: Record, wave: int, everyone: Vector, stride: int) -> Vector:
    """Update the cards of one wave, and return the sum of the changes."""
    order, mix, passed = net.orders[wave], net.mixes[wave], spread(0)
    cards = thought.facts.orders[order]
    write(thought.everyone[wave], everyone * spread(EVERYONE_SCALE))
    for at in range(0, thought.facts.lengths[order], GROUP):
        step = stride * (52 * wave + at)
        common = read(mix[EVERYONE]) * read(thought.everyone[wave])
        common = multiply_add(read(mix[PASSED]), passed * spread(PASSED_SCALE), common)
        for member in range(GROUP):
            write(thought.heard[step + member], _listen(thought, mix, cards[at + member], common))
        totals = times_matrix(thought.heard[:], step, net.matrices[wave])
        for member in range(GROUP):
            total = totals[member] + read(net.biases[wave])
            passed = passed + _change(thought, cards[at + member], step + member, total)
    return passed


@inlined
def _sum_up(net: Record, thought: Record) -> None:
    pooled = summary = spread(0)
    for card in range(thought.facts.first, 52):
        profile = read(thought.profiles[card])
        pooled = pooled + larger(profile, spread(0))
    write(thought.pooled[:], pooled * spread(POOL_SCALE))
    for at in range(GAME_FACTS):
        summary = summary + read(net.of_game[thought.facts.of_game[at], 1])
    for lane in range(LANES):
        weights = read(net.matrices[WAVES, lane])
        summary = multiply_add(spread(thought.pooled[lane]), weights, summary)
    write(thought.summary[:], _bent(summary))


@inlined
def _output(net: Record, thought: Record, index: int) -> float:
    total = net.output_biases[index]
    for lane in range(LANES):
        total += net.outputs[index, lane] * thought.summary[lane]
    return 1 / (1 + math.exp(-total))


@compiled
def think(net: Record, thought: Record, keeps_steps: bool) -> tuple[float, float]:
    """The chance of winning and the share of the deck that gets home, for `thought.facts`.

    Learning needs every step kept. Play is faster if each group writes over the last.
    """
    everyone = _start(net, thought)
    for wave in range(WAVES):
        everyone = everyone + _wave(net, thought, wave, everyone, int(keeps_steps))
    _sum_up(net, thought)
    # Cards that are home stay there, so the net only has to judge the rest.
    home = thought.facts.home
    return _output(net, thought, 0), (home + (52 - home) * _output(net, thought, 1)) / 52

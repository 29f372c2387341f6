"""Back-propagation: how each weight of a net moved one thought's outputs.

Each function here undoes its namesake in `kibitz.engines.klondike.fair.net`, last step first.
"""

import numpy as np

from kibitz.compiled import compiled, inlined
from kibitz.engines.klondike.fair.features import CARD_FACTS, GAME_FACTS, GROUP, NEIGHBOURS, NODES
from kibitz.engines.klondike.fair.net import (
    EVERYONE,
    EVERYONE_SCALE,
    LEAK,
    MIX_OF,
    MOST_CHANGE,
    PASSED,
    PASSED_SCALE,
    POOL_SCALE,
    WAVES,
    times_matrix,
)
from kibitz.vectors import LANES, multiply_add, read, spread, where_positive, write

BLAME = np.dtype(
    [
        ("transposed", np.float32, (WAVES + 1, LANES, LANES)),  # The net's matrices.
        # The gradients of the error by each card's profile, and by each step's total before ReLU.
        ("profiles", np.float32, (NODES, LANES)),
        ("totals", np.float32, (52, LANES)),
    ]
)


@inlined
def _add(row, vector):
    write(row, read(row) + vector)


@inlined
def _add_product(row, one, other):
    write(row, multiply_add(one, other, read(row)))


@inlined
def _bent(result, gradient):
    return multiply_add(gradient, spread(LEAK), where_positive(result, gradient) * spread(1 - LEAK))


@inlined
def _sum_up(net, slope, thought, blame, win_error, share_error):
    summary, total, pooled = read(thought.summary[:]), spread(0), spread(0)
    for index, error in enumerate((win_error, share_error)):
        slope.output_biases[index] += error
        _add_product(slope.outputs[index], spread(error), summary)
        total = multiply_add(spread(error), read(net.outputs[index]), total)
    total = _bent(summary, total)
    write(blame.totals[0], total)
    for at in range(GAME_FACTS):
        _add(slope.of_game[thought.facts.of_game[at], 1], total)
    for lane in range(LANES):
        _add_product(slope.matrices[WAVES, lane], spread(thought.pooled[lane]), total)
        weights = read(blame.transposed[WAVES, lane])
        pooled = multiply_add(spread(blame.totals[0, lane]), weights, pooled)
    for card in range(NODES):
        write(blame.profiles[card], spread(0))
    for card in range(thought.facts.first, 52):
        counted = where_positive(read(thought.profiles[card]), pooled)
        write(blame.profiles[card], counted * spread(POOL_SCALE))


@inlined
def _listen(thought, blame, mix, mix_slope, card, heard):
    for at in range(NEIGHBOURS):
        neighbour = thought.facts.neighbours[card * NEIGHBOURS + at]
        _add_product(mix_slope[MIX_OF[at]], heard, read(thought.profiles[neighbour]))
        _add_product(blame.profiles[neighbour], heard, read(mix[MIX_OF[at]]))


@inlined
def _add_to_matrix(matrix, heard, totals, length):
    for lane in range(0, LANES, 4):
        a = b = c = d = spread(0)
        for step in range(length):
            total = read(totals[step])
            a = multiply_add(spread(heard[step, lane]), total, a)
            b = multiply_add(spread(heard[step, lane + 1]), total, b)
            c = multiply_add(spread(heard[step, lane + 2]), total, c)
            d = multiply_add(spread(heard[step, lane + 3]), total, d)
        for at, vector in enumerate((a, b, c, d)):
            _add(matrix[lane + at], vector)


@inlined
def _wave(net, slope, thought, blame, wave, of_everyone):
    """Take the profiles back to before the wave. Returns the gradient by their sum at that time."""
    order, mix, mix_slope = net.orders[wave], net.mixes[wave], slope.mixes[wave]
    cards, length = thought.facts.orders[order], thought.facts.lengths[order]
    changes, passed, of_common = thought.changes[52 * wave :], spread(0), spread(0)
    for step in range(length):
        passed = passed + read(changes[step])
    for at in range(length - GROUP, -1, -GROUP):
        of_sums = of_everyone + of_common * read(mix[PASSED]) * spread(PASSED_SCALE)
        for step in range(at, at + GROUP):
            change, profile = read(changes[step]), thought.profiles[cards[step]]
            total = _bent(change, read(blame.profiles[cards[step]]) + of_sums)
            total = where_positive(spread(MOST_CHANGE**2) - change * change, total)
            write(blame.totals[step], total)
            _add(slope.biases[wave], total)
            write(profile, read(profile) - change)
            passed = passed - change
        heard = times_matrix(blame.totals[:], at, blame.transposed[wave])
        for member in range(GROUP):
            _listen(thought, blame, mix, mix_slope, cards[at + member], heard[member])
        together = heard[0] + heard[1] + heard[2] + heard[3]
        _add_product(mix_slope[PASSED], together, passed * spread(PASSED_SCALE))
        of_common = of_common + together
    _add_product(mix_slope[EVERYONE], of_common, read(thought.everyone[wave]))
    _add_to_matrix(slope.matrices[wave], thought.heard[52 * wave :], blame.totals[:], length)
    return of_everyone + of_common * read(mix[EVERYONE]) * spread(EVERYONE_SCALE)


@inlined
def _start(slope, facts, blame, of_everyone):
    game = spread(0)
    for card in range(facts.first, 52):
        profile = read(blame.profiles[card]) + of_everyone
        game = game + profile
        for at in range(CARD_FACTS):
            _add(slope.of_cards[facts.of_cards[card, at]], profile)
    for at in range(GAME_FACTS):
        _add(slope.of_game[facts.of_game[at], 0], game)


@compiled
def back_propagate(net, slope, thought, blame, win_error, share_error):
    """Add to `slope`, given the error's gradients by the log-odds of the two outputs."""
    _sum_up(net, slope, thought, blame, win_error, share_error)
    of_everyone = spread(0)
    for wave in range(WAVES - 1, -1, -1):
        of_everyone = _wave(net, slope, thought, blame, wave, of_everyone)
    _start(slope, thought.facts, blame, of_everyone)


@compiled
def back_propagate_hunch(slope, facts, error):
    for at in range(GAME_FACTS):
        slope.hunch_of_game[facts.of_game[at]] += error
    for card in range(facts.first, 52):
        for at in range(CARD_FACTS):
            slope.hunch_of_cards[facts.of_cards[card, at]] += error

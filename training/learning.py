"""Gradient descent on two errors, with Muon for the matrices and Adam for the rest.

The *level* is how far the value of the end that was played is from what came of it. The *gaps*
are how far the differences between rival ends are from those found one card on. Only differences
choose moves, and with the same card tried for every rival, most of the luck cancels.
"""

import numba
import numpy as np

from kibitz.engines.klondike.fair.features import describe
from kibitz.engines.klondike.fair.net import NET, THOUGHT, hunch, new_net, think
from kibitz.engines.klondike.fair.view import SETTING, load
from kibitz.vectors import LANES, aligned_empty
from training.gradient import BLAME, back_propagate, back_propagate_hunch
from training.lessons import RIVALS

BATCH = 384
GAP_WEIGHT = 8
TEMPERATURE = 0.02  # An end this far behind another is 1 behind it in its hunch.
DECAY = 0.005
MOMENTUM = 0.95
AVERAGING = 0.01  # How far each step moves the average towards the latest weights.
_SPREADS = {
    "matrices": 0.6 / LANES**0.5,
    "mixes": 0.35,
    "of_cards": 0.17,
    "of_game": 0.04,
    "outputs": 0.05,
}


def random_net(generator):
    net = new_net()
    for layer, spread in _SPREADS.items():
        net[layer] = generator.normal(0, spread, net[layer].shape)
    net["matrices"][0, -1] /= 2
    net["of_game"][0, :, 1] += 0.05  # So that few lanes of the summary start dead.
    return net


def weights_of(net):
    """All that is learned, as one flat array."""
    return net.view(np.float32)[: NET.fields["orders"][1] // 4]


class Learner:
    """The `average` of its recent weights is free of most of their jitter, so that one plays."""

    def __init__(self, net, share_weight):
        self.net, self.average, self.slopes = net, new_net(), new_net()
        self.average[:], self._share_weight = net, share_weight
        self._weights = [weights_of(each) for each in (net, self.average, self.slopes)]
        self._moments = np.zeros_like(self._weights[0]), np.ones_like(self._weights[0])
        self._momentum = np.zeros_like(net["matrices"][0])
        self._thoughts = tuple(aligned_empty(THOUGHT) for _ in range(RIVALS))
        self._blame, self._setting = aligned_empty(BLAME), np.zeros(1, SETTING)

    def add_gradient(self, lessons):
        """Add to `slopes`, and return the win's mean squared errors of level and gap."""
        self._blame["transposed"] = self.net["matrices"].swapaxes(-1, -2)
        room = (self._thoughts, self._blame, self._setting)
        return _add_gradient(self.net, self.slopes, *room, lessons, self._share_weight)

    def learn(self, lessons, rate):
        """One step; it returns the errors before it."""
        errors = self.add_gradient(lessons)
        slopes = self.slopes["matrices"][0]
        self._momentum = MOMENTUM * self._momentum + slopes
        self.net["matrices"][0] -= rate * _evened_out(slopes + MOMENTUM * self._momentum)
        slopes[:] = 0  # Adam leaves them be.
        _descend(*self._weights, *self._moments, rate)
        return errors


def _evened_out(matrices):
    """With each singular value near 1, so that a step goes as far in every direction."""
    matrices = matrices / (np.linalg.norm(matrices, axis=(1, 2), keepdims=True) + 1e-9)
    for _ in range(5):  # Newton-Schulz, with Muon's usual coefficients.
        square = matrices @ matrices.swapaxes(1, 2)
        matrices = 3.4445 * matrices + (2.0315 * square @ square - 4.775 * square) @ matrices
    return matrices


@numba.njit(error_model="numpy")
def _teach_hunch(net, slope, thoughts, worths, odds):
    """The hunch learns which rival the whole net prefers: cross-entropy between two softmaxes."""
    first, sums = hunch(net, thoughts[0][0].facts), (0.0, 0.0)
    for rival, worth in enumerate(worths):
        odds[0, rival] = np.exp(hunch(net, thoughts[rival][0].facts) - first)
        odds[1, rival] = np.exp((worth - worths[0]) / TEMPERATURE)
        sums = sums[0] + odds[0, rival], sums[1] + odds[1, rival]
    for rival in range(len(worths)):
        error = odds[0, rival] / sums[0] - odds[1, rival] / sums[1]
        back_propagate_hunch(slope, thoughts[rival][0].facts, error)


@numba.njit(error_model="numpy")
def _add_gradient(nets, slopes, thoughts, blames, settings, lessons, share_weight):
    net, setting, errors = nets[0], settings[0], np.empty((RIVALS, 2))
    levels, gaps, room = 0.0, 0.0, np.empty((2, RIVALS))
    for lesson in lessons:
        setting.draw, setting.take_back = lesson.draw, lesson.take_back
        setting.most_cards = lesson.most_cards
        for slot in range(24):
            setting.talon[slot] = lesson.talon[slot]
        for rival in range(lesson.size):
            describe(setting, load(lesson.ends[rival]), thoughts[rival][0].facts)
            errors[rival, 0], errors[rival, 1] = think(net, thoughts[rival][0], True)
        _teach_hunch(net, slopes[0], thoughts, errors[: lesson.size, lesson.most_cards], room)
        for output in range(2):
            level, mean = errors[0, output] - lesson.target[output], 0.0
            for rival in range(lesson.size):
                errors[rival, output] -= lesson.ends[rival].trial[output]
                mean += errors[rival, output] / lesson.size
            for rival in range(lesson.size):
                gap = errors[rival, output] - mean
                errors[rival, output] = GAP_WEIGHT * gap + (0 if rival else level)
                gaps += 0 if output else gap**2 / lesson.size
            levels += 0 if output else level**2
        for rival in range(lesson.size):
            win, share = errors[rival, 0], errors[rival, 1] * share_weight
            back_propagate(net, slopes[0], thoughts[rival][0], blames[0], win, share)
    return levels / len(lessons), gaps / len(lessons)


@numba.njit(fastmath=True, error_model="numpy")
def _descend(weights, averages, slopes, means, squares, rate):
    """One step of Adam on flat arrays; it clears `slopes`."""
    f = np.float32
    rate = f(rate)
    for at in range(len(weights)):
        slope = slopes[at]
        slopes[at] = 0
        # The small constants keep the averages of unused rows from going subnormal, which is slow.
        means[at] = f(0.9) * means[at] + f(0.1) * slope + f(1e-20)
        squares[at] = f(0.995) * squares[at] + f(0.005) * slope * slope + f(1e-20)
        # The 0.003 keeps a rare fact from taking a full step on the word of one game.
        step = means[at] / (np.sqrt(squares[at]) + f(0.003))
        weights[at] -= rate * (step + f(DECAY) * weights[at])
        averages[at] += f(AVERAGING) * (weights[at] - averages[at])

"""Bettering a line with ever wider beams, until it is proved shortest or the time is used."""

from kibitz.control import Control
from kibitz.game import Game
from kibitz.moves import Move, move_count
from kibitz.search.lines.beam import BYTES_PER_WIDTH, Beam, End
from kibitz.search.lines.beam_layer import MAX_WIDTH
from kibitz.search.lines.shortest import ShortestProof

_FIRST_WIDTH, _GROWTH = 16, 4
_WIDTH_WITHOUT_WIN = 1024  # Nobody waits long for the quickest way to lose.
_PROOF_NODES = 64  # For each unit of width: a small part of the beam's time.
_PROOF_BYTES_PER_MS = 4096
_LATER_STARTS = (1 / 12, 1 / 6, 1 / 3, 2 / 3)


class BestLine:
    """The line that gets the most cards home, in the fewest moves, of all it was shown."""

    def __init__(self, game: Game, control: Control) -> None:
        self._game, self._control = game, control
        self.moves: list[Move] = []
        self.end = End(52 - game.position.cards_home, 0)
        self.is_shortest = self.wins
        self._sweep(0, _FIRST_WIDTH)

    @property
    def wins(self) -> bool:
        """Does the line get every card home?"""
        return self.end.cards_left == 0

    def offer(self, moves: list[Move]) -> None:
        """Keep this line from the game if it is better."""
        end = End(52 - self._game.play_line(moves).position.cards_home, move_count(moves))
        if end < self.end:
            self.moves, self.end = moves, end
            self._control.note(move_count=end.length, cards_home=52 - end.cards_left)

    def shorten(self, time_limit_ms: float) -> None:
        control = self._control
        memory = control.memory_mb << 20
        proof_bytes = min(memory // 4, int(time_limit_ms * _PROOF_BYTES_PER_MS))
        proof = ShortestProof(self._game, proof_bytes, control)
        widest = min(MAX_WIDTH, memory // 2 // BYTES_PER_WIDTH)
        width, took, is_last = _FIRST_WIDTH, 0.0, False
        while not self._prove(proof, width * _PROOF_NODES) and not is_last:
            if (width >= _WIDTH_WITHOUT_WIN and not self.wins) or control.should_stop():
                return
            # With no time for two more rounds, one round that takes it all does best.
            began = control.elapsed_ms
            takes_all = self.wins and time_limit_ms - began < took * _GROWTH**2
            width = min(width * _GROWTH ** (3 if takes_all else 1), widest)
            self._widen(width, time_limit_ms)
            took = control.elapsed_ms - began
            is_last = takes_all or width == widest

    def _prove(self, proof: ShortestProof, nodes: int) -> bool:
        if self.wins:
            while shorter := proof.beat(self.end.length, nodes):
                self.offer(shorter)
            self.is_shortest = proof.exhausted
        return self.is_shortest

    def _widen(self, width: int, time_limit_ms: float) -> None:
        """A beam that loses its way in a hard deal starts again further along the line."""
        for share in (0, *_LATER_STARTS):
            left = time_limit_ms - self._control.elapsed_ms
            if self._sweep(int(share * len(self.moves)), width, 0.9 * left):
                return
            if self._control.should_stop():
                return
            width = max(width // 2, _FIRST_WIDTH)

    def _sweep(self, kept: int, width: int, within_ms: float | None = None) -> bool:
        """Keep this many moves and search on. Did that get as many cards home?"""
        start = self.moves[:kept]
        beam = Beam(self._game.play_line(start), width, self._control)
        cards_left, length = beam.search(within_ms=within_ms)
        if End(cards_left, move_count(start) + length) < self.end:
            self.offer(start + beam.line())
        return cards_left == self.end.cards_left

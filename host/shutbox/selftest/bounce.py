"""Listens to the switches' edges, and tells a hand's move from bounce and from chatter.

It does not go by `debounce_ms`, which may be the very thing that is wrong. Edges close together
are one burst: a move if it ends at the other level, and a spike if it ends where it began.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

Inputs = frozenset[int]  # each numbered as the flap that the settings put on it, or ROLL

QUIET = 0.15  # seconds without an edge that end a burst
TOGETHER = 0.01
LONGEST_BURST = 1.0
SHORTEST_TAP = 0.03


@dataclass
class Chart:
    """What one input has done."""

    bounce: float = 0.0  # the longest move, from its first edge to its last
    pause: float = 0.0  # the longest stillness within a move, which `debounce_ms` must outlast
    spikes: int = 0
    taps: int = 0  # spikes that a finger could have made


@dataclass
class _Burst:
    first: float
    last: float
    pause: float = 0.0
    edges: int = 1


class BounceMeter:
    def __init__(self, closed: Inputs) -> None:
        self.charts: defaultdict[int, Chart] = defaultdict(Chart)
        self._closed = self._steady = closed
        self._bursts: dict[int, _Burst] = {}
        self._moves: list[Inputs] = []

    @property
    def due(self) -> float:
        return min((burst.last for burst in self._bursts.values()), default=inf) + QUIET

    def hear(self, closed: Inputs, now: float) -> None:
        self._end_bursts(now)
        for input in closed ^ self._closed:
            if not (burst := self._bursts.get(input)):
                self._bursts[input] = _Burst(now, now)
            elif now - burst.first > LONGEST_BURST:  # no bounce lasts that long
                self.charts[input].spikes += burst.edges // 2
                self._bursts[input] = _Burst(now, now)
            else:
                burst.pause = max(burst.pause, now - burst.last)
                burst.last, burst.edges = now, burst.edges + 1
        self._closed = closed

    def take_moves(self, now: float) -> list[Inputs]:
        """Oldest first. Inputs that came to rest together are one move."""
        self._end_bursts(now)
        moves, self._moves = self._moves, []
        return moves

    def _end_bursts(self, now: float) -> None:
        while now >= (due := self.due):
            ended = {i for i, b in self._bursts.items() if b.last + QUIET <= due + TOGETHER}
            moved = (self._closed ^ self._steady) & ended
            for input in ended:
                self._chart(self.charts[input], self._bursts.pop(input), input in moved)
            if moved:
                self._steady ^= moved
                self._moves.append(moved)

    @staticmethod
    def _chart(chart: Chart, burst: _Burst, moved: bool) -> None:
        length = burst.last - burst.first
        if moved:
            chart.bounce, chart.pause = max(chart.bounce, length), max(chart.pause, burst.pause)
        else:
            chart.spikes += 1
            chart.taps += length >= SHORTEST_TAP

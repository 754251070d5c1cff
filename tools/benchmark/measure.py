"""What the measures share."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

EDGES = 300
PAUSE = 0.04  # between edges, so that each finds the program idle, as a hand would


class Options(NamedTuple):
    solver: str | None


class Row(NamedTuple):
    measure: str
    ours: str
    beside: str
    target: str
    met: bool | None


class Times(NamedTuple):
    median: float
    p99: float

    @classmethod
    def of(cls, seconds: list[float]) -> "Times":
        return cls(statistics.median(seconds), statistics.quantiles(seconds, n=100)[98])

    def __str__(self) -> str:
        return f"{self.median * 1e6:.0f} µs, p99 {self.p99 * 1e6:.0f} µs"


def in_turn(*trials: Callable[[bool], float]) -> list[Times]:
    """Alternates, so that the machine's moods fall on all alike. Each edge is down, then up."""
    samples: list[list[float]] = [[] for _ in trials]
    for edge in range(EDGES):
        for trial, seen in zip(trials, samples, strict=True):
            seen.append(trial(edge % 2 == 0))
            time.sleep(PAUSE)
    return [Times.of(seen) for seen in samples]


def under(limit: float, measure: str, ours: Times, name: str, theirs: Times) -> Row:
    ratio = ours.median / theirs.median
    return Row(
        measure, str(ours), f"{name}: {theirs}", f"{ratio:.2f}×, under {limit}×", ratio < limit
    )

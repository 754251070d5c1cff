"""One round for two or more, each playing for their own share of the win. Ties are split.

All that earlier turns leave to a player is the *lead*: the lowest score, and how many have it.
So `Race` solves the round from the last player back, for every lead that each can meet.

`Policy` finds one turn's best play for many leads at once, with each lead's payoff as a column.
Positions with equally many flaps do not depend on one another, so a whole layer of them is one
step. A turn that has ended at position p is node `count + p`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shutbox.game.pieces import MOST_PLAYERS, Flaps
from shutbox.odds.solo import Positions

Array = NDArray[Any]

MOST_STEPS = 10**9
_AT_ONCE = 16  # leads; more would fall out of the processor's cache
_NODE_BITS = 13
_NODE = (1 << _NODE_BITS) - 1
_GRAIN = 2.0**36  # values closer than one part in this are equally good


class _Layer:
    """A *choice* is one position and one kind of throw, with the nodes that it can lead to."""

    def __init__(self, positions: list[int], choices: list[list[int]], allowed: Array) -> None:
        self.positions = np.array(positions)
        self.allowed = allowed  # by position and number of dice
        sizes = np.fromiter(map(len, choices), np.intp)
        nodes, starts = np.fromiter(chain.from_iterable(choices), np.intp), sizes.cumsum() - sizes
        # With the widest choices first, those that have an nth move are a slice.
        order = np.argsort(-sizes, kind="stable")
        self._nth_moves = [
            nodes[starts[order[: (sizes > n).sum()]] + n] for n in range(sizes.max())
        ]
        self._back = np.argsort(order)
        self.steps = len(nodes)

    def best(self, keys: Array) -> Array:
        """Each choice's highest key. `np.maximum.reduceat` says the same, but is slower."""
        best: Array = keys.take(self._nth_moves[0], axis=0)
        for moves in self._nth_moves[1:]:
            np.maximum(best[: len(moves)], keys.take(moves, axis=0), out=best[: len(moves)])
        return best.take(self._back, axis=0)


class Layers:
    def __init__(self, positions: Positions) -> None:
        self.positions, self.count = positions, len(positions.open)
        self.scores, self.score_at = np.unique(positions.scores, return_inverse=True)
        counts = range(1, positions.rules.dice + 1)
        self.chances = np.array([np.array(positions.ways[count]) / 6**count for count in counts])
        self.layers = []
        for size in range(1, len(positions.rules.flaps) + 1):
            layer = [p for p in range(self.count) if p.bit_count() == size]
            choices = [after or [self.count + p] for p in layer for after in positions.after[p]]
            allowed = [[count in positions.dice[p] for count in counts] for p in layer]
            self.layers.append(_Layer(layer, choices, np.array(allowed)))
        self.steps = sum(layer.steps for layer in self.layers)


class Policy:
    """Among equally good choices it lowers the highest flaps, and throws the fewest dice."""

    def __init__(self, layers: Layers, payoffs: Array) -> None:
        """`payoffs[score, column]` is between 0 and 1, with scores as in `layers.scores`."""
        self._layers, self._columns = layers, np.arange(payoffs.shape[1])
        self.values = np.tile(payoffs[layers.score_at], (2, 1))
        self._choices: list[tuple[Array, Array]] = []
        keys = _keys(self.values, np.arange(len(self.values)))
        for layer in layers.layers:
            cells = (~layer.best(keys) & _NODE) * len(self._columns) + self._columns
            by_kind = self.values.take(cells).reshape(len(layer.positions), -1, len(self._columns))
            by_dice = np.where(layer.allowed[..., None], layers.chances @ by_kind, -1)
            dice = np.rint(by_dice * _GRAIN).argmax(axis=1)
            values = self.values[layer.positions] = by_dice.max(axis=1)
            keys[layer.positions] = _keys(values, layer.positions)
            self._choices.append((cells, dice))

    def endings(self, node: int) -> Array:
        """The chance of each score from here, by column."""
        layers = self._layers
        reach = np.zeros_like(self.values)
        reach[node] = 1
        for layer, (cells, dice) in zip(layers.layers[::-1], self._choices[::-1], strict=True):
            flow = layers.chances[dice].swapaxes(1, 2) * reach[layer.positions][:, None]
            reach += np.bincount(cells.ravel(), flow.ravel(), reach.size).reshape(reach.shape)
        reach[layers.count] += reach[0]  # a shut box has ended too
        cells = layers.score_at[:, None] * len(self._columns) + self._columns
        return np.bincount(cells.ravel(), reach[layers.count :].ravel()).reshape(-1, cells.shape[1])


def _keys(values: Array, nodes: Array) -> Array:
    """A value and its node in one integer, so that one `maximum` finds both."""
    keys: Array = np.rint(values * _GRAIN).astype(np.int64) << _NODE_BITS | _NODE - nodes[:, None]
    return keys


class TooLarge(ValueError):
    pass


class Lead(NamedTuple):
    score: int  # its place in `Layers.scores`; one past the end while nobody has played
    holders: int


Batches = Callable[[list[tuple[int, list[Lead]]]], Iterable[tuple[int, list[Lead]]]]


class Race:
    def __init__(
        self,
        layers: Layers,
        to_play: int,
        scores: Sequence[int] = (),
        start: Flaps | None = None,
        progress: Batches = iter,
    ) -> None:
        """Solves for these scores so far, and for all that can follow from them."""
        self._layers, self._shut_wins = layers, layers.positions.rules.shut_wins
        first = layers.positions.number[layers.positions.rules.flaps if start is None else start]
        batches = self._batches(to_play, self._lead(scores))
        # _shares[n][score, holders]: with n to play, the share of each holder, then of those n.
        shape = len(layers.scores) + 1, MOST_PLAYERS + 2
        self._shares = [np.zeros((*shape, 1 + left)) for left in range(to_play)]
        self._shares[0][:, 1:, 0] = 1 / np.arange(1, shape[1])
        for left, leads in progress(batches):
            outcomes = self._outcomes(left - 1, leads)
            endings = Policy(layers, outcomes[..., 1]).endings(first)
            self._shares[left][tuple(np.transpose(leads))] = (endings[..., None] * outcomes).sum(0)

    def turn(self, scores: Sequence[int], after: int) -> "Turn":
        """The turn of the player who follows these scores, with so many to play after."""
        return Turn(self._layers, self._outcomes(after, [self._lead(scores)]), scores)

    def _lead(self, scores: Sequence[int]) -> Lead:
        if not scores:
            return Lead(len(self._layers.scores), 0)
        return Lead(
            int(np.searchsorted(self._layers.scores, min(scores))), scores.count(min(scores))
        )

    def _batches(self, to_play: int, lead: Lead) -> list[tuple[int, list[Lead]]]:
        leads = {
            to_play - played: [
                *(Lead(s, holders) for s in range(lead.score) for holders in range(1, played + 1)),
                *(Lead(lead.score, lead.holders + more) for more in range(played + 1)),
            ]
            for played in range(to_play - 1, 0, -1)
        }
        if (steps := sum(map(len, leads.values())) * self._layers.steps) > MOST_STEPS:
            raise TooLarge(f"it takes {steps:,} steps, and the limit is {MOST_STEPS:,}")
        return [
            (left, some[index : index + _AT_ONCE])
            for left, some in leads.items()
            for index in range(0, len(some), _AT_ONCE)
        ]

    def _outcomes(self, after: int, leads: list[Lead]) -> Array:
        """By this player's score and the lead: each holder's share, the player's, and the rest."""
        lead, holders = np.transpose(leads)
        score = np.arange(len(self._layers.scores))[:, None]
        new_holders = np.where(score < lead, 1, holders + (score == lead))
        shares = self._shares[after][np.minimum(score, lead), new_holders]
        holding = np.stack([score >= lead, score <= lead], axis=-1)
        outcomes = np.concatenate([shares[..., :1] * holding, shares[..., 1:]], axis=-1)
        if self._shut_wins:
            outcomes[0] = np.arange(after + 2) == 1
        return outcomes


class Turn:
    """One player's turn in a race. `ended` means that a throw has had no move."""

    def __init__(self, layers: Layers, outcomes: Array, scores: Sequence[int]) -> None:
        self._layers, self._outcomes, self._scores = layers, outcomes[:, 0], scores
        self._policy = Policy(layers, outcomes[..., 1])

    def win(self, open: Flaps, ended: bool = False) -> float:
        return float(self._policy.values[self._node(open, ended), 0])

    def by_dice(self, open: Flaps) -> dict[int, float]:
        positions, values = self._layers.positions, self._policy.values[:, 0]
        position = positions.number[open]
        bests = [
            values[after].max() if after else self.win(open, True)
            for after in positions.after[position]
        ]
        return {
            count: float(self._layers.chances[count - 1] @ bests)
            for count in positions.dice[position]
        }

    def shares(self, open: Flaps) -> list[float]:
        """Everyone's, in the order of play."""
        holder, *others = map(float, self._policy.endings(self._node(open))[:, 0] @ self._outcomes)
        return [holder * (score == min(self._scores)) for score in self._scores] + others

    def _node(self, open: Flaps, ended: bool = False) -> int:
        return self._layers.positions.number[open] + ended * self._layers.count

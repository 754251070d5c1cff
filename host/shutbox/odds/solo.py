"""Every position of a turn, and one player's best play from each, in exact fractions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from operator import mul

from shutbox.game import Rules
from shutbox.game.pieces import FACES, NO_FLAPS, Flaps


class Positions:
    """Where each throw can lead from each position, as the game's own rules give it.

    A position is a mask of open flaps, so every move leads to a smaller number.
    Throws that have the same moves are one *kind*: with `any`, one kind for each total.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.open: list[Flaps] = [NO_FLAPS]
        for flap in sorted(rules.flaps):
            self.open += [flaps | {flap} for flaps in self.open]
        self.number = {flaps: position for position, flaps in enumerate(self.open)}
        self.scores = [rules.score_of(flaps) for flaps in self.open]
        self.dice = [rules.dice_allowed(flaps) for flaps in self.open]

        throws: dict[tuple[Flaps, ...], Counter[int]] = defaultdict(Counter)
        for count in range(1, rules.dice + 1):
            for dice in product(FACES, repeat=count):
                throws[rules.legal_moves(rules.flaps, dice)][count] += 1
        # ways[count][kind]: in how many of the 6**count ways that kind comes up
        self.ways = [[ways[count] for ways in throws.values()] for count in range(rules.dice + 1)]
        # after[position][kind]: where its moves lead; empty if the turn ends
        self.after: list[list[list[int]]] = [[[] for _ in throws] for _ in self.open]
        for kind, moves in enumerate(throws):
            for move in map(self.number.__getitem__, moves):
                for rest in _subsets(len(self.open) - 1 - move):
                    self.after[rest | move][kind].append(rest)


def _subsets(mask: int) -> Iterator[int]:
    subset = mask
    while subset:
        yield subset
        subset = subset - 1 & mask
    yield 0


class Aim:
    """The mean payoff of each position, for a player who makes the most of it.

    Values are whole numbers over one denominator, as `Fraction`s would be ten times slower.
    """

    def __init__(self, positions: Positions, payoffs: list[int]) -> None:
        self._positions = positions
        rules = positions.rules
        self._scale = 6 ** (rules.dice * len(rules.flaps))  # a turn has a throw per flap at most
        self._payoffs = [payoff * self._scale for payoff in payoffs]
        self._values: list[int] = self._payoffs[:1]
        for position in range(1, len(payoffs)):
            self._values.append(max(self._by_dice(position).values()))

    def __getitem__(self, open: Flaps) -> Fraction:
        return Fraction(self._values[self._positions.number[open]], self._scale)

    def worth(self, open: Flaps) -> int:
        """In the same order as the values themselves, and quicker to compare."""
        return self._values[self._positions.number[open]]

    def by_dice(self, open: Flaps) -> dict[int, Fraction]:
        """For each number of dice that may be thrown next."""
        values = self._by_dice(self._positions.number[open])
        return {count: Fraction(value, self._scale) for count, value in values.items()}

    def _by_dice(self, position: int) -> dict[int, int]:
        positions, value, stop = self._positions, self._values.__getitem__, self._payoffs[position]
        bests = [max(map(value, after)) if after else stop for after in positions.after[position]]
        return {
            count: sum(map(mul, positions.ways[count], bests)) // 6**count
            for count in positions.dice[position]
        }


def shutting(positions: Positions) -> Aim:
    """The chance to shut the box."""
    return Aim(positions, [not flaps for flaps in positions.open])


def scoring(positions: Positions) -> Aim:
    """Minus the expected score."""
    return Aim(positions, [-score for score in positions.scores])

"""After a turn: how much of the score was the dice, and how much the player."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from shutbox.game import Rules
from shutbox.game.pieces import Dice, Flaps

# The expected score of best play from each position, by the number of dice thrown next.
Expectations = Mapping[Flaps, Mapping[int, float]]
T = TypeVar("T")


class Chances(Protocol):
    """Of winning the round, from each position."""

    def win(self, open: Flaps) -> float: ...
    def by_dice(self, open: Flaps) -> dict[int, float]: ...


class Slip(NamedTuple):
    cost: float
    dice: Dice
    lowered: Flaps
    better: Flaps
    chance: float = 0  # of the round, given away


class Review(NamedTuple):
    """`par + luck + choice` is the score. Luck below 0 is good luck."""

    par: float  # with what it costs to play for the round, and to throw the dice that a tap does
    luck: float
    choice: float  # the points given away
    worst: Slip | None
    chance: float = 0  # of the round, given away


def review(
    rules: Rules,
    expected: Expectations,
    left: Flaps,
    play: Sequence[tuple[Dice, Flaps]],
    chances: Chances | None = None,
) -> Review:
    """Of a turn that left these flaps open. Like a hint, it puts any `chances` before the score."""

    def best_from(flaps: Flaps) -> float:
        return min(expected[flaps].values())

    open = left.union(*(move for _dice, move in play))
    foreseen, choice, chance, slips = best_from(open), 0.0, 0.0, []
    for dice, move in play:
        foreseen += expected[open][len(dice)] - best_from(open)
        if len(dice) != rules.usual_dice(open):
            by_dice = chances.by_dice(open) if chances else {}
            _count, cost, lost = _judged(len(dice), expected[open], by_dice)
            choice, chance = choice + cost, chance + lost
        if move:
            scores = {each: best_from(open - each) for each in rules.legal_moves(open, dice)}
            wins = {each: chances.win(open - each) for each in scores} if chances else {}
            better, cost, lost = _judged(move, scores, wins)
            slips += [Slip(cost, dice, move, better, lost)] if cost or lost else []
            foreseen += scores[move] - min(scores.values())
            choice, chance, open = choice + cost, chance + lost, open - move
    worst = max(slips, key=lambda slip: (slip.chance, slip.cost), default=None)
    return Review(foreseen - choice, rules.score_of(open) - foreseen, choice, worst, chance)


def _judged(taken: T, scores: Mapping[T, float], wins: Mapping[T, float]) -> tuple[T, float, float]:
    """The best choice, and the points and the chance by which it beats the one that was taken."""
    win = {each: round(wins.get(each, 0), 10) for each in scores}
    best = min(scores, key=lambda each: (-win[each], scores[each]))
    return best, max(scores[taken] - scores[best], 0), win[best] - win[taken]

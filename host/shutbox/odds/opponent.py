"""How the house plays. It is last in every round, so it knows the score to beat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, Self

from shutbox.game import Match, Rules, Turn
from shutbox.game.pieces import Flaps

OPPONENTS = ("none", "easy", "fair", "perfect")


class Target(NamedTuple):
    """What the house's turn is played against."""

    rules: Rules
    score: int  # the round's lowest so far
    holders: int

    @classmethod
    def of(cls, match: Match) -> Self:
        scores = list(match.round_scores.values()) or [0]
        rules = replace(match.rules.of_a_turn, shut_wins=match.rules.shut_wins)
        return cls(rules, min(scores), scores.count(min(scores)))

    def payoff(self, score: int) -> int:
        """The share of the round that this score takes, times `holders + 1`."""
        wins = score < self.score or (score == 0 and self.rules.shut_wins)
        return self.holders + 1 if wins else int(score == self.score)


class Plan(NamedTuple):
    """Perfect play against one target, from every position."""

    target: Target
    places: Mapping[Flaps, int]  # of each position, the best being 0
    dice: Mapping[Flaps, int]


def dice_for(level: str, turn: Turn, plan: Plan | None) -> int:
    """Without its plan, `perfect` plays as `fair` does."""
    return plan.dice[turn.open] if level == "perfect" and plan else turn.rules.usual_dice(turn.open)


def move_for(level: str, turn: Turn, plan: Plan | None, pick: Callable[[int], int]) -> Flaps:
    """`pick(n)` is a random number under n."""
    moves = turn.legal_moves  # the highest flaps first
    if level == "easy":
        return moves[pick(len(moves))]
    if level == "perfect" and plan:
        return min(moves, key=lambda move: plan.places[turn.open - move])
    return moves[0]

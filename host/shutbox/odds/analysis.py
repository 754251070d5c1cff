"""The odds of one position, with every move and number of dice ranked."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from shutbox.game import Rules
from shutbox.game.pieces import Dice, Flaps
from shutbox.odds.opponent import Plan, Target
from shutbox.odds.review import Expectations
from shutbox.odds.solo import Aim, Positions, scoring, shutting

if TYPE_CHECKING:
    from shutbox.odds.race import Layers, Turn


class Odds(NamedTuple):
    """Each figure assumes the play that is best for that figure."""

    shut: Fraction
    expected_score: Fraction
    win: float | None

    @property
    def rank(self) -> tuple[float, Fraction, Fraction]:
        """Lower is better."""
        return -round(self.win or 0, 10), self.expected_score, -self.shut


class Analysis:
    """Where a `turn` of a race is given, the odds include the share of the win."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.positions = rules, Positions(rules)
        self._shutting, self._scoring = shutting(self.positions), scoring(self.positions)

    @cached_property
    def layers(self) -> "Layers":
        from shutbox.odds.race import Layers

        return Layers(self.positions)

    def expectations(self) -> Expectations:
        return {
            open: {count: -float(value) for count, value in self._scoring.by_dice(open).items()}
            for open in self.positions.open
        }

    def plan(self, target: Target) -> Plan:
        """Where the chance to win is the same, as when it is gone, it plays for a low score."""
        positions, low = self.positions, self._scoring
        winning = Aim(positions, [*map(target.payoff, positions.scores)])

        def best_dice(open: Flaps) -> int:
            if len(allowed := positions.dice[positions.number[open]]) == 1:
                return allowed[0]
            win, score = winning.by_dice(open), low.by_dice(open)
            return max(allowed, key=lambda count: (win[count], score[count]))

        worths = {open: (winning.worth(open), low.worth(open)) for open in positions.open}
        place = {
            worth: index for index, worth in enumerate(sorted({*worths.values()}, reverse=True))
        }
        places = {open: place[worth] for open, worth in worths.items()}
        return Plan(target, places, {open: best_dice(open) for open in positions.open})

    def distribution(self) -> dict[int, float]:
        """The chance of each score, for a turn played for the lowest mean."""
        from shutbox.odds.race import Policy

        scores = self.layers.scores
        policy = Policy(self.layers, 1 - scores[:, None] / scores[-1])
        return dict(
            zip(scores.tolist(), policy.endings(self.layers.count - 1)[:, 0].tolist(), strict=True)
        )

    def odds(self, open: Flaps, turn: "Turn | None" = None) -> Odds:
        return Odds(self._shutting[open], -self._scoring[open], turn.win(open) if turn else None)

    def ended(self, open: Flaps, turn: "Turn | None" = None) -> Odds:
        score = Fraction(self.rules.score_of(open))
        return Odds(Fraction(not open), score, turn.win(open, ended=True) if turn else None)

    def dice(self, open: Flaps, turn: "Turn | None" = None) -> dict[int, Odds]:
        """Best first; the fewest dice first among equals."""
        shut, score = self._shutting.by_dice(open), self._scoring.by_dice(open)
        win = turn.by_dice(open) if turn else {}
        odds = {count: Odds(shut[count], -score[count], win.get(count)) for count in shut}
        return dict(sorted(odds.items(), key=lambda each: each[1].rank))

    def moves(self, open: Flaps, dice: Dice, turn: "Turn | None" = None) -> dict[Flaps, Odds]:
        """Best first; the highest flaps first among equals."""
        odds = {move: self.odds(open - move, turn) for move in self.rules.legal_moves(open, dice)}
        return dict(sorted(odds.items(), key=lambda each: each[1].rank))

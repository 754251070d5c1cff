"""What the coach asks about a moment of a match, and the exact answer."""

import contextlib
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from shutbox.game import Match, Rules, Turn
from shutbox.game.pieces import NO_FLAPS, Dice, Flaps
from shutbox.odds.opponent import Target
from shutbox.odds.review import review

if TYPE_CHECKING:  # a running box loads these only in its solver's process
    from shutbox.odds import race
    from shutbox.odds.analysis import Analysis, Odds


class Hint(NamedTuple):
    """A move, and the odds once it is made."""

    move: Flaps  # empty if no throw waits
    shut: float
    win: float | None  # where the player is playing for this round


class Advice(NamedTuple):
    """The coach's word on one moment of a match."""

    match: Match
    turn: Turn
    hints: tuple[Hint, ...]  # best first
    chances: tuple[float, ...]  # of winning the round, by seat; empty if unknown


class Question(NamedTuple):
    rules: Rules
    in_play: Flaps
    open: Flaps
    dice: Dice  # empty unless a throw waits for its move
    scores: tuple[int, ...] = ()  # of this round so far
    after: int | None = None  # players still to come; None leaves the round out of it
    plays_to_win: bool = False  # else for a low score, which is what counts toward a total

    @classmethod
    def about(cls, match: Match, turn: Turn) -> Self:
        rules = replace(match.rules.of_a_turn, shut_wins=match.rules.shut_wins)
        return cls(rules, turn.rules.flaps, turn.open, turn.dice if turn.legal_moves else ())

    def in_the_round_of(self, match: Match) -> Self:
        return self._replace(
            scores=tuple(match.round_scores.values()),
            after=len(match.to_play) - 1,
            plays_to_win=match.is_deciding or match.rules.format.compares_rounds,
        )


class Answer(NamedTuple):
    hints: tuple[Hint, ...]  # best first
    shares: tuple[float, ...]  # of the round, in the order of play; empty if it is not solved


class Played(NamedTuple):
    """A finished turn. Its question has the flaps that it left open."""

    question: Question
    play: tuple[tuple[Dice, Flaps], ...]


# The answers are `Expectations`, an `Answer`, a `Review` and a `Plan`.
Request = Rules | Question | Played | Target


class NotYet(Exception):
    """From a solver that cannot wait for its answer. It wakes the coach, who then asks again."""


class Solver:
    """Answers in the caller's own thread."""

    def ask(self, request: Request) -> Any:
        if isinstance(request, Rules):
            return _analysis(request).expectations()
        if isinstance(request, Target):
            return _analysis(request.rules.of_a_turn).plan(request)
        question = request.question if isinstance(request, Played) else request
        rules, in_play, open, dice, scores, after, plays_to_win = question
        analysis = _analysis(rules)
        turn = None if after is None else _turn(rules, in_play, scores, after)
        if isinstance(request, Played):
            return review(rules, analysis.expectations(), open, request.play, turn)

        def ranked(turn: "race.Turn | None") -> "dict[Flaps, Odds]":
            return (
                analysis.moves(open, dice, turn) if dice else {NO_FLAPS: analysis.odds(open, turn)}
            )

        moves = ranked(turn if plays_to_win else None)
        # Everyone's chances assume that each plays for the round, whatever the hint is for.
        shares = turn.shares(open - next(iter(ranked(turn)))) if turn else ()
        hints = (Hint(move, float(odds.shut), odds.win) for move, odds in moves.items())
        return Answer(tuple(hints), tuple(shares))

    def rest(self) -> None:
        """Nothing will be asked for a while."""


@lru_cache(maxsize=2)
def _analysis(rules: Rules) -> "Analysis":
    from shutbox.odds.analysis import Analysis

    return Analysis(rules)


@lru_cache(maxsize=1)
def _turn(rules: Rules, in_play: Flaps, scores: tuple[int, ...], after: int) -> "race.Turn | None":
    solved = _race(rules, in_play, len(scores) + 1 + after)
    return solved.turn(scores, after) if solved else None


@lru_cache(maxsize=4)
def _race(rules: Rules, in_play: Flaps, players: int) -> "race.Race | None":
    from shutbox.odds.race import Race, TooLarge

    with contextlib.suppress(TooLarge):
        return Race(_analysis(rules).layers, players, start=in_play)
    return None

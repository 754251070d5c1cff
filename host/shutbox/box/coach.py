"""The odds at the table: hints, each player's chance, and a review after each turn."""

import logging
from collections.abc import Callable, Sequence
from math import inf

from shutbox.game import Match, Rules, Turn
from shutbox.odds.advice import Advice, Answer, NotYet, Played, Question, Solver
from shutbox.odds.opponent import Target
from shutbox.odds.review import Expectations, Review, review
from shutbox.referee.commands import Advise, PostPlan, PostReview, PostShutChance
from shutbox.referee.sheet import Entry, LastTurn
from shutbox.referee.view import View
from shutbox.table.commands import Command
from shutbox.worker import Worker

TABLES_KEPT = 4
RETRY = 30.0

log = logging.getLogger(__name__)


class Coach(Worker):
    """Follows the view, asks the solver, and passes on what it says."""

    name, patience = "coach", 0.0

    def __init__(
        self,
        solver: Solver,
        submit: Callable[[Command], None],
        shows_chances: bool,
        clock: Callable[[], float],
    ) -> None:
        super().__init__()
        self._solver, self._submit = solver, submit
        self._shows_chances, self._clock = shows_chances, clock
        self._view: View | None = None
        self._advised: View | None = None
        self._has_advised = False
        self._reviewed: LastTurn | None = None
        self._tables: dict[Rules, Expectations] = {}
        self._told_how_rare: set[Rules] = set()
        self._planned: Target | None = None
        self._wanted: Rules | None = None
        self._retry_at = -inf

    def show(self, view: View, news: Sequence[Entry]) -> None:
        self._view = view
        if view.match or _needs_solver(view):
            self.wake()

    def expectations(self, rules: Rules) -> Expectations | None:
        """Never waits: if they are not ready, they will be soon."""
        if not (table := self._tables.get(rules)):
            self._wanted = rules
            self.wake()
        return table

    def step(self) -> float:
        if self._clock() < self._retry_at:
            return self._retry_at
        try:
            self._follow()
        except NotYet:
            return inf
        except Exception as error:
            log.warning("The solver failed (%r). Play goes on without the odds.", error)
            self._solver.rest()
            self._retry_at = self._clock() + RETRY
            return self._retry_at
        if not self._has_advised and not (self._view and _needs_solver(self._view)):
            self._solver.rest()  # reviews need only its table, so its memory can go
        return inf

    def _follow(self) -> None:
        wanted, self._wanted, view = self._wanted, None, self._view
        if wanted:
            self._table(wanted)
        if view and _needs_solver(view):  # already in the lobby, so that no turn waits for it
            self._table(view.table.rules.of_a_turn)
        if not view or not view.match:
            return
        if view.table.opponent == "perfect" and view.player and view.player == view.house_seat:
            self._plan(Target.of(view.match))
        rules = view.match.rules.of_a_turn
        expected = self._table(rules)
        if rules not in self._told_how_rare:
            self._tell_how_rare(rules)
        last = view.last_turn
        is_reviewable = last and not view.real_dice and last.player != view.house_seat
        if last and is_reviewable and last.score is not None and last is not self._reviewed:
            self._submit(PostReview(last, self._review(last, expected)))
            self._reviewed = last
        advised = self._advised
        is_same = advised and advised.turn is view.turn and advised.match is view.match
        is_advised = advised and is_same and advised.hints == view.hints
        if view.turn and not is_advised:
            self._advise(view.match, view.turn, view.hints)
        self._advised = view

    def _review(self, last: LastTurn, expected: Expectations) -> Review:
        """By the aim that its hints had, or would have had."""
        match, rules = last.match, last.match.rules.of_a_turn
        began = last.open.union(*(move for _dice, move in last.play))
        question = Question.about(match, Turn(rules, last.open))._replace(in_play=began)
        question = question.in_the_round_of(match)
        if len(match.contenders) > 1 and question.plays_to_win:
            found: Review = self._solver.ask(Played(question, last.play))
            return found
        return review(rules, expected, last.open, last.play)

    def _plan(self, target: Target) -> None:
        if target != self._planned:
            self._submit(PostPlan(self._solver.ask(target)))
            self._planned = target

    def _table(self, rules: Rules) -> Expectations:
        if rules not in self._tables:
            newest = list(self._tables.items())[1 - TABLES_KEPT :]
            self._tables = dict([*newest, (rules, self._solver.ask(rules))])
        return self._tables[rules]

    def _tell_how_rare(self, rules: Rules) -> None:
        answer: Answer = self._solver.ask(Question(rules, rules.flaps, rules.flaps, ()))
        self._submit(PostShutChance(rules, answer.hints[0].shut))
        self._told_how_rare.add(rules)

    def _advise(self, match: Match, turn: Turn, hints: bool) -> None:
        question = Question.about(match, turn)
        if len(match.contenders) > 1 and (hints or self._shows_chances):
            question = question.in_the_round_of(match)
        elif not hints:
            return
        self._has_advised = True
        answer: Answer = self._solver.ask(question)
        shares = dict(zip(match.contenders, answer.shares, strict=False))
        seats = range(1, len(match.players) + 1)
        chances = tuple(shares.get(seat, 0.0) for seat in seats) if shares else ()
        self._submit(Advise(Advice(match, turn, answer.hints, chances)))


def _needs_solver(view: View) -> bool:
    return view.hints or view.table.opponent == "perfect"

"""Follows the view from a thread of its own, asks the solver, and passes on what it says."""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, Protocol

from shutbox.coach.question import Answer, Question
from shutbox.game import Match, Rules, Turn
from shutbox.odds.review import Expectations, Review, review
from shutbox.referee.bulletin import Advice, Hint
from shutbox.referee.sheet import LastTurn
from shutbox.referee.view import View

TABLES_KEPT = 4
RETRY = 30.0

log = logging.getLogger(__name__)


class Listener(Protocol):
    def advise(self, advice: Advice) -> None: ...
    def post_review(self, turn: LastTurn, review: Review) -> None: ...


class SolverProcess:
    """Started by the first request, so that a box that needs no odds pays nothing for them."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def __call__(self, request: Rules | Question) -> Any:
        if not self._process:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "shutbox.coach.solver"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl+C is for the box; Windows heeds only the flag
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        pickle.dump(request, requests)
        requests.flush()
        return pickle.load(answers)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits
                pass


class Coach:
    def __init__(
        self,
        listener: Listener,
        shows_chances: bool,
        ask: Callable[[Rules | Question], Any] | None = None,
    ) -> None:
        self._listener, self._shows_chances = listener, shows_chances
        self._solver = SolverProcess()
        self._ask = ask or self._solver
        self._view: View | None = None
        self._advised: View | None = None
        self._has_advised = False
        self._reviewed: LastTurn | None = None
        self._tables: dict[Rules, Expectations] = {}
        self._wanted: Rules | None = None
        self._wake, self._closing = threading.Event(), threading.Event()

    def show(self, view: View) -> None:
        self._view = view
        if view.match or view.hints:
            self._wake.set()

    def expectations(self, rules: Rules) -> Expectations | None:
        """Never waits: if they are not ready, they will be soon."""
        if not (table := self._tables.get(rules)):
            self._wanted = rules
            self._wake.set()
        return table

    def start(self) -> None:
        threading.Thread(target=self._run, name="coach", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._solver.close()

    def _run(self) -> None:
        while self._wake.wait() and not self._closing.is_set():
            self._wake.clear()
            try:
                self.step()
                if not self._has_advised and not (self._view and self._view.hints):
                    self._solver.close()  # reviews need only its table, so its memory can go
            except Exception as error:
                self._solver.close()
                if not self._closing.is_set():
                    log.warning("The solver failed (%r). Play goes on without the odds.", error)
                self._closing.wait(RETRY)

    def step(self) -> None:
        wanted, self._wanted, view = self._wanted, None, self._view
        if wanted:
            self._table(wanted)
        if view and view.hints:  # already in the lobby, so that the first throw has its hint
            self._table(view.table.rules.of_a_turn)
        if not view or not view.match:
            return
        rules = view.match.rules.of_a_turn
        expected = self._table(rules)
        if (last := view.last_turn) and last.score is not None and last is not self._reviewed:
            self._reviewed = last
            self._listener.post_review(last, review(rules, expected, last.open, last.play))
        advised, self._advised = self._advised, view
        if view.turn and not (
            advised and advised.turn is view.turn and advised.hints == view.hints
        ):
            self._advise(view.match, view.turn, view.hints)

    def _table(self, rules: Rules) -> Expectations:
        if rules not in self._tables:
            newest = list(self._tables.items())[1 - TABLES_KEPT :]
            self._tables = dict([*newest, (rules, self._ask(rules))])
        return self._tables[rules]

    def _advise(self, match: Match, turn: Turn, hints: bool) -> None:
        question = Question.about(match, turn)
        if len(match.contenders) > 1 and (hints or self._shows_chances):
            question = question.in_the_round_of(match)
        elif not hints:
            return
        self._has_advised = True
        answer: Answer = self._ask(question)
        shares = dict(zip(match.contenders, answer.shares, strict=False))
        seats = range(1, len(match.players) + 1)
        chances = tuple(shares.get(seat, 0.0) for seat in seats) if shares else ()
        self._listener.advise(Advice(match, turn, tuple(map(Hint._make, answer.hints)), chances))

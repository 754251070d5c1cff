"""The solver has a web worker of its own, so that no flap waits for it. Pickles pass between."""

import pickle
from collections.abc import Awaitable, Callable
from typing import Any

from shutbox.browser import Tell
from shutbox.odds.advice import NotYet, Played, Question, Request, Solver


class SolverWorker(Solver):
    """The game's end. It has one request out at a time, so stale ones never pile up."""

    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._asked: Request | None = None
        self._answer: bytes | None = b""  # None while it is awaited

    def ask(self, request: Request) -> Any:
        if self._answer is None:
            raise NotYet
        if request == self._asked:
            self._asked = None
            return pickle.loads(self._answer)
        self._asked, self._answer = request, None
        self._tell("ask", pickle.dumps(request))
        raise NotYet

    def answered(self, answer: bytes) -> None:
        """An empty one means that the worker failed."""
        self._answer = answer


async def answer(asked: bytes, has_numpy: Callable[[], Awaitable[bool]]) -> bytes:
    """The solver's end. Without numpy there are no race odds, and hints play for a low score."""
    request = pickle.loads(asked)
    if isinstance(request, Question) and request.after is not None and not await has_numpy():
        request = request._replace(after=None)
    elif isinstance(request, Played) and not await has_numpy():
        request = request._replace(question=request.question._replace(after=None))
    return pickle.dumps(Solver().ask(request))

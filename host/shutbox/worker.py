"""Slow work, which stays off the way from a flap to its LED."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from shutbox.game import Rules
from shutbox.odds.review import Expectations
from shutbox.referee.sheet import Entry, Stored, TableSet
from shutbox.referee.view import View
from shutbox.table.commands import Command


class Worker(ABC):
    """On a real box, run.py gives each a thread. A test or a browser steps them in turn."""

    name: str
    patience = 1.0  # seconds that the program's end waits for `close`

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # asks for a `step` soon; never waits

    @abstractmethod
    def step(self) -> float:
        """Does what is due, however long that takes, and says when more will be."""

    def close(self) -> None:  # noqa: B027
        """After the last `step`, in the same thread."""


class Store(Worker):
    """Where a box keeps its games. It tells nothing of them while a throw is in the air."""

    is_in_the_air = False

    def show(self, view: View, news: Sequence[Entry]) -> None:
        if view.in_the_air != self.is_in_the_air:
            self.is_in_the_air = view.in_the_air
            self.wake()

    @abstractmethod
    def open(self) -> Stored: ...

    @abstractmethod
    def connect(
        self,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        expectations: Callable[[Rules], Expectations | None],
    ) -> None:
        """Before the first `step`."""

    @abstractmethod
    def save(self, events: list[Entry | TableSet], number: int) -> None:
        """Never waits. The answer is the command `Saved(number)`."""

    @abstractmethod
    def kept(self, name: str) -> dict[str, Any]:
        """A small document, or an empty one."""

    @abstractmethod
    def keep(self, name: str, content: dict[str, Any]) -> None:
        """Never waits, and no game is disturbed if it fails."""

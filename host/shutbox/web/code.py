"""The table's code: knowing it shows that a phone is at the box, and not across the room."""

import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, inf
from typing import Any

from shutbox.game.pieces import NO_FLAPS
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.words import troubles

MOST_CLIENTS = 1024


@dataclass
class Allowance:
    """`burst` at once, then one `every` so many seconds."""

    burst: int = 5
    every: float = 20
    was_right: bool = False
    _whole_at: float = -inf

    def wait(self, now: float) -> float:
        return max(self._whole_at - now - (self.burst - 1) * self.every, 0)

    def spend(self, now: float) -> None:
        self._whole_at = max(self._whole_at, now) + self.every


class Guesses:
    """How fast the code may be guessed.

    A limit must turn away right codes too, or it would slow nobody. Each address has an allowance
    of its own, so one guesser delays only itself. Many addresses also meet a shared one, from which
    a phone that was right last time is exempt.
    """

    def __init__(self) -> None:
        self._clients: dict[str, Allowance] = {}  # by address, the longest unseen first
        self._shared = Allowance(burst=30, every=2)

    def wait(self, address: str, now: float) -> float:
        """Seconds until a code from this address may be looked at."""
        own = self._clients.get(address, Allowance())
        return max(own.wait(now), 0 if own.was_right else self._shared.wait(now))

    def count(self, address: str, is_right: bool, now: float) -> None:
        own = self._clients[address] = self._clients.pop(address, Allowance())
        if not is_right:
            own.spend(now)
            self._shared.spend(now)
        own.was_right = is_right
        trim(self._clients, MOST_CLIENTS)


def trim(oldest_first: dict[str, Any], most: int) -> None:
    if len(oldest_first) > most:
        del oldest_first[next(iter(oldest_first))]


DIGITS = 6
IDLE_SECONDS = 10 * 60
OLD_CODES_KEPT = 8


class WrongCode(Exception):
    """Its text is for the players."""


class TooManyGuesses(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(troubles.TOO_MANY_CODES(seconds=seconds))
        self.seconds = seconds


class TableCode:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.digits = _draw()
        self.edition = 1  # tells phones of a change, and nothing of the digits
        self._clock = clock
        self._lock = threading.Lock()
        self._old: deque[str] = deque(maxlen=OLD_CODES_KEPT)
        self._guesses = Guesses()
        self._active_at, self._was_used = clock(), False
        self._down = NO_FLAPS

    def check(self, client: str, guess: str) -> None:
        """Raises WrongCode or TooManyGuesses, unless the guess is the code."""
        if not re.fullmatch(f"[0-9]{{{DIGITS}}}", guess):
            raise WrongCode(troubles.TYPE_THE_CODE(count=DIGITS))
        with self._lock:
            now = self._clock()
            if guess in self._old:  # an honest mistake, which costs nothing
                raise WrongCode(troubles.CODE_HAS_CHANGED())
            if wait := self._guesses.wait(client, now):
                raise TooManyGuesses(ceil(wait))
            is_right = secrets.compare_digest(guess, self.digits)
            self._guesses.count(client, is_right, now)
            if not is_right:
                raise WrongCode(troubles.WRONG_CODE())
            # Time to type names, but only once: a phone that has left must not keep a code alive.
            if not self._was_used:
                self._active_at, self._was_used = now, True

    def show(self, view: View, news: Sequence[Entry]) -> None:
        if view.down != self._down or view.roll_is_down:
            self._down, self._active_at = view.down, self._clock()
        if any(entry.ended_match for entry in news):
            self._renew()

    def renew_if_idle(self) -> float:
        """Says for how many seconds, at least, the code now stays."""
        if self._clock() - self._active_at >= IDLE_SECONDS:
            self._renew()
        return self._active_at + IDLE_SECONDS - self._clock()

    def _renew(self) -> None:
        with self._lock:
            self._old.append(self.digits)
            while (digits := _draw()) in self._old:
                pass
            self.digits, self.edition = digits, self.edition + 1
            self._active_at, self._was_used = self._clock(), False


def _draw() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"

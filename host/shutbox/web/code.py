"""The table's code: knowing it shows that a phone is at the box, and not across the room."""

import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from math import ceil

from shutbox.game.pieces import NO_FLAPS
from shutbox.language import _
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.web.guesses import Guesses

DIGITS = 6
IDLE_SECONDS = 10 * 60
OLD_CODES_KEPT = 8


class WrongCode(Exception):
    """Its text is for the players."""


class TooManyGuesses(Exception):
    def __init__(self, seconds: int) -> None:
        why = _("Too many wrong codes. Try again in {seconds} s.")
        super().__init__(why.format(seconds=seconds))
        self.seconds = seconds


class TableCode:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.watchers: list[Callable[[object], None]] = []  # called when it changes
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
            raise WrongCode(_("Type the {count} digits of the table’s code.").format(count=DIGITS))
        with self._lock:
            now = self._clock()
            if guess in self._old:  # an honest mistake, which costs nothing
                raise WrongCode(_("The table’s code has changed."))
            if wait := self._guesses.wait(client, now):
                raise TooManyGuesses(ceil(wait))
            is_right = secrets.compare_digest(guess, self.digits)
            self._guesses.count(client, is_right, now)
            if not is_right:
                raise WrongCode(_("That is not the table’s code."))
            # Time to type names, but only once: a phone that has left must not keep a code alive.
            if not self._was_used:
                self._active_at, self._was_used = now, True

    def show(self, view: View) -> None:
        if view.down != self._down or view.holding:
            self._down, self._active_at = view.down, self._clock()

    def report(self, entry: Entry) -> None:
        if entry.ended_match:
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
        for watch in self.watchers:
            watch(self.edition)


def _draw() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"

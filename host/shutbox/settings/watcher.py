"""Passes changes of the settings file on to a running box."""

from collections.abc import Callable
from pathlib import Path

from shutbox.errors import WrongSettings
from shutbox.referee.commands import Command, Configure, Post
from shutbox.referee.view import Notice
from shutbox.settings import Settings
from shutbox.words import notices, troubles
from shutbox.worker import Worker

LOOK_EVERY = 4.0


class SettingsWatcher(Worker):
    name = "settings"

    def __init__(
        self,
        path: Path,
        load: Callable[[], Settings],
        started_with: Settings,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__()
        self._path, self._load, self._started_with = path, load, started_with
        self._submit, self._say, self._clock = submit, say, clock
        self._seen = self._taken = self._stamp()

    def step(self) -> float:
        # Only once it has been the same twice: an editor may be half way through writing it.
        before, self._seen = self._seen, self._stamp()
        if self._seen == before != self._taken:
            self._taken = self._seen
            self._take()
        return self._clock() + (LOOK_EVERY if self._seen == self._taken else 0.5)

    def _stamp(self) -> tuple[int, ...]:
        try:
            found = self._path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_mtime_ns, found.st_size

    def _take(self) -> None:
        try:
            new = self._load()
        except WrongSettings as wrong:
            self._say(str(wrong))
            self._submit(Post("settings", Notice(notices.SETTINGS_WRONG)))
            return
        self._submit(Post("settings", None))
        first = self._started_with
        if (new.wiring, new.http, new.hosts) != (first.wiring, first.http, first.hosts):
            self._say(troubles.SETTINGS_NEED_RESTART())
        if new.wiring == first.wiring:  # else its games may be for other flaps
            self._submit(Configure(new.house))
            self._say(troubles.SETTINGS_CHANGED())

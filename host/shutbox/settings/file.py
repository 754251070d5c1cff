"""A running box's settings file: changes to it, by hand or from a page, are passed on."""

import contextlib
import os
import threading
from collections.abc import Callable
from datetime import time
from pathlib import Path

from shutbox.errors import WrongSettings
from shutbox.files import move
from shutbox.referee.commands import Hush, Post
from shutbox.settings import Settings, secrets
from shutbox.settings.document import read_content
from shutbox.settings.last_good import LastGood
from shutbox.settings.secrets import EditedMeanwhile
from shutbox.table.commands import Command, Configure
from shutbox.table.notice import Notice
from shutbox.words import notices, troubles
from shutbox.worker import Worker

LOOK_EVERY = 4.0


class SettingsFile(Worker):
    name = "settings"

    def __init__(
        self,
        path: Path,
        load: Callable[..., Settings],
        first: Settings,
        last_good: LastGood | None = None,
        fault: WrongSettings | None = None,
    ) -> None:
        """`load` reads settings as the box did at its start, with the same flags.

        With a `fault`, the `first` settings are the last good ones and not the file's.
        """
        super().__init__()
        self.path, self.current = path, first
        self._load, self._first = load, first
        self._seen = self._taken = self._stamp()
        self.last_good, self._fault = last_good or LastGood(), fault
        self._has_begun = self._is_hushed = False
        self._lock = threading.Lock()

    def connect(
        self,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        clock: Callable[[], float],
        time_of_day: Callable[[], time | None],
    ) -> None:
        """Before the first `step`. `time_of_day` is None while the clock cannot be trusted."""
        self._submit, self._say, self._clock, self.time_of_day = submit, say, clock, time_of_day

    @property
    def needs_restart(self) -> bool:
        def read_once(settings: Settings) -> object:
            return [value for key, value in settings.declared() if key.needs_restart]

        return read_once(self.current) != read_once(self._first)

    def content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def reload(self) -> Settings:
        """Takes a hand edit at once. Raises WrongSettings."""
        with self._lock:
            if (stamp := self._stamp()) != self._taken:
                content = read_content(self.path)
                self._take(self._load(self.path, content=content))
                self._seen = self._taken = stamp
                self._note_as_good(content)
            elif self._fault:
                raise self._fault
            return self.current

    def is_same(self, content: bytes) -> bool:
        """Whether a file with that content would change nothing. Raises WrongSettings."""
        return self.current == self._load(self.path, content=content)

    def replace(self, content: bytes, was: bytes | None = None) -> None:
        """Raises WrongSettings, OSError, or EditedMeanwhile if the file is not what it `was`.

        With no `was` they are not an edit but other settings, whose broker may be a stranger.
        """
        with self._lock:
            self._replace(content, was)

    def go_back(self) -> None:
        """To the last good settings. The faulty file is set aside. Raises as `replace` does."""
        with self._lock:
            if self.last_good.content is None:
                raise EditedMeanwhile
            real = self.path.resolve()
            if os.access(real, os.R_OK):
                secrets.need_unlocked(real)
            with contextlib.ExitStack() as undoing:
                if real.exists():  # renamed, as it may be unreadable
                    undoing.callback(move, move(real, secrets.next_copy(real)), real)
                self._replace(self.last_good.content, None)
                undoing.pop_all()

    def step(self) -> float:
        if not self._has_begun:
            self._has_begun = True
            self._begin()
        # Only once it has been the same twice: an editor may be half way through writing it.
        before, self._seen = self._seen, self._stamp()
        if self._seen == before != self._taken:
            try:
                self.reload()
            except WrongSettings as wrong:
                self._taken, self._fault = self._seen, wrong
                self._tell_of(wrong)
        with self._lock:
            self.last_good.save()
        self._keep_quiet_hours()
        return self._clock() + (LOOK_EVERY if self._seen == self._taken else 0.5)

    def _begin(self) -> None:
        """Here and not at the start, so that the first LED waits for no writing."""
        with self._lock, contextlib.suppress(WrongSettings):
            if self._fault:
                self._tell_of(self._fault)
                secrets.clean_copies(self.path)
            elif self.path.exists() and self._stamp() == self._taken:
                self._load(self.path, content=(content := read_content(self.path)))
                self._note_as_good(content)

    def _replace(self, content: bytes, was: bytes | None) -> None:
        if was is None:
            self._load(self.path, content=content)  # wrong ones must change nothing
            secrets.hold(self.path)
        new = self._load(self.path, content=content)
        written = secrets.save(self.path, content, was)
        self._seen = self._taken = self._stamp()
        self._note_as_good(written)
        self._take(new)

    def _note_as_good(self, content: bytes) -> None:
        if secrets.put_away(self.path, content, self._say):
            self._seen = self._taken = self._stamp()
        self.last_good.content = secrets.without_password_key(content)
        self.last_good.save()

    def _tell_of(self, fault: WrongSettings) -> None:
        self._say(f"{fault}\n{troubles.ON_LAST_GOOD()}")
        self._submit(Post("settings", Notice(notices.SETTINGS_WRONG)))

    def _keep_quiet_hours(self) -> None:
        hours = self.current.quiet_hours
        is_late = bool(hours and (now := self.time_of_day()) and hours.include(now))
        if (is_hushed := is_late or not self.current.sound) != self._is_hushed:
            self._is_hushed = is_hushed
            self._submit(Hush(is_hushed))

    def _stamp(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_mtime_ns, found.st_size, found.st_mode, found.st_uid

    def _take(self, new: Settings) -> None:
        self.current, self._fault = new, None
        self._submit(Post("settings", None))
        if new.wiring.size == self._first.wiring.size or new.venue.grows_to:
            self._submit(Configure(new.venue))  # else its games may be for other flaps
            self._say(troubles.SETTINGS_CHANGED())
        if self.needs_restart:
            self._say(troubles.SETTINGS_NEED_RESTART())
        self.wake()

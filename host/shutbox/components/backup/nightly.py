"""The box's own copies of its games. It is a worker of its own, so that no throw waits for one.

The plug is pulled at closing time, so a copy is made at power-on, and then by play and by uptime.
It takes the place of the same night's earlier one, so idle days push nothing out.
"""

import contextlib
import sqlite3
from collections.abc import Callable
from itertools import pairwise
from math import inf
from pathlib import Path

from shutbox import files
from shutbox.components.backup import backup, copies, words
from shutbox.components.backup.backup import Contents
from shutbox.errors import Failure
from shutbox.referee.commands import Post
from shutbox.storage import database, nights, removals
from shutbox.storage.store import NEWS_SHOWN, SqliteStore
from shutbox.table.commands import Command
from shutbox.table.notice import Notice
from shutbox.worker import Worker

MOST_KEPT, LATEST_KEPT = 14, 7
EVERY_MATCHES, EVERY_SECONDS = 25, 2 * 3600
SHORT_NIGHT = 2 * 3600  # seconds of uptime, under which an undated night may be only a power cut
LOOK_EVERY, RETRY = 5.0, 600.0


class NightlyCopies(Worker):
    name = "copies"

    def __init__(
        self,
        store: SqliteStore,
        settings: Path,
        submit: Callable[[Command], None],
        say: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__()
        self._store, self._folder, self._settings = store, store.folder, settings
        self._submit, self._say, self._clock = submit, say, clock
        self._copied: tuple[object, int, float] = None, 0, -inf  # which history, how far, and when
        self._is_clean, self._clean_at = False, -inf
        store.on_scrubbed = lambda: self.wake()
        files.clear_drafts(self._folder)

    def step(self) -> float:
        for work in self._clean, self._copy:
            try:
                work()
            except (Failure, sqlite3.Error, OSError) as error:
                self._say(words.NO_COPY_BECAUSE(trouble=error))
                self._submit(Post("copy", Notice(words.NO_COPY), NEWS_SHOWN))
                if database.is_damage(error):
                    self._store.check_again()
        return self._clock() + LOOK_EVERY

    def _clean(self) -> None:
        removed = removals.unfinished(self._folder) & self._store.scrubbed
        if (self._is_clean and not removed) or self._clock() < self._clean_at:
            return
        self._clean_at = self._clock() + RETRY
        if removed:
            copies.erase_names(self._folder)
            removals.finish(self._folder, removed)
            self._copied = None, 0, -inf  # a log with names erased cannot be played again
        elif not self._is_clean:
            copies.drop_uploads(self._folder)
            for copy in copies.newest_first(self._folder):
                copies.clean(copy, removals.asked(self._folder))
        self._is_clean, self._clean_at = True, -inf

    def _copy(self) -> None:
        """Only between matches, so that a recovery never brings a stale match back."""
        if not self._store.is_at_rest:
            return
        count, (history, copied, copied_at) = self._store.count, self._copied
        played, is_long_ago = count["matches"] - copied, self._clock() >= copied_at + EVERY_SECONDS
        if count["history"] != history or played >= EVERY_MATCHES or (played and is_long_ago):
            self._copied = count["history"], count["matches"], self._clock()  # even if it fails
            copies.add(self._folder, self._settings, copies.NIGHTLY)
            self._thin_out()

    def _thin_out(self) -> None:
        kept: dict[Path, Contents] = {}
        for copy in copies.newest_first(self._folder, copies.NIGHTLY):
            with contextlib.suppress(backup.BadBackup):
                kept[copy] = backup.listed(copy)
        for copy in _spare(kept):
            with contextlib.suppress(PermissionError):  # being downloaded, on Windows: next time
                files.remove(copy)


def _spare(kept: dict[Path, Contents]) -> list[Path]:
    """Of these, which come newest first."""
    spare = [
        copy
        for (_newer, new), (copy, old) in pairwise(kept.items())
        if old.history == new.history and (old.night == new.night or old.turns == new.turns)
    ]
    while len(left := [copy for copy in kept if copy not in spare]) > MOST_KEPT:
        play = {
            copy: kept[copy].turns - kept[older].turns
            for copy, older in pairwise(left[LATEST_KEPT:])
            if not nights.date_of(kept[copy].night) and kept[copy].uptime < SHORT_NIGHT
        }
        spare.append(min(play, key=play.__getitem__, default=left[-1]))
    return spare

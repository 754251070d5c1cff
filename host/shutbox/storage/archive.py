"""Getting entries onto a disk that may be full, read-only or damaged, and never raising for it."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from shutbox.errors import Failure
from shutbox.referee.sheet import Entry, Event, Started, Stored, TableSet, replayed
from shutbox.storage import copies, database, log, writing
from shutbox.storage.writing import Stamp

LONGEST_BACKLOG = 20_000  # entries, which is some nights of play; then the oldest matches go


class Archive:
    def __init__(self, folder: Path) -> None:
        self.db: sqlite3.Connection | None = None
        self.trouble = ""  # why nothing can be written just now
        # Damaged files that nobody has been told of, each with any copy that took its place.
        self.set_aside: list[tuple[Path, Path | None]] = []
        self.put_back: list[Path] = []  # likewise, copies of games that were deleted or replaced
        self._recovered: list[Path] = []  # the nightly copies that have been used
        self._folder = folder
        self._restored: sqlite3.Connection | None = None  # games that are to take the place of ours
        self._files: tuple[int, ...] = ()  # their identity when they were opened
        self._deleted: sqlite3.Connection | None = None  # now the only way to those games
        self._lock: sqlite3.Connection | None = None
        self._backlog: list[tuple[Entry | TableSet, Stamp]] = []
        self._stored: list[tuple[Event, Stamp]] = []  # of the open match, should it need a new home
        self._written: int | None = None  # entries in the database, as far as we know

    def open(self, stamp: Stamp) -> Stored:
        """With the last match, unless it was abandoned. Raises only for another box."""
        entries: list[Entry] = []
        table = None
        with self.guarded():
            db = self._connected()
            entries, table = log.last_match(db), log.last_table(db)
        if self.trouble:  # a disk that cannot be written may still be read
            with contextlib.suppress(Failure), database.reading(self._folder) as db:
                entries, table = log.last_match(db), log.last_table(db)
        self._remember((entry, stamp) for entry in entries)
        return log.to_resume(entries, table)

    def restore(self, path: Path, stamp: Stamp, resume: Callable[[Stored], None]) -> None:
        """Unless `resume` refuses, the next `write` puts these games in place of ours."""
        games = database.open_copy(path)
        try:
            entries = log.last_match(games)
            resume(log.to_resume(entries, log.last_table(games)))
        except BaseException:
            games.close()
            raise
        self._restored, self._backlog, self._stored, self._written = games, [], [], None
        self._remember((entry, stamp) for entry in entries)

    @property
    def is_behind(self) -> bool:
        return bool(self._backlog or self._restored) or not self.db or self._has_lost_its_files()

    @property
    def has_a_match_on(self) -> bool:
        return bool(self._stored)

    def _has_lost_its_files(self) -> bool:
        try:
            return database.identity(self._folder) != self._files
        except OSError:
            return False  # the next write will say what is wrong

    def add(self, entries: list[Entry | TableSet], stamp: Stamp) -> None:
        self._backlog += [(entry, stamp) for entry in entries]
        if len(self._backlog) > LONGEST_BACKLOG and any(map(_starts_a_match, entries)):
            starts = (at for at, (entry, _) in enumerate(self._backlog) if _starts_a_match(entry))
            self._backlog = self._backlog[next(filter(None, starts), 0) :]
            self._stored, self._written = [], None

    def write(self) -> None:
        for _ in range(2):  # the second time into a new database, if the first found damage
            try:
                with self.guarded():
                    self._write(self._connected())
            except Failure as another_box:  # it came while our disk was failing
                self.trouble = str(another_box)
            except Exception as error:  # a fault of ours: the entries wait for the next try
                self.trouble = repr(error)
            if self.db or self.trouble:
                return

    def _write(self, db: sqlite3.Connection) -> None:
        with database.transaction(db):
            written = writing.entries_written(db)
            if self._written is None:
                self._written = written
            # A commit that reported an error may have reached the disk all the same.
            for entry, stamp in self._backlog[max(written - self._written, 0) :]:
                writing.write(db, entry, stamp)
            written = writing.entries_written(db)
        self._remember(self._backlog)
        self._backlog, self._written, self.trouble = [], written, ""

    def _remember(self, stored: Iterable[tuple[Entry | TableSet, Stamp]]) -> None:
        for entry, stamp in stored:
            if isinstance(entry, Entry):
                self._stored.append((entry.event, stamp))
                if entry.ended_match:
                    self._stored = []

    def check(self, is_wanted_elsewhere: Callable[[], bool]) -> bool:
        """Looks for damage in every page. Whether it got to the end."""
        if not (db := self.db):
            return False
        with self.guarded():
            db.set_progress_handler(is_wanted_elsewhere, 20_000)
            try:
                database.check(db)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                    return False
                raise
            finally:
                db.set_progress_handler(None, 0)
        return True

    def close(self) -> None:
        for connection in filter(None, (self.db, self._deleted, self._restored, self._lock)):
            connection.close()

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Any use of `db` goes in here."""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.trouble = str(error)
            db, self.db = self.db, None
            if db:
                database.close_untouched(db, self._folder)
            if database.is_damage(error):
                self._recover()

    def _connected(self) -> sqlite3.Connection:
        if self._lock and self._has_lost_its_files():
            self._lock.close()
            self._lock, self._deleted, self.db = None, self.db or self._deleted, None
        self._lock = self._lock or database.lock(self._folder)
        if self._deleted:
            self.put_back.append(database.put_back(self._deleted, self._folder, self._files))
            self._deleted = None
            if self.put_back[-1].name != database.GAMES:
                self._write_the_match_again()
        if not self.db:
            if bad_log := database.set_aside_a_bad_log(self._folder):
                self.set_aside.append((bad_log, None))
            self.db = database.connect(self._folder)
            self._files = database.identity(self._folder)
        if self._restored:
            database.overwrite(self.db, self._restored)
            self._restored.close()
            self._restored = None
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log is as large as the games
        return self.db

    def _recover(self) -> None:
        try:
            # No copy is used twice, in case the fault is in it too.
            aside, copy = copies.recover(self._folder, self._recovered)
        except OSError as error:
            self.trouble = str(error)
            return
        self.set_aside.append((aside, copy))
        self._recovered += [copy] if copy else []
        self._write_the_match_again()

    def _write_the_match_again(self) -> None:
        if self._restored:  # it is among those games
            return
        entries = replayed(event for event, _ in self._stored)
        self._backlog[:0] = zip(entries, (stamp for _, stamp in self._stored), strict=True)
        self._stored, self._written, self.trouble = [], None, ""


def _starts_a_match(entry: Entry | TableSet) -> bool:
    return isinstance(entry, Entry) and isinstance(entry.event, Started)

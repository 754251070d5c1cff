"""Keeps a throw or a score from view until it is saved, so that no power cut undoes what was seen.

Any other event is seen at once, unless it follows one that waits.
"""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from shutbox.referee.sheet import Entry, Sheet, TableSet, Thrown

PATIENCE = 1.0  # seconds of waiting for the disk before play goes on without it


class _Hidden(NamedTuple):
    entry: Entry
    number: int  # that must be saved before it is seen; 0 if none need be
    seen_at: float


class PendingEvents:
    def __init__(self, waits_for_disk: bool) -> None:
        self._waits = waits_for_disk
        self._hidden: deque[_Hidden] = deque()
        self._to_save: list[Entry | TableSet] = []
        self._written = self._saved = 0  # events are numbered from 1
        self._late_at: deque[float] = deque()  # for each that is not saved yet

    @property
    def latest(self) -> Sheet | None:
        """The sheet as it will be once all is seen, if anything is hidden."""
        return self._hidden[-1].entry.sheet if self._hidden else None

    @property
    def is_saved(self) -> bool:
        return not self._late_at

    @property
    def late_at(self) -> float:
        """When the disk has kept play waiting for too long."""
        return self._late_at[0] if self._late_at else inf

    @property
    def reveals_at(self) -> float:
        if not self._hidden:
            return inf
        _entry, number, seen_at = self._hidden[0]
        return seen_at + (PATIENCE if number > self._saved else 0)

    def add(self, event: Entry | TableSet, seen_at: float) -> None:
        if self._waits:
            self._written += 1
            self._to_save.append(event)
            self._late_at.append(seen_at + PATIENCE)
        if isinstance(event, Entry):
            must_wait = isinstance(event.event, Thrown) or event.ended_turn or event.ended_match
            self._hidden.append(_Hidden(event, self._written if must_wait else 0, seen_at))

    def take_unsaved(self) -> tuple[list[Entry | TableSet], int]:
        """With the number of the last."""
        events, self._to_save = self._to_save, []
        return events, self._written

    def saved(self, number: int) -> None:
        while self._saved < min(number, self._written):
            self._saved += 1
            self._late_at.popleft()

    def reveal(self, now: float) -> Iterator[Entry]:
        """The entries that come into view now."""
        while now >= self.reveals_at:
            yield self._hidden.popleft().entry

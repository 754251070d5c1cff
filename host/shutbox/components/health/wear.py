"""What play shows of each flap's switch: whether it still moves, and whether it chatters."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from shutbox.box.box import Box
from shutbox.components.health.words import FLAP_NEEDS_A_CHECK, SWITCH_CHATTERS, SWITCH_IS_STILL
from shutbox.game.pieces import MOST_FLAPS, NO_FLAPS, Flaps, is_among
from shutbox.referee.commands import Post
from shutbox.referee.sheet import Entry, Started
from shutbox.referee.view import View
from shutbox.selftest.findings import WEAR_FILE, Fault, Finding
from shutbox.storage.store import SqliteStore
from shutbox.table.notice import Notice
from shutbox.words.language import speaking
from shutbox.worker import Worker

WRITE_EVERY = 600.0  # seconds: an SD card wears too
# A match counts only if the flap could have been lowered in it. Even one that players pass over
# three times in four goes unused for this long only once in 100,000 tries.
MANY_MATCHES = 40
MANY_SPIKES = 50  # each match halves the count, so knocks on the table never add up
LONGEST_BOUNCE = 100  # edges; more of them with no steady change are a spike too
MOST = 9999


class WearCounts:
    def __init__(self, stored: dict[str, Any], broken: Flaps) -> None:
        self.go_on_from(stored)
        self._broken = NO_FLAPS
        self.leave_out(broken)
        self._down = self._steady = NO_FLAPS
        self._edges: dict[int, int] = {}  # of each switch that has not come to rest
        self._moved = self._wanted = NO_FLAPS  # in this match

    def go_on_from(self, stored: dict[str, Any]) -> None:
        self._still, self._spikes = _counts(stored.get("still")), _counts(stored.get("spikes"))

    def leave_out(self, broken: Flaps) -> None:
        """A broken flap's counts are dropped, so that it starts afresh once it is mended."""
        for flap in broken ^ self._broken:
            del self._still[flap], self._spikes[flap]
        self._broken = broken

    def as_json(self) -> dict[str, Any]:
        flaps = range(1, MOST_FLAPS + 1)
        counts = {"still": self._still, "spikes": self._spikes}
        return {name: [min(count[flap], MOST) for flap in flaps] for name, count in counts.items()}

    @property
    def findings(self) -> list[Finding]:
        limits = (
            (Fault.STILL, self._still, MANY_MATCHES),
            (Fault.CHATTERS, self._spikes, MANY_SPIKES),
        )
        return [
            Finding(fault, flap, count)
            for fault, counts, many in limits
            for flap, count in sorted(counts.items())
            if count >= many and flap not in self._broken
        ]

    def board_found(self, down: Flaps) -> None:
        self._down = self._steady = down
        self._edges.clear()

    def flaps_moved(self, down: Flaps) -> None:
        for flap in down ^ self._down:
            self._edges[flap] = edges = self._edges.get(flap, 0) + 1
            if edges % LONGEST_BOUNCE == 0:
                self._spike(flap)
        self._down = down

    def flaps_settled(self, steady: Flaps) -> None:
        moved = steady ^ self._steady
        for flap in self._edges.keys() - (self._down ^ steady):
            del self._edges[flap]
            if flap not in moved:
                self._spike(flap)
        for flap in moved:
            del self._still[flap]
        self._steady, self._moved = steady, self._moved | moved

    def report(self, entry: Entry) -> None:
        sheet = entry.sheet
        if isinstance(entry.event, Started):
            self._moved = self._wanted = NO_FLAPS
        left_out = sheet.stuck & sheet.table.rules.flaps
        moves = () if sheet.house_plays else sheet.turn.legal_moves
        self._wanted = self._wanted.union(left_out, *moves)
        if entry.ended_match and self._moved - self._broken:
            self._still.update(self._wanted - self._moved)
            self._spikes = Counter({flap: count // 2 for flap, count in self._spikes.items()})
            self._moved = NO_FLAPS

    def _spike(self, flap: int) -> None:
        self._spikes[flap] = min(self._spikes[flap] + 1, MOST)


def _counts(stored: object) -> Counter[int]:
    counts = enumerate(stored[:MOST_FLAPS] if isinstance(stored, list) else [], 1)
    return Counter({f: n for f, n in counts if is_among(n, range(MOST + 1))})


class WearMonitor(WearCounts, Worker):
    """Tells the table and the owner of a worn switch, and has the counts kept."""

    name = "wear"

    def __init__(self, box: Box, store: SqliteStore, clock: Callable[[], float]) -> None:
        WearCounts.__init__(self, store.kept(WEAR_FILE), box.view().venue.broken)
        Worker.__init__(self)
        self._box, self._store, self._clock = box, store, clock
        self._kept, self._kept_at = self.as_json(), clock()
        self._suspects, self._size = NO_FLAPS, 0
        store.on_restored.append(self._take_the_restored)
        box.flap_listeners.append(self)
        box.workers.append(self)
        box.subscribe(self._show)

    def step(self) -> float:
        if (now := self._clock()) >= self._kept_at + WRITE_EVERY:
            self._kept_at = now
            self._keep()
        return self._kept_at + WRITE_EVERY

    def close(self) -> None:
        self._keep()

    def flaps_settled(self, steady: Flaps) -> None:
        super().flaps_settled(steady)
        self._tell_of_changes()

    def _show(self, view: View, news: Sequence[Entry]) -> None:
        self._size = view.size
        self.leave_out(view.venue.broken)
        for entry in news:
            self.report(entry)
        self._tell_of_changes()

    def _take_the_restored(self) -> None:
        counts = self._store.kept(WEAR_FILE)
        with self._box.lock:
            self.go_on_from(counts)
            self._tell_of_changes()

    def _tell_of_changes(self) -> None:
        faults = {each.flap: each.fault for each in self.findings if each.flap <= self._size}
        changed, self._suspects = self._suspects.symmetric_difference(faults), frozenset(faults)
        for flap in sorted(changed):
            notice = Notice(FLAP_NEEDS_A_CHECK, {"flap": flap}) if flap in faults else None
            self._box.submit(Post(f"wear {flap}", notice))
            if notice:
                with speaking(self._box.view().language):
                    line = SWITCH_IS_STILL if faults[flap] is Fault.STILL else SWITCH_CHATTERS
                    self._box.say(line(flap=flap))
        if changed:
            self._keep()

    def _keep(self) -> None:
        if (counts := self.as_json()) != self._kept:
            self._kept = counts
            self._store.keep(WEAR_FILE, counts)

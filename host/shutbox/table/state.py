"""What the table keeper is handed: how things stand, and someone to write its decisions down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, Protocol

from shutbox.game.pieces import MOST_FLAPS
from shutbox.table.knockout import Place
from shutbox.table.lineup import Lineup
from shutbox.table.table import Table
from shutbox.table.venue import Venue


@dataclass(frozen=True)
class TableState:
    """The referee's position adds the match to it."""

    venue: Venue
    next_table: Table  # its hints and its language count at once
    touched_at: float
    used_at: float = -inf  # when the table last had a hand or a phone on it
    lineup: Lineup = field(default_factory=Lineup)
    size: int = 0  # until a board answers

    @property
    def size_for_games(self) -> int:
        return max(self.size, self.venue.grows_to)

    @property
    def size_for_choices(self) -> int:
        """Until a board answers, any game may turn out to fit."""
        return self.size_for_games or MOST_FLAPS


class Scorekeeping(Protocol):
    """The scorekeeper, which keeps the table's changes in order with the match's events."""

    pick: Callable[[int], int]

    @property
    def position(self) -> TableState: ...
    @property
    def table_in_play(self) -> Table | None: ...
    def note(self, **fields: Any) -> None: ...
    def touch(self, now: float) -> None: ...
    def rename(self, renamed: Callable[[Table], Table], now: float, in_result: bool) -> None: ...
    def write_table(self, now: float, replayed: Place | None = None) -> None: ...
    def set_table(
        self, table: Table, now: float, is_new_group: bool = False, lineup: Lineup | None = None
    ) -> None: ...

"""How things stand at the table. Only the scorekeeper makes a new position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from shutbox.game import Turn
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.game.prospects import Prospect, prospects
from shutbox.odds.advice import Advice, Hint
from shutbox.odds.opponent import Plan
from shutbox.referee.sheet import Sheet
from shutbox.referee.show import Highlight
from shutbox.referee.view import Cue
from shutbox.table.state import TableState
from shutbox.table.table import Game, Table
from shutbox.wiring.board import Signal


@dataclass(frozen=True)
class Position(TableState):
    """What follows from it is worked out once, so that a flap's edge need not."""

    sheet: Sheet | None = None  # as the players see it
    stuck: Flaps = NO_FLAPS
    stuck_up: Flaps = NO_FLAPS  # those of them that are stuck standing
    pressed_at: float | None = None
    was_left: bool = False  # for so long that whoever is at the box now may be a stranger
    dice_chosen: tuple[Flaps, int] | None = None  # for which open flaps, and how many
    confirming: tuple[str, float] = ("", -inf)  # the menu's last choice, and until when
    new_record: bool = False  # the last turn set one
    solo_bests: Mapping[Game, int] = field(default_factory=dict)  # since a shut box, or a lull
    highlight: Highlight | None = None  # until its time is up, or ROLL is pressed

    # Passing remarks, which any touch ends
    cue: Cue | None = None
    refused_until: float = -inf
    refusals: int = 0  # taps turned down in a row
    show: Signal | None = None
    show_ends: float = -inf

    # What the referee is told, and decides with
    has_leds: bool = True  # or else the screen shows the legal flaps
    has_screen: bool = False  # or else the LEDs show the dice
    is_hushed: bool = False
    records: Mapping[Game, int] = field(default_factory=dict)
    regulars: tuple[str, ...] = ()  # for the menu, the latest to play first
    advice: Advice | None = None  # for hints
    plan: Plan | None = None  # the house's

    @cached_property
    def playing(self) -> Sheet | None:
        return self.sheet if self.sheet and not self.sheet.match.is_over else None

    @cached_property
    def table(self) -> Table:
        """A match keeps the table that it began with."""
        if self.playing:
            return self.playing.table
        return self.sheet.followed_by(self.next_table) if self.sheet else self.next_table

    @cached_property
    def turn(self) -> Turn:
        """The turn under way, or the one that the next throw would begin."""
        rules = self.next_table.rules
        return self.playing.turn if self.playing else Turn(rules, rules.flaps - self.stuck)

    @cached_property
    def in_play(self) -> Flaps:
        return self.turn.rules.flaps if self.playing else self.turn.open

    @cached_property
    def real_dice(self) -> bool:
        """For the turn under way, or the next."""
        return self.playing.uses_real_dice if self.playing else self.next_table.real_dice

    @property
    def is_spoken_for(self) -> bool:
        """A rematch would take the table from those whom the box has called."""
        return bool(self.next_table.called) or self.table.is_heat

    @property
    def sound(self) -> bool:
        return self.next_table.sound and not self.is_hushed

    @property
    def regulars_on_offer(self) -> tuple[str, ...]:
        return self.regulars if self.venue.regulars else ()

    @cached_property
    def can_start(self) -> bool:
        """Stuck flaps may leave the chosen rules no first move."""
        return not self.stuck or self.next_table.rules.has_a_move(self.in_play)

    @cached_property
    def hints(self) -> tuple[Hint, ...]:
        """For the throw that waits, best first."""
        is_current = self.advice and self.playing and self.advice.turn is self.playing.turn
        is_wanted = self.next_table.gives_hints and not (self.playing and self.playing.house_plays)
        return self.advice.hints if self.advice and is_current and is_wanted else ()

    @cached_property
    def shows_sums(self) -> bool:
        return self.next_table.shows_sums

    @property
    def makes_practice(self) -> bool:
        return self.venue.practice or self.next_table.gives_hints

    @property
    def record(self) -> int | None:
        return self.records.get(self.table.game)

    @property
    def sets_records(self) -> bool:
        if self.playing:
            return self.playing.sets_records and not self.playing.house_plays
        return not self.makes_practice and not self.stuck & self.next_table.rules.flaps

    @cached_property
    def to_beat(self) -> int | None:
        if self.table.seats == 1:
            return self.solo_bests.get(self.table.game)
        return self.playing.match.to_beat if self.playing else None

    def prospects(self, move: Flaps, dice: int) -> tuple[Prospect, ...]:
        """Of a throw after this move."""
        rules, open, sheet = self.turn.rules, self.turn.open - move, self.playing
        match, unscored = (sheet.match, sheet.unscored) if sheet else (None, NO_FLAPS)
        return prospects(rules, open, dice, match, self.to_beat, unscored)

    def can_leave_out(self, flaps: Flaps) -> bool:
        """A next turn must still have a first move."""
        return self.turn.rules.has_a_move(self.in_play - self.stuck - flaps)

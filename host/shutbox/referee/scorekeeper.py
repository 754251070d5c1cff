"""The scorekeeper writes the match and the table down, and is the only one to change the position.

It knows nothing of where the flaps are, or of modes.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import Any

from shutbox.game.pieces import MOST_FLAPS, Dice, Flaps
from shutbox.odds import opponent
from shutbox.odds.opponent import Plan, Target
from shutbox.referee import lights
from shutbox.referee.lights import Sound
from shutbox.referee.pending import PendingEvents
from shutbox.referee.position import Position
from shutbox.referee.sheet import (
    Abandoned,
    Began,
    Entry,
    Event,
    GaveUp,
    LeftOut,
    Lowered,
    MadePractice,
    Sheet,
    Started,
    Stored,
    TableSet,
    Thrown,
    entered,
)
from shutbox.referee.view import Cue
from shutbox.table.knockout import Place
from shutbox.table.lineup import Lineup
from shutbox.table.table import HEAT, Table
from shutbox.table.venue import Venue

LEFT_AFTER = 3 * 60


class Scorekeeper:
    def __init__(
        self,
        venue: Venue,
        stored: Stored | None,
        throw: Callable[[int], Dice],
        pick: Callable[[int], int],
        now: float,
    ) -> None:
        """With nothing `stored` there is no disk. All chance comes from `throw` and `pick`."""
        self.position = Position(venue, venue.table, now)
        self.pending = PendingEvents(waits_for_disk=stored is not None)
        self._throw, self.pick = throw, pick
        self._news: list[Entry] = []
        self._record_at_stake: int | None = None  # as it stood before the turn could change it
        self.resume(stored or Stored(), now)

    def resume(self, stored: Stored, now: float) -> None:
        venue, (sheet, table_set) = self.position.venue, stored
        table, lineup = (
            (table_set.table, table_set.lineup) if table_set else (venue.table, Lineup())
        )
        if table_set and table_set.owners != venue.table:
            table = venue.carried_over(table, table_set.owners, MOST_FLAPS)
            lineup = lineup.due() if table.called == HEAT else lineup
        self.touch(now, next_table=table, sheet=sheet, lineup=lineup)
        self.note(used_at=-inf if table == venue.table else now)
        if playing := self.position.playing:
            self.note(stuck=playing.stuck, stuck_up=playing.stuck_up)
        self.mark_practice(now)

    @property
    def match_on(self) -> Sheet | None:
        """Counting the events that are still hidden."""
        sheet = self.pending.latest or self.position.sheet
        return sheet if sheet and not sheet.match.is_over else None

    def note(self, **fields: Any) -> None:
        self.position = replace(self.position, **fields)

    def touch(self, now: float, **fields: Any) -> None:
        was_left = self.position.was_left or now >= self.position.touched_at + LEFT_AFTER
        fields |= {"touched_at": now, "used_at": now, "was_left": was_left}
        self.note(show=None, refused_until=-inf, **fields)

    # The match

    def write(self, event: Event, seen_at: float) -> None:
        entry = entered(self.match_on, event)
        if entry.ended_turn:
            self._record_at_stake = self.position.record
        self.pending.add(entry, seen_at)

    def go_on(self, move: Flaps, now: float) -> None:
        """Starts the match, or makes the move final."""
        if not self.position.playing:
            self.start(self.position.table, now)
        elif move:
            self.write(Lowered(move), now)

    def start(self, table: Table, now: float) -> None:
        lineup = self.position.lineup.begun(table)
        self.set_table(replace(self.position.next_table, called=""), now, lineup=lineup)
        self.write(Started(table, self.position.makes_practice), now)
        if self.position.stuck:
            self.write(LeftOut(self.position.stuck, self.position.stuck_up), now)

    def throw(self, count: int, lands_at: float) -> Dice:
        dice = self._throw(count)
        self.note(dice_chosen=None)
        self.write(Thrown(dice), lands_at)
        return dice

    def give_up(self, now: float) -> None:
        if not (sheet := self.match_on) or sheet.house_plays:
            return
        match = sheet.match
        has_played = sheet.play or any(match.players[seat - 1].scores for seat in match.contenders)
        # Between the last two, when neither has thrown, there is nothing to win.
        self.write(Abandoned() if len(match.contenders) == 2 and not has_played else GaveUp(), now)

    def leave_out(self, stuck: Flaps, up: Flaps, now: float) -> None:
        self.note(stuck=stuck, stuck_up=up)
        if self.match_on:
            self.write(LeftOut(stuck, up), now)

    def abandon(self, now: float) -> None:
        if self.match_on:
            self.write(Abandoned(), now)

    def mark_practice(self, now: float) -> None:
        if self.position.makes_practice and (sheet := self.match_on) and not sheet.practice:
            self.write(MadePractice(), now)

    # The house's choices

    def _plan(self, sheet: Sheet) -> Plan | None:
        plan = self.position.plan
        return plan if plan and plan.target == Target.of(sheet.match) else None

    @property
    def house_is_ready(self) -> bool:
        sheet = self.match_on
        return not sheet or sheet.table.opponent != "perfect" or bool(self._plan(sheet))

    def house_dice(self, sheet: Sheet) -> int:
        return opponent.dice_for(sheet.table.opponent, sheet.turn, self._plan(sheet))

    def house_move(self, sheet: Sheet) -> Flaps:
        return opponent.move_for(sheet.table.opponent, sheet.turn, self._plan(sheet), self.pick)

    def finish_house_turn(self, move_shown: Flaps, now: float) -> None:
        if move_shown:
            self.write(Lowered(move_shown), now)
        while (sheet := self.match_on) and sheet.house_plays:
            if sheet.turn.legal_moves:
                self.write(Lowered(self.house_move(sheet)), now)
            else:
                self.throw(self.house_dice(sheet), now)

    # The table

    def set_table(
        self, table: Table, now: float, is_new_group: bool = False, lineup: Lineup | None = None
    ) -> None:
        """A new group takes the last one's result off the screens."""
        position, lineup = self.position, lineup or self.position.lineup
        sheet = None if is_new_group and not position.playing else position.sheet
        if table != position.next_table or sheet is not position.sheet or lineup != position.lineup:
            self.note(next_table=table, sheet=sheet, lineup=lineup)
            self.write_table(now)

    def write_table(self, now: float, replayed: Place | None = None) -> None:
        position = self.position
        table_set = TableSet(
            position.next_table,
            position.venue.table,
            bool(position.sheet),
            position.lineup,
            replayed,
        )
        self.pending.add(table_set, now)

    # What comes into view

    def reveal(self, now: float) -> Iterator[Entry]:
        """The entries that come into view now."""
        for entry in self.pending.reveal(now):
            self._news.append(entry)
            self.note(sheet=entry.sheet)
            if isinstance(entry.event, Started):
                self.note(advice=None)
            if isinstance(entry.event, Started | Began | Thrown | Lowered):
                self.note(was_left=False)
            if (
                entry.ended_match and self.position.lineup.is_due
            ):  # those who waited have their turn
                self.note(used_at=-inf)
            if entry.ended_turn or entry.ended_match:
                self._celebrate(entry, now)
            yield entry

    def take_news(self) -> list[Entry]:
        """The entries that came into view since the last call."""
        news, self._news = self._news, []
        return news

    def _celebrate(self, entry: Entry, now: float) -> None:
        sheet, record = entry.sheet, self._record_at_stake
        score = entry.ended_turn.score if entry.ended_turn else None
        may_count = sheet.sets_records and entry.player != sheet.table.house_seat
        is_record = may_count and score is not None and record is not None and score < record
        self.note(new_record=is_record)
        if score == 0:
            show, sound = lights.shut_show(sheet.turn.rules.flaps), Sound.SHUT
        elif is_record or (sheet.match.winner and len(sheet.match.players) > 1):
            show, sound = lights.win_show(sheet.turn.rules.flaps), Sound.WIN
        else:
            return
        self.note(show=show, show_ends=now + lights.length(show), cue=Cue(sound, now))

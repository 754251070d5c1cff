"""The scorekeeper writes the match and the table down, and is the only one to change the position.

It knows nothing of where the flaps are, or of modes.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import Any

from shutbox.game.pieces import MOST_FLAPS, NO_FLAPS, Dice, Flaps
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
    Joined,
    LastTurn,
    LeftOut,
    Lowered,
    MadePractice,
    Named,
    Sheet,
    Started,
    Stored,
    TableSet,
    Thrown,
    entered,
)
from shutbox.referee.show import Flight, Highlight, Occasion, narrowly_missed
from shutbox.referee.view import Cue
from shutbox.table.keeper import TABLE_KEPT
from shutbox.table.knockout import Place
from shutbox.table.lineup import Lineup
from shutbox.table.notice import Refused
from shutbox.table.table import Table
from shutbox.table.venue import Venue
from shutbox.wiring.board import Signal

LEFT_AFTER = 3 * 60
MATCH_KEPT = 30 * 60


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
        table = table_set.table if table_set else venue.table
        lineup = table_set.lineup if table_set else Lineup()
        if table_set and table_set.owners != venue.table:
            table = venue.carried_over(table, table_set.owners, MOST_FLAPS)
            lineup = lineup.after_new_settings(table)
        self.touch(now, next_table=table, sheet=sheet, lineup=lineup)
        self.note(used_at=-inf if table == venue.table else now)
        if playing := self.position.playing:
            self.note(stuck=playing.stuck, stuck_up=playing.stuck_up)
            if playing.table.seats == 1:
                scores = playing.table.to_beat, *playing.match.players[0].scores
                since_a_shut = [*takewhile(bool, reversed(scores))]
                self.note(
                    solo_bests={playing.table.game: min(since_a_shut)} if since_a_shut else {}
                )
        self._mark_practice(now)

    @property
    def match_on(self) -> Sheet | None:
        """Counting the events that are still hidden."""
        sheet = self.pending.latest or self.position.sheet
        return sheet if sheet and not sheet.match.is_over else None

    @property
    def table_in_play(self) -> Table | None:
        """Until the players have seen the match end."""
        sheet = self.position.playing or self.match_on
        return sheet.table if sheet else None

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
            self._start(self.position.table, now)
        elif move:
            self.write(Lowered(move), now)

    def _start(self, table: Table, now: float) -> None:
        lineup = self.position.lineup.begun(table)
        self.set_table(replace(self.position.next_table, called=""), now, lineup=lineup)
        table = replace(
            table, to_beat=self.position.solo_bests.get(table.game, 0) if table.seats == 1 else 0
        )
        self.write(Started(table, self.position.makes_practice), now)
        if self.position.stuck:
            self.write(LeftOut(self.position.stuck, self.position.stuck_up), now)

    def rematch(self, ends_the_match: bool, now: float) -> None:
        position, last = self.position, self.pending.latest or self.position.sheet
        if position.is_spoken_for:
            raise Refused("others are next")
        if (on := self.match_on) and not (on.play or on.last_turn):
            return  # a repeat: the match is as new as another would be
        if on and not ends_the_match:
            raise Refused("not in the lobby")
        if not last:
            raise Refused("no last match")
        if not (rules := position.next_table.rules).has_a_move(rules.flaps - position.stuck):
            raise Refused("unplayable rules")
        self.abandon(now)
        self._start(last.followed_by(position.next_table), now)

    def join(self, seat: int | None, now: float) -> None:
        if (sheet := self.match_on) and seat is not None and seat <= sheet.table.people:
            return  # a repeat
        if not sheet or not sheet.can_join:
            raise Refused("cannot join")
        self.write(Joined(), now)
        self.set_table(replace(self.position.next_table, players=sheet.table.people + 1), now)

    def throw(self, count: int, now: float, move: Flaps = NO_FLAPS, tumbles: bool = True) -> Flight:
        """After `move`, which is written but not yet in the position."""
        position = self.position
        tumble = position.venue.tumble * tumbles
        flight = Flight.of(self._throw(count), position.prospects(move, count), tumble, now)
        cue = Cue(Sound.SUSPENSE, now) if flight.prospects and tumble else position.cue
        self.note(dice_chosen=None, cue=cue)
        self.write(Thrown(flight.dice), flight.lands_at)
        return flight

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

    def _mark_practice(self, now: float) -> None:
        if self.position.makes_practice and (sheet := self.match_on) and not sheet.practice:
            self.write(MadePractice(), now)

    # The table

    def set_table(
        self, table: Table, now: float, is_new_group: bool = False, lineup: Lineup | None = None
    ) -> None:
        """A new group takes the last one's result off the screens."""
        position, lineup = self.position, lineup or self.position.lineup
        sheet = None if is_new_group and not position.playing else position.sheet
        if table != position.next_table or sheet is not position.sheet or lineup != position.lineup:
            highlight = position.highlight if sheet else None
            self.note(next_table=table, sheet=sheet, lineup=lineup, highlight=highlight)
            self.write_table(now)
            self._mark_practice(now)

    def rename(self, renamed: Callable[[Table], Table], now: float, in_result: bool) -> None:
        self.set_table(renamed(self.position.next_table), now)
        if in_result and (shown := self.position.sheet) and shown.match.is_over:
            self.note(sheet=replace(shown, table=renamed(shown.table)))
        if (sheet := self.match_on) and renamed(sheet.table) != sheet.table:
            self.write(Named(renamed(sheet.table).names), now)

    def write_table(self, now: float, replayed: Place | None = None) -> None:
        position = self.position
        table, owners = position.next_table, position.venue.table
        self.pending.add(
            TableSet(table, owners, bool(position.sheet), position.lineup, replayed), now
        )

    # What time brings

    @property
    def moments(self) -> list[float]:
        """When the position, or the view of it, may change by itself."""
        position, pending = self.position, self.pending
        remarks = [position.show_ends, position.refused_until, position.confirming[1]]
        remarks += [position.highlight.ends] if position.highlight else []
        return [pending.reveals_at, pending.late_at, position.touched_at + MATCH_KEPT, *remarks]

    def tick(self, now: float) -> None:
        position = self.position
        if position.show and now >= position.show_ends:
            self.note(show=None)
        if position.highlight and now >= position.highlight.ends:
            self.note(highlight=None)
        if position.solo_bests and now >= position.touched_at + TABLE_KEPT:
            self.note(solo_bests={})
        is_idle = position.venue.is_shared and now >= position.touched_at + MATCH_KEPT
        if is_idle and not self.pending.latest:
            self.abandon(now)

    def reveal(self, now: float) -> Iterator[Entry]:
        """The entries that come into view now."""
        for entry in self.pending.reveal(now):
            self._news.append(entry)
            before = self.position
            self.note(sheet=entry.sheet)
            if isinstance(entry.event, Started):
                self.note(advice=None)
            if isinstance(entry.event, Started | Began | Thrown | Lowered):
                self.note(was_left=False, highlight=None)
            if entry.ended_match and self.position.lineup.is_due:
                self.note(used_at=-inf)  # those who waited have their turn
            if (
                isinstance(entry.event, Thrown)
                and before.cue
                and before.cue.sound is Sound.SUSPENSE
            ):
                self.note(cue=None)
            if entry.ended_turn:
                self._after_a_turn(entry.ended_turn, before, now)
            elif entry.ended_match:
                self.note(new_record=False)
            yield entry

    def take_news(self) -> list[Entry]:
        """The entries that came into view since the last call."""
        news, self._news = self._news, []
        return news

    def _after_a_turn(self, turn: LastTurn, before: Position, now: float) -> None:
        """`before` is how things stood before the turn's last event."""
        sheet, record, score = self.position.sheet, self._record_at_stake, turn.score
        assert sheet
        winner = sheet.match.winner if sheet.table.seats > 1 else None
        knockout = before.lineup.ended(winner).knockout if sheet.table.is_heat else None
        may_count = sheet.sets_records and turn.player != sheet.table.house_seat
        dice = len(turn.dice) or before.turn.rules.usual_dice(turn.open)
        missed = narrowly_missed(turn, before.prospects(NO_FLAPS, dice))
        leads = _beats(score, before.to_beat)
        is_solo = sheet.table.seats == 1 and not sheet.had_stuck_flaps
        is_so = {
            Occasion.CHAMPION: knockout and knockout.champion is not None,
            Occasion.SHUT: score == 0,
            Occasion.WIN: winner,
            Occasion.RECORD: may_count and _beats(score, record),
            Occasion.LEAD: leads,
            Occasion.NEAR_MISS: missed,
        }
        occasions = tuple(occasion for occasion in Occasion if is_so[occasion])
        self.note(new_record=Occasion.RECORD in occasions)
        if score == 0:
            self.note(solo_bests={})
        elif score and is_solo and (leads or before.to_beat is None):
            self.note(solo_bests={**before.solo_bests, sheet.table.game: score})
        if occasions:
            self._stage(Highlight(occasions, turn, before.to_beat, missed, now), sheet)

    def _stage(self, highlight: Highlight, sheet: Sheet) -> None:
        _seconds, meaning, sound = highlight.staging
        self.note(highlight=highlight, cue=Cue(sound, highlight.since))
        if meaning:
            self.put_on(Signal(meaning, sheet.turn.rules.flaps), highlight.since)

    def put_on(self, show: Signal, now: float, **fields: Any) -> None:
        self.note(show=show, show_ends=now + lights.length(show), **fields)


def _beats(score: int | None, other: int | None) -> bool:
    return score is not None and other is not None and score < other

"""Decides who plays next, and what: on a command, on new settings, and when the table is idle."""

from collections.abc import Callable
from dataclasses import replace

from shutbox.game.pieces import Flaps
from shutbox.table import commands, organising
from shutbox.table.notice import Invalid, Refused
from shutbox.table.state import Scorekeeping
from shutbox.table.table import NO_NAMES, Table
from shutbox.table.venue import Venue

IN_USE = 2 * 60  # after a touch, the queue does not take the table for this long
TABLE_KEPT = 5 * 60


class TableKeeper:
    def __init__(self, keeper: Scorekeeping) -> None:
        self.strangers_wait = False  # for a match that was left to be written off
        self._keeper = keeper
        self._next_venue: Venue | None = None
        self._is_unwanted: Callable[[str], bool] = lambda name: False

    def obey(self, command: commands.OfTheTable, now: float) -> None:
        """Only a choice is a touch. The rest comes from across the room."""
        keeper, state = self._keeper, self._keeper.position
        match command:
            case commands.Configure(venue):
                if not venue.fits(venue.table.rules, state.size_for_choices):
                    raise Invalid("unplayable rules")
                self._next_venue = venue
            case commands.Forget(is_unwanted):
                self._is_unwanted = is_unwanted
                lineup = state.lineup.without_names(is_unwanted)
                keeper.set_table(state.next_table.without_names(is_unwanted), now, lineup=lineup)
                keeper.rename(lambda table: table.without_names(is_unwanted), now, in_result=True)
            case commands.Rename():
                keeper.rename(command.applied_to, now, in_result=True)
            case commands.OfTheLineup():
                self._organise(command, now)
            case _:
                self._choose(command, now)
                keeper.touch(now)

    def _choose(self, command: commands.OfTheTable, now: float) -> None:
        keeper, state = self._keeper, self._keeper.position
        table, current = state.next_table, keeper.table_in_play or state.next_table
        match command:
            case commands.Choose() | commands.Name() if current.is_heat:
                raise Refused("heat called")
            case commands.Choose(players=players):
                chosen = command.applied_to(table, state.venue, state.size_for_choices)
                if keeper.table_in_play:
                    raise Refused("not in the lobby")
                keeper.set_table(chosen, now, bool(players) and chosen.people != table.people)
            case commands.NewGroup(players):
                chosen = replace(table, players=players, names=NO_NAMES, called="")
                keeper.set_table(chosen, now, is_new_group=True)
            case commands.Name():
                seat, name = command.checked(current, self._is_unwanted)
                keeper.rename(lambda table: table.seating(seat, name), now, in_result=False)
            case commands.Prefer():
                keeper.set_table(command.applied_to(table, state.venue), now)

    def _organise(self, command: commands.OfTheLineup, now: float) -> None:
        keeper, state, before = self._keeper, self._keeper.position, self._keeper.position.lineup
        lineup = organising.after(command, state, self._is_unwanted, keeper.pick)
        if lineup == before:
            return
        is_heat_next = lineup.next_heat and not lineup.is_casual
        is_same_call = lineup.queue[:1] == before.queue[:1] and not is_heat_next
        if state.next_table.is_called_group and is_same_call:
            lineup = replace(lineup, is_due=before.is_due)  # they keep what they have chosen
        if isinstance(command, commands.Replay):
            keeper.note(lineup=lineup)
            keeper.write_table(now, replayed=before.played((command.round, command.number)))
        else:
            keeper.set_table(state.next_table, now, lineup=lineup)

    def fit_the_box(self, in_use: Flaps, now: float) -> None:
        """It may have been rebuilt. Broken flaps that are in use come out when the match ends."""
        keeper, state, venue = self._keeper, self._keeper.position, self._keeper.position.venue
        if in_use & venue.broken:
            self._next_venue = self._next_venue or venue
            keeper.note(venue=replace(venue, broken=venue.broken - in_use))
        if not venue.fits(state.next_table.rules, state.size_for_games):
            keeper.set_table(venue.table, now, lineup=state.lineup.due())

    # Between matches

    @property
    def moments(self) -> list[float]:
        """When `tick` may have something to do."""
        state = self._keeper.position
        return [state.used_at + IN_USE, state.touched_at + TABLE_KEPT]

    def tick(self, scored: Table | None, winner: int | None, now: float) -> None:
        """`scored` and `winner` are of the result on show."""
        keeper, state = self._keeper, self._keeper.position
        if keeper.table_in_play:
            return
        if venue := self._next_venue:
            self._next_venue = None
            self._follow(venue, now)
        is_idle = now >= state.touched_at + TABLE_KEPT and not state.lineup.is_due
        if (is_idle and state.venue.is_shared) or self.strangers_wait:
            self.strangers_wait = False
            self._clear(scored, now)
        if keeper.position.lineup.is_due:
            self._call_the_next(winner if scored and scored.is_heat else None, now)

    def _follow(self, venue: Venue, now: float) -> None:
        keeper, state = self._keeper, self._keeper.position
        table, old = state.next_table, state.venue
        if (rules := venue.games.get(table.preset)) and rules != old.games.get(table.preset):
            table = replace(table, rules=rules)
        table = venue.carried_over(table, old.table, state.size_for_choices)
        keeper.note(venue=venue, next_table=table, lineup=state.lineup.after_new_settings(table))
        if (table, venue.table) != (state.next_table, old.table):
            keeper.write_table(now)

    def _clear(self, scored: Table | None, now: float) -> None:
        """Nobody is playing. A heat waits, but a group that was called has gone."""
        keeper, state = self._keeper, self._keeper.position
        if not state.next_table.is_heat:
            owners = state.venue.table
            lineup = state.lineup.skipped() if state.next_table.is_called_group else state.lineup
            # A solo score can stay up, since no rematch follows from it.
            is_new_group = bool(scored and scored.seats * owners.seats > 1)
            keeper.set_table(owners, now, is_new_group, replace(lineup, is_casual=False).due())

    def _call_the_next(self, heats_winner: int | None, now: float) -> None:
        """Also after a power cut, which may have come between a heat's end and this."""
        keeper, state = self._keeper, self._keeper.position
        last, venue, lineup = state.next_table, state.venue, state.lineup.ended(heats_winner)
        table = lineup.call(venue, state.size_for_choices)
        if table and table.is_called_group and not last.called and now < state.used_at + IN_USE:
            return
        if table and table.is_heat:
            table = replace(table, sound=last.sound, language=last.language)
        is_new_group = last.is_called_group  # the last match's players have made way already
        keeper.set_table(table or (venue.table if last.called else last), now, is_new_group, lineup)
        if table:
            keeper.note(touched_at=now)  # wakes the screen, and gives them time to come

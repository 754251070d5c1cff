"""Who plays next, and what: the commands of phones and the owner, and a table left idle."""

from collections.abc import Callable
from dataclasses import replace

from shutbox.game.pieces import flaps_up_to
from shutbox.referee import commands, lights, organising
from shutbox.referee.commands import Command, Invalid, Refused
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.sheet import (
    Joined,
    Named,
)
from shutbox.referee.view import Notice
from shutbox.table.table import GROUP, HEAT, NO_NAMES, Table
from shutbox.table.venue import Venue

IN_USE = 2 * 60  # after a touch, the queue does not take the table for this long
TABLE_KEPT = 5 * 60
MATCH_KEPT = 30 * 60


class TableKeeper:
    def __init__(self, keeper: Scorekeeper) -> None:
        """Whatever it decides, the scorekeeper writes down."""
        self._keeper = keeper
        self._next_venue: Venue | None = None
        self._strangers_wait = False  # for a match that was left to be written off
        self._is_unwanted: Callable[[str], bool] = lambda name: False

    # Commands

    def obey(self, command: Command, now: float) -> None:
        keeper, position = self._keeper, self._keeper.position
        if isinstance(command, commands.OfTheLineup):  # from across the room, so it is no touch
            lineup = organising.after(command, position, self._is_unwanted, keeper.pick)
            if lineup == position.lineup:
                return
            is_heat_next = lineup.next_heat and not lineup.is_casual
            is_same_call = lineup.queue[:1] == position.lineup.queue[:1] and not is_heat_next
            if (
                position.next_table.called == GROUP and is_same_call
            ):  # they keep what they have chosen
                lineup = replace(lineup, is_due=position.lineup.is_due)
            if isinstance(command, commands.Replay):
                keeper.note(lineup=lineup)
                keeper.write_table(
                    now, replayed=position.lineup.played((command.round, command.number))
                )
            else:
                keeper.set_table(position.next_table, now, lineup=lineup)
            return
        match command:
            case commands.Choose() | commands.Name() if position.table.called == HEAT:
                raise Refused("heat called")
            case commands.Touch():
                pass
            case commands.Join(int(seat)) if (
                keeper.match_on and seat <= keeper.match_on.table.people
            ):
                pass
            case commands.Rematch() if position.is_spoken_for:
                raise Refused("others are next")
            case commands.Choose(players=players):
                table = command.applied_to(
                    position.next_table, position.venue, position.size_for_choices
                )
                if position.playing or keeper.match_on:
                    raise Refused("not in the lobby")
                keeper.set_table(
                    table, now, bool(players) and table.people != position.next_table.people
                )
            case commands.NewGroup(players):
                table = replace(position.next_table, players=players, names=NO_NAMES, called="")
                keeper.set_table(table, now, is_new_group=True)
            case commands.Name():
                seat, name = command.checked(position.table, self._is_unwanted)
                self._rename(lambda table: table.seating(seat, name), now)
            case commands.Prefer():
                keeper.set_table(command.applied_to(position.next_table, position.venue), now)
                keeper.mark_practice(now)
            case commands.Join():
                if not (sheet := keeper.match_on) or not sheet.can_join:
                    raise Refused("cannot join")
                keeper.write(Joined(), now)
                keeper.set_table(replace(position.next_table, players=sheet.table.people + 1), now)
            case commands.EndMatch():
                keeper.abandon(now)
            case commands.NewGame():
                keeper.abandon(now)
                self._strangers_wait = True
            case commands.GiveUp():
                keeper.give_up(now)
            case commands.Rematch():
                self._rematch(command.now, now)
            case _:
                self._take_in(command, now)
                return
        keeper.touch(now)

    def _rematch(self, ends_the_match: bool, now: float) -> None:
        keeper = self._keeper
        position, last = keeper.position, keeper.pending.latest or keeper.position.sheet
        if (on := keeper.match_on) and not (on.play or on.last_turn):
            return  # a repeat: the match is as new as another would be
        if on and not ends_the_match:
            raise Refused("not in the lobby")
        if not last:
            raise Refused("no last match")
        if not (rules := position.next_table.rules).has_a_move(rules.flaps - position.stuck):
            raise Refused("unplayable rules")
        keeper.abandon(now)
        keeper.start(last.followed_by(position.next_table), now)

    def _take_in(self, command: Command, now: float) -> None:
        """What comes from the owner or a worker shows no hand at the table."""
        keeper, position = self._keeper, self._keeper.position
        match command:
            case commands.Configure(venue):
                if not venue.fits(venue.table.rules, position.size_for_choices):
                    raise Invalid("unplayable rules")
                self._next_venue = venue
            case commands.Forget(is_unwanted):
                self._is_unwanted = is_unwanted
                if (sheet := position.sheet) and sheet.match.is_over:
                    keeper.note(sheet=replace(sheet, table=sheet.table.without_names(is_unwanted)))
                lineup = position.lineup.without_names(is_unwanted)
                keeper.set_table(position.next_table.without_names(is_unwanted), now, lineup=lineup)
                self._rename(lambda table: table.without_names(is_unwanted), now)
            case commands.Hush(is_hushed):
                keeper.note(is_hushed=is_hushed, cue=None)
            case commands.Agree():
                keeper.note(agreed=position.agreed + 1)
            case commands.TestLamps():
                show = lights.lamp_test(flaps_up_to(position.size))
                keeper.note(show=show, show_ends=now + lights.length(show), touched_at=now)
            case commands.OfferNetwork(hotspot):
                keeper.note(hotspot=hotspot)
            case commands.Saved(number):
                keeper.pending.saved(number)
            case commands.Post(topic, notice, seconds):
                self._post(topic, notice, now + seconds)
            case commands.PostLeaders(leaders):
                keeper.note(leaders=leaders)
            case commands.PostRegulars(recent, tonight):
                keeper.note(recent_names=recent, tonight=tonight)
            case commands.Advise(advice):
                keeper.note(advice=advice)
            case commands.PostPlan(plan):
                keeper.note(plan=plan)
            case commands.PostReview(turn, review):
                keeper.note(review=(turn, review))
            case commands.Invite(invitation):
                keeper.note(invitation=invitation)
            case commands.ScreenStatus(trouble):
                keeper.note(has_screen=not trouble, screen_trouble=trouble)

    # The table

    def _call_the_next(self, now: float) -> None:
        """Also after a power cut, which may have come between a heat's end and this."""
        keeper = self._keeper
        position, last = keeper.position, keeper.position.next_table
        was_heat = position.sheet and position.sheet.table.called == HEAT
        lineup = position.lineup.ended(
            position.sheet.match.winner if position.sheet and was_heat else None
        )
        size = position.size_for_choices
        table = lineup.call(
            position.venue.table, lambda game: position.venue.fits(game.rules, size)
        )
        if table and table.called == GROUP and not last.called and now < position.used_at + IN_USE:
            return
        if table and table.called == HEAT:
            table = replace(table, sound=last.sound, language=last.language)
        is_new_group = last.called == GROUP  # the last match's players have made way already
        keeper.set_table(
            table or (position.venue.table if last.called else last), now, is_new_group, lineup
        )
        if table:
            keeper.note(touched_at=now)  # wakes the screen, and gives them time to come

    def fit_to(self, size: int, now: float) -> None:
        """The box may have been rebuilt since its match, or its table, was stored."""
        keeper = self._keeper
        keeper.note(size=size)
        position, sheet = keeper.position, keeper.match_on
        if sheet and max(sheet.table.rules.flaps) > position.size_for_games:
            keeper.abandon(now)
            self._post("resume", Notice("box changed"), now + TABLE_KEPT)
        elif sheet and (in_use := sheet.table.rules.flaps & position.venue.broken):
            self._next_venue = (
                self._next_venue or position.venue
            )  # they come out when the match ends
            keeper.note(venue=replace(position.venue, broken=position.venue.broken - in_use))
        if not position.venue.fits(position.next_table.rules, position.size_for_games):
            keeper.set_table(position.venue.table, now, lineup=position.lineup.due())

    def _rename(self, renamed: Callable[[Table], Table], now: float) -> None:
        keeper = self._keeper
        keeper.set_table(renamed(keeper.position.next_table), now)
        if (sheet := keeper.match_on) and renamed(sheet.table) != sheet.table:
            keeper.write(Named(renamed(sheet.table).names), now)

    def _post(self, topic: str, notice: Notice | None, until: float) -> None:
        notices = {**self._keeper.position.notices, topic: (notice, until)}
        self._keeper.note(notices={topic: each for topic, each in notices.items() if each[0]})

    # Time

    @property
    def moments(self) -> list[float]:
        """When something may change by itself."""
        position, pending = self._keeper.position, self._keeper.pending
        idle = (
            position.used_at + IN_USE,
            position.touched_at + TABLE_KEPT,
            position.touched_at + MATCH_KEPT,
        )
        notices = (until for _notice, until in position.notices.values())
        return [
            pending.reveals_at,
            pending.late_at,
            position.show_ends,
            position.refused_until,
            position.confirming[1],
            *idle,
            *notices,
        ]

    def tick(self, now: float) -> None:
        keeper = self._keeper
        if keeper.position.show and now >= keeper.position.show_ends:
            keeper.note(show=None)
        position = keeper.position
        if keeper.pending.latest:
            return
        if position.playing:
            if position.venue.is_shared and now >= position.touched_at + MATCH_KEPT:
                keeper.abandon(now)
            return
        if venue := self._next_venue:
            self._next_venue = None
            self._follow(venue, now)
        is_idle = (
            position.venue.is_shared
            and now >= position.touched_at + TABLE_KEPT
            and not position.lineup.is_due
        )
        if is_idle or self._strangers_wait:
            self._clear_the_table(now)
        if keeper.position.lineup.is_due:
            self._call_the_next(now)

    def _follow(self, venue: Venue, now: float) -> None:
        keeper = self._keeper
        position, table = keeper.position, keeper.position.next_table
        if (rules := venue.games.get(table.preset)) != position.venue.games.get(
            table.preset
        ) and rules:
            table = replace(table, rules=rules)
        table = venue.carried_over(table, position.venue.table, position.size_for_choices)
        keeper.note(venue=venue, next_table=table)
        if table.called == HEAT:
            keeper.note(lineup=position.lineup.due())
        if (table, venue.table) != (position.next_table, position.venue.table):
            keeper.write_table(now)

    def _clear_the_table(self, now: float) -> None:
        """Nobody is playing. A heat waits, but a group that was called has gone."""
        keeper, self._strangers_wait = self._keeper, False
        position, owners = keeper.position, keeper.position.venue.table
        if position.next_table.called != HEAT:
            lineup = position.lineup.skipped() if position.next_table.called else position.lineup
            # A solo score can stay up, since no rematch follows from it.
            is_new_group = bool(position.sheet and position.sheet.table.seats * owners.seats > 1)
            keeper.set_table(owners, now, is_new_group, replace(lineup, is_casual=False).due())

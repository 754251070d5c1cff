"""What the commands for the queue and the knock-out do to the lineup."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from shutbox.table import commands
from shutbox.table.commands import checked_name, within
from shutbox.table.knockout import ENTRANTS, HEAT_SIZES, KnockOut
from shutbox.table.lineup import LONGEST_QUEUE, PLACES_PER_PHONE, Group, Lineup, Phone
from shutbox.table.names import as_name
from shutbox.table.notice import Invalid, Refused
from shutbox.table.state import TableState
from shutbox.table.table import NO_NAMES, SEATS

IsUnwanted = Callable[[str], bool]


def after(
    command: commands.OfTheLineup,
    state: TableState,
    is_unwanted: IsUnwanted,
    pick: Callable[[int], int],
) -> Lineup:
    lineup = state.lineup
    if _is_done(command, lineup):
        return lineup
    match command:
        case commands.Queue(typed, phone):
            if not state.venue.queue:
                raise Refused("no queue")
            if len(lineup.places_of(phone)) >= PLACES_PER_PHONE:
                raise Refused("enough places")
            waiting = [name for group in lineup.queue for name in group]
            group = _names(typed, SEATS, is_unwanted, waiting)
            if len(lineup.queue) >= LONGEST_QUEUE:
                raise Refused("full queue")
            return lineup.with_group(group, phone).due()
        case commands.Leave(leaving, phone):
            place = _place(leaving, phone, lineup)
            if place == 0 and state.next_table.is_called_group:
                return lineup.skipped()
            return lineup if place is None else lineup.without_group(place)
        case commands.Skip():
            if not state.next_table.is_called_group:
                raise Refused("nobody called")
            return lineup.skipped()
        case commands.Draw(typed, organiser, heat_size, rules):
            if lineup.next_heat:
                raise Refused("knock-out on")
            names = _names(typed, ENTRANTS, is_unwanted)
            choice = commands.Choose(rules=rules, opponent="none")
            game = choice.applied_to(state.next_table, state.venue, state.size_for_choices)
            game = replace(game, names=NO_NAMES, called="", hints=False)
            knockout = KnockOut.drawn(game, organiser, within(HEAT_SIZES, heat_size), names, pick)
            return lineup.with_knockout(knockout)
    if not lineup.knockout:
        raise Refused("no knock-out")
    match command:
        case commands.EndKnockOut():
            return lineup.with_knockout(None)
        case commands.Casual(is_casual):
            return replace(lineup, is_casual=is_casual, is_due=True)
    knockout = _amended(lineup.knockout, command, lineup, is_unwanted)
    if lineup.on and knockout.heats[lineup.on] != lineup.knockout.heats[lineup.on]:
        raise Refused("heat on")
    return replace(lineup, knockout=knockout, is_due=True)


def _is_done(command: commands.OfTheLineup, lineup: Lineup) -> bool:
    """Whether it only repeats one that was obeyed."""
    knockout = lineup.knockout
    match command:
        case commands.Queue(typed, ()):
            return (_as_kept(typed), ()) in zip(lineup.queue, lineup.phones, strict=True)
        case commands.Queue(typed, phone):
            return _place(typed, phone, lineup) is not None
        case commands.Skip(group):
            return group is not None and lineup.queue[:1] != (tuple(group),)
        case commands.EndKnockOut():
            return not knockout
        case commands.Casual(True):
            return lineup.is_casual
        case commands.Draw(typed, organiser, heat_size) if knockout and lineup.next_heat:
            drawn = knockout.names, knockout.organiser, knockout.heat_size
            return drawn == (_as_kept(typed), organiser, heat_size)
        case commands.Enter(typed, int(first)) if knockout and (names := _as_kept(typed)):
            return knockout.names[first : first + len(names)] == names
        case commands.NoShow(entrant, round) if knockout:
            return (round, entrant) in knockout.no_shows
        case commands.Replay(round, number) if knockout and (round, number) in knockout.heats:
            return not knockout.has_result(knockout.heats[round, number])
    return False


def _place(group: Sequence[str], phone: Phone, lineup: Lineup) -> int | None:
    """Where that group waits, if that phone put it there."""
    places = lineup.places_of(phone)
    return next((i for i in places if _as_kept(lineup.queue[i]) == _as_kept(group)), None)


def _amended(
    knockout: KnockOut, command: commands.OfTheLineup, lineup: Lineup, is_unwanted: IsUnwanted
) -> KnockOut:
    match command:
        case commands.Enter(typed):
            for name in _names(typed, range(1, ENTRANTS.stop), is_unwanted, knockout.names):
                if not knockout.takes_entries:
                    raise Refused("too late to enter", count=ENTRANTS[-1])
                knockout = knockout.with_entry(name, lineup.on)
            return knockout
        case commands.NoShow(entrant, round):
            if (heat := knockout.waits_in(entrant)) and round in (None, heat.place[0]):
                return knockout.with_no_show(heat, entrant)
        case commands.Replay(round, number):
            if (heat := knockout.heats.get((round, number))) and knockout.can_replay(heat):
                return knockout.replaying(heat)
    raise Refused("bracket moved on")


def _as_kept(typed: Sequence[str]) -> Group:
    return tuple(filter(None, (as_name(str(each)) for each in typed)))


def _names(
    typed: Sequence[str], allowed: range, is_unwanted: IsUnwanted, taken: Sequence[str] = ()
) -> Group:
    names: list[str] = []
    for each in typed:
        try:
            name = checked_name(each, [*taken, *names], is_unwanted, "name listed")
        except Refused as refused:
            if "name" not in refused.why.values:
                refused.culprit = as_name(str(each))
            raise
        if name:
            names.append(name)
        if len(names) > allowed[-1]:
            break
    if len(names) not in allowed:
        raise Invalid("how many names", lowest=allowed[0], highest=allowed[-1])
    return tuple(names)

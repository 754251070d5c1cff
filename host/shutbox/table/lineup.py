"""Who is waiting for the box: the groups in the queue, and a knock-out's heats."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from shutbox.table.knockout import Heat, KnockOut, Place
from shutbox.table.table import GROUP, HEAT, NO_NAMES, Table
from shutbox.table.venue import Venue

LONGEST_QUEUE = 12
PLACES_PER_PHONE = 2

Group = tuple[str, ...]
Phone = tuple[str, ...]  # the marks that the pages know it by; any one of them is enough


@dataclass(frozen=True)
class Lineup:
    queue: tuple[Group, ...] = ()  # a group stays in it until its match begins
    knockout: KnockOut | None = None
    on: Place | None = None  # the heat that has begun, until its result is written in
    is_casual: bool = False  # the next match is to be no heat
    is_due: bool = False  # the box calls whoever is next, as soon as no match is on
    phones: tuple[Phone, ...] = ()  # by place in the queue, the one that took it

    @property
    def next_heat(self) -> Heat | None:
        return self.knockout.next_heat if self.knockout else None

    def played(self, place: Place) -> Place | None:
        """That heat, unless it was decided with no match."""
        knockout = self.knockout
        return place if knockout and knockout.was_played(knockout.heats[place]) else None

    def due(self) -> Self:
        return replace(self, is_due=bool(self.is_due or self.queue or self.next_heat))

    def after_new_settings(self, table: Table) -> Self:
        """They may have changed a heat's table, so the heat is called again at its own game."""
        return self.due() if table.is_heat else self

    def places_of(self, phone: Phone) -> list[int]:
        return [index for index, holder in enumerate(self.phones) if set(holder) & set(phone)]

    def with_group(self, group: Group, phone: Phone) -> Self:
        return replace(self, queue=(*self.queue, group), phones=(*self.phones, phone))

    def without_group(self, index: int) -> Self:
        queue = self.queue[:index] + self.queue[index + 1 :]
        phones = self.phones[:index] + self.phones[index + 1 :]
        return replace(self, queue=queue, phones=phones)

    def with_knockout(self, knockout: KnockOut | None) -> Self:
        return replace(self, knockout=knockout, on=None, is_casual=False, is_due=True)

    def skipped(self) -> Self:
        return replace(self.without_group(0), is_due=True)

    def begun(self, table: Table) -> Self:
        """A champion is shown until the next match begins."""
        heat = self.next_heat
        return replace(
            self.without_group(0) if table.is_called_group else self,
            knockout=self.knockout if heat else None,
            on=heat.place if heat and table.is_heat else None,
            is_casual=False,
            is_due=False,
        ).due()

    def ended(self, winning_seat: int | None) -> Self:
        """A heat with no winner is called again."""
        knockout = self.knockout
        if knockout and self.on and winning_seat:
            heat = knockout.heats[self.on]
            knockout = knockout.with_win(heat, heat.players[winning_seat - 1])
        return replace(self, knockout=knockout, on=None, is_due=False)

    def call(self, venue: Venue, size: int) -> Table | None:
        """The table for whoever is next. The box may have been rebuilt since the draw."""
        if (knockout := self.knockout) and (heat := self.next_heat) and not self.is_casual:
            fits = venue.fits(knockout.game.rules, size)
            game = knockout.game if fits else replace(venue.table, opponent="none")
            return _seated(game, tuple(knockout.names[each] for each in heat.players), HEAT)
        return _seated(venue.table, self.queue[0], GROUP) if self.queue else None

    def without_names(self, is_unwanted: Callable[[str], bool]) -> Self:
        def kept(names: Group) -> Group:
            return tuple("" if is_unwanted(name) else name for name in names)

        knockout = self.knockout and replace(self.knockout, names=kept(self.knockout.names))
        return replace(self, queue=tuple(map(kept, self.queue)), knockout=knockout)


def _seated(game: Table, names: Group, called: str) -> Table:
    all_seats = (*names, *NO_NAMES[len(names) :])
    return replace(game, players=len(names), names=all_seats, called=called)

"""A knock-out: the draw, and who has won what. Everything else follows from those."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Self

from shutbox.table.table import Table

ENTRANTS = range(3, 65)
HEAT_SIZES = range(2, 5)

Place = tuple[int, int]  # a heat's round and number, both from 0


class Heat(NamedTuple):
    place: Place
    entrants: tuple[int | None, ...]  # None until an earlier heat has been played
    absent: frozenset[int]
    winner: int | None
    is_decided: bool  # by play, a bye or a walkover; if nobody came, with no winner
    feeders: range  # the heats of the round before

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(each for each in self.entrants if each is not None and each not in self.absent)


@dataclass(frozen=True)
class KnockOut:
    """An entrant is an index into `names`."""

    game: Table
    organiser: str  # whatever the pages know that phone by
    heat_size: int
    names: tuple[str, ...]
    draw: tuple[tuple[int, ...], ...]  # the first round; a heat of one is a bye
    wins: frozenset[tuple[int, int]] = frozenset()  # each a round and an entrant
    no_shows: frozenset[tuple[int, int]] = frozenset()  # likewise

    @classmethod
    def drawn(
        cls,
        game: Table,
        organiser: str,
        size: int,
        names: Sequence[str],
        pick: Callable[[int], int],
    ) -> Self:
        """Only heats of two need byes. They all fall in the first round, evenly spread."""
        hat = list(range(len(names)))
        order = [hat.pop(pick(len(hat))) for _name in names]
        heats = 1 << (len(names) - 1).bit_length() - 1 if size == 2 else ceil(len(names) / size)
        draw = tuple(tuple(order[index] for index in share) for share in _shares(len(names), heats))
        return cls(game, organiser, size, tuple(names), draw)

    @cached_property
    def rounds(self) -> tuple[tuple[Heat, ...], ...]:
        first = (self._heat((0, index), heat, range(0)) for index, heat in enumerate(self.draw))
        rounds = [tuple(first)]
        while (count := len(last := rounds[-1])) > 1:
            heats: list[Heat] = []
            for feeders in _shares(count, min(ceil(count / self.heat_size), count // 2)):
                fed = [last[index] for index in feeders]
                entrants = [h.winner for h in fed if h.winner is not None or not h.is_decided]
                heats.append(self._heat((len(rounds), len(heats)), entrants, feeders))
            rounds.append(tuple(heats))
        return tuple(rounds)

    def _heat(self, place: Place, entrants: Sequence[int | None], feeders: range) -> Heat:
        known = [each for each in entrants if each is not None]
        absent = frozenset(each for each in known if (place[0], each) in self.no_shows)
        present = [each for each in known if each not in absent]
        is_unplayed = len(known) == len(entrants) and len(present) < 2
        have_won = [each for each in known if (place[0], each) in self.wins]
        winners = present if is_unplayed else have_won
        winner = winners[0] if winners else None
        return Heat(place, tuple(entrants), absent, winner, is_unplayed or bool(winners), feeders)

    @cached_property
    def heats(self) -> dict[Place, Heat]:
        return {heat.place: heat for heats in self.rounds for heat in heats}

    @property
    def next_heat(self) -> Heat | None:
        return next((heat for heat in self.heats.values() if not heat.is_decided), None)

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].winner

    @property
    def takes_entries(self) -> bool:
        is_first_round = bool(self.next_heat and self.next_heat.place[0] == 0)
        has_room = len(self.names) < ENTRANTS[-1]
        return is_first_round and has_room and not any(round for round, _winner in self.wins)

    def waits_in(self, entrant: int) -> Heat | None:
        waiting = (heat for heat in self.heats.values() if not heat.is_decided)
        return next((heat for heat in waiting if entrant in heat.players), None)

    def onward(self, heat: Heat) -> Iterator[Heat]:
        """The heats that its winner would go on to."""
        round, number = heat.place
        for heats in self.rounds[round + 1 :]:
            later = next(each for each in heats if number in each.feeders)
            number = later.place[1]
            yield later

    def has_result(self, heat: Heat) -> bool:
        return bool(heat.absent) or self.was_played(heat)

    def can_replay(self, heat: Heat) -> bool:
        """Until its winner has played again. It also takes back a no-show."""
        return self.has_result(heat) and not any(map(self.was_played, self.onward(heat)))

    def was_played(self, heat: Heat) -> bool:
        return (heat.place[0], heat.winner) in self.wins

    def with_win(self, heat: Heat, entrant: int) -> Self:
        return replace(self, wins=self.wins | {(heat.place[0], entrant)})

    def with_no_show(self, heat: Heat, entrant: int) -> Self:
        return replace(self, no_shows=self.no_shows | {(heat.place[0], entrant)})

    def replaying(self, heat: Heat) -> Self:
        rounds = range(heat.place[0], len(self.rounds))
        undone = {(round, entrant) for round in rounds for entrant in heat.entrants}
        return replace(self, wins=self.wins - undone, no_shows=self.no_shows - undone)

    def with_entry(self, name: str, on: Place | None) -> Self:
        """Into the emptiest heat that is still to come, so a bye is taken up first."""
        draw, new = list(self.draw), len(self.names)
        first = self.rounds[0]
        to_come = [heat for heat in first if heat.place != on and not self.was_played(heat)]
        if not to_come:
            draw.append((new,))
        else:
            number = min(reversed(to_come), key=lambda heat: len(heat.players)).place[1]
            draw[number] += (new,)
            if len(draw[number]) > HEAT_SIZES[-1]:
                draw.append(draw[number][-2:])
                draw[number] = draw[number][:-2]
        return replace(self, names=(*self.names, name), draw=tuple(draw))


def _shares(count: int, parts: int) -> list[range]:
    """Of sizes that differ by one at most, with the larger ones spread out."""
    cuts = (ceil(count * index / parts) for index in range(parts + 1))
    return [range(*ends) for ends in pairwise(cuts)]

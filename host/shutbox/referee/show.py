"""The suspense of a big throw, and the highlight after a turn. Play depends on neither."""

from enum import StrEnum
from typing import NamedTuple, Self

from shutbox.game.pieces import Dice
from shutbox.game.prospects import Prize, Prospect
from shutbox.referee.lights import Sound
from shutbox.referee.sheet import LastTurn
from shutbox.wiring.board import Meaning

LONGEST_SUSPENSE = 1.5  # seconds, on top of the usual tumble


class Flight(NamedTuple):
    """A throw in the air. It is big if it has a prospect, whatever its dice are."""

    dice: Dice
    prospects: tuple[Prospect, ...]
    since: float
    seconds: float

    @classmethod
    def of(cls, dice: Dice, prospects: tuple[Prospect, ...], tumble: float, now: float) -> Self:
        suspense = min(3 * tumble, LONGEST_SUSPENSE) if prospects else 0
        return cls(dice, prospects, now, tumble + suspense)

    @property
    def lands_at(self) -> float:
        return self.since + self.seconds

    @property
    def early_landings(self) -> list[float]:
        """When each die but the last comes to rest, in a big throw."""
        count = len(self.dice) if self.prospects else 1
        return [self.since + self.seconds * die / count for die in range(1, count)]

    def landed(self, now: float) -> Dice:
        return self.dice[: sum(now >= moment for moment in self.early_landings)]


class Occasion(StrEnum):
    """The greatest comes first."""

    CHAMPION = "champion"
    SHUT = "shut"
    WIN = "win"
    RECORD = "record"
    LEAD = "lead"
    NEAR_MISS = "near_miss"


class Staging(NamedTuple):
    seconds: float  # on the television
    lights: Meaning | None
    sound: Sound


STAGING = {
    Occasion.CHAMPION: Staging(9, Meaning.WIN, Sound.CHAMPION),
    Occasion.SHUT: Staging(7, Meaning.SHUT, Sound.SHUT),
    Occasion.WIN: Staging(4.5, Meaning.WIN, Sound.WIN),
    Occasion.RECORD: Staging(4.5, Meaning.WIN, Sound.WIN),
    Occasion.LEAD: Staging(2.5, None, Sound.LEAD),
    Occasion.NEAR_MISS: Staging(3, None, Sound.GROAN),
}


class Highlight(NamedTuple):
    occasions: tuple[Occasion, ...]  # the greatest first
    turn: LastTurn
    to_beat: int | None  # in that turn
    missed: Prospect | None  # narrowly, by its last throw
    since: float

    @property
    def staging(self) -> Staging:
        return STAGING[self.occasions[0]]

    @property
    def ends(self) -> float:
        return self.since + self.staging.seconds


def narrowly_missed(turn: LastTurn, prospects: tuple[Prospect, ...]) -> Prospect | None:
    """Of the last throw's prospects: with one flap to go, or by one pip."""
    for prospect in prospects if turn.score else ():
        is_one_off = any(abs(total - sum(turn.dice)) == 1 for total in prospect.totals)
        is_one_to_go = prospect.prize is Prize.SHUT and len(turn.open) == 1
        is_long_shot = 2 * prospect.ways < prospect.out_of
        if is_one_to_go or (turn.dice and is_one_off and is_long_shot):
            return prospect
    return None

"""All that can happen to a box, apart from its own switches. Each goes to `Box.submit`.

A phone may send a command twice. So one that is not harmless in itself can name what it acts on,
and does nothing if that has been done. The box's menu, which never repeats itself, names nothing.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf
from typing import Any

from shutbox.game.pieces import Flaps, is_among
from shutbox.game.rules import RANGES
from shutbox.odds.advice import Advice
from shutbox.odds.opponent import OPPONENTS, Plan
from shutbox.odds.review import Review
from shutbox.referee.sheet import LastTurn, Stored
from shutbox.referee.view import Hotspot, Invitation, Leaders, Notice, Placing
from shutbox.selftest.findings import Part
from shutbox.table.lineup import Phone
from shutbox.table.names import LONGEST_NAME, as_name, same_name
from shutbox.table.table import SEATS, Game, Table
from shutbox.table.venue import Venue


class Refused(ValueError):
    """A command that cannot be taken now. Nothing has changed."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.why = Notice(key, values)
        self.culprit = ""  # which name of a list, if `why` does not say


class Invalid(Refused):
    """A command that could never be taken."""


# From the table


@dataclass(frozen=True)
class Choose:
    """A change to the next match. What is None stays as it is."""

    rules: str | None = None
    players: int | None = None
    stake: int | None = None
    opponent: str | None = None
    real_dice: bool | None = None
    match: str | None = None  # for a custom game

    def applied_to(self, table: Table, venue: Venue, size: int) -> Table:
        if self.rules is not None:
            if not isinstance(self.rules, str) or self.rules not in venue.games_for(size):
                raise Invalid("unplayable rules")
            table = venue.with_game(table, self.rules)
        if self.match is not None:
            if self.match not in venue.match_kinds or table.preset not in venue.titles:
                raise Invalid("no such choice")
            table = venue.with_match(table, self.match)
        if self.players is not None:
            table = replace(table, players=within(SEATS, self.players))
        if self.stake is not None:
            if not venue.stakes:
                raise Refused("switched off")
            stake = within(RANGES["stake"], self.stake)
            table = replace(table, rules=replace(table.rules, stake=stake))
        table = _with(table, "opponent", self.opponent, OPPONENTS)
        return _with(table, "real_dice", self.real_dice, (False, True))


@dataclass(frozen=True)
class Name:
    player: int
    name: str

    def checked(self, table: Table, is_unwanted: Callable[[str], bool]) -> tuple[int, str]:
        seat = within(SEATS, self.player)
        others = table.with_name(seat, "").names[: table.people]
        return seat, checked_name(self.name, others, is_unwanted, "name taken")


def checked_name(
    typed: str, others: Sequence[str], is_unwanted: Callable[[str], bool], if_taken: str
) -> str:
    if not isinstance(typed, str) or len(name := as_name(typed)) > LONGEST_NAME:
        raise Invalid("long name", count=LONGEST_NAME)
    if is_unwanted(name):
        raise Refused("unwanted name")
    taken = set(map(same_name, others))
    if name and same_name(name) in taken:
        numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))]} {n}" for n in count(2))
        free = next(other for other in numbered if same_name(other) not in taken)
        raise Refused(if_taken, name=name, other=free)
    return name


@dataclass(frozen=True)
class Prefer:
    """What may change at any moment. What is None stays as it is."""

    hints: bool | None = None
    sound: bool | None = None
    language: str | None = None

    def applied_to(self, table: Table, venue: Venue) -> Table:
        if self.hints is True and not (venue.offers_hints or table.hints):
            raise Refused("switched off")
        table = _with(table, "hints", self.hints, (False, True))
        table = _with(table, "sound", self.sound, (False, True))
        return _with(table, "language", self.language, venue.languages)


@dataclass(frozen=True)
class Join:
    """Seats one more player in the match that is on."""

    seat: int | None = None


@dataclass(frozen=True)
class Touch:
    """Someone is typing a name, so the table is in use."""


@dataclass(frozen=True)
class EndMatch:
    """Abandons the match, if one is on."""


@dataclass(frozen=True)
class Rematch:
    """Starts the next match for the same players."""

    now: bool = False  # even if that means abandoning the match that is on


@dataclass(frozen=True)
class ChooseDice:
    """How many the next tap throws, where the rules allow a choice."""

    dice: int


# From the menu alone


@dataclass(frozen=True)
class NewGroup:
    """So many players, with no names and no count of wins."""

    players: int


@dataclass(frozen=True)
class NewGame:
    """Abandons a match that was left, and clears the table of those who left it."""


@dataclass(frozen=True)
class GiveUp:
    pass


@dataclass(frozen=True)
class LeaveOut:
    flaps: Flaps


def _with(table: Table, key: str, value: Any, allowed: Sequence[object]) -> Table:
    if value is None:
        return table
    if not any(type(value) is type(each) and value == each for each in allowed):
        raise Invalid("no such choice")
    return replace(table, **{key: value})


def within(allowed: range, number: int) -> int:
    if not is_among(number, allowed):
        raise Invalid("out of range", lowest=allowed[0], highest=allowed[-1])
    return number


# For the queue and the knock-out


@dataclass(frozen=True)
class Queue:
    names: Sequence[str]
    phone: Phone = ()


@dataclass(frozen=True)
class Leave:
    """A group gives up its place, from the phone that took it."""

    group: Sequence[str]
    phone: Phone


@dataclass(frozen=True)
class Skip:
    """The group that is being called has gone."""

    group: Sequence[str] | None = None


@dataclass(frozen=True)
class Draw:
    """Begins a knock-out, by default at the game that the table has chosen."""

    names: Sequence[str]
    organiser: str = ""
    heat_size: int = 2
    rules: str | None = None


@dataclass(frozen=True)
class Enter:
    """Late entries: all of them, or none."""

    names: Sequence[str]
    first: int | None = None  # the entrant that the first of them is to be


@dataclass(frozen=True)
class NoShow:
    entrant: int
    round: int | None = None


@dataclass(frozen=True)
class Replay:
    round: int
    number: int


@dataclass(frozen=True)
class Casual:
    """Lets one other match in before the next heat, or takes that back."""

    casual: bool = True


@dataclass(frozen=True)
class EndKnockOut:
    pass


OfTheLineup = Queue | Leave | Skip | Draw | Enter | NoShow | Replay | Casual | EndKnockOut


# From the owner


@dataclass(frozen=True)
class Configure:
    """New settings. They take effect once no match is on."""

    venue: Venue


@dataclass(frozen=True)
class Forget:
    is_unwanted: Callable[[str], bool]


@dataclass(frozen=True)
class Hush:
    """Silences the box, whatever the table prefers, or ends that."""

    is_hushed: bool


@dataclass(frozen=True)
class Resume:
    """Takes over a restored match and table."""

    stored: Stored


@dataclass(frozen=True)
class AskForTap:
    """Asks on the screen whether the owner's page may go ahead. No topic takes that back."""

    topic: str = ""


@dataclass(frozen=True)
class Agree:
    """The tap that was asked for."""


@dataclass(frozen=True)
class TestLamps:
    pass


@dataclass(frozen=True)
class BeginTest:
    """For someone at a keyboard. The box does not go back to play."""

    parts: Collection[Part]


@dataclass(frozen=True)
class TestSwitches:
    """The test that holding ROLL at power-on begins."""


@dataclass(frozen=True)
class AnswerTest:
    answer: Flaps | bool


@dataclass(frozen=True)
class StopTest:
    pass


# From the box's own workers


@dataclass(frozen=True)
class Saved:
    """The disk has every event up to this number, or will be waited for no longer."""

    number: int


@dataclass(frozen=True)
class Post:
    """Replaces the topic's last notice. None takes it down."""

    topic: str
    notice: Notice | None
    seconds: float = inf


@dataclass(frozen=True)
class PostLeaders:
    leaders: Mapping[Game, Leaders]


@dataclass(frozen=True)
class PostRegulars:
    recent: tuple[str, ...]  # the latest to play comes first
    tonight: tuple[Placing, ...]


@dataclass(frozen=True)
class Advise:
    advice: Advice


@dataclass(frozen=True)
class PostPlan:
    plan: Plan


@dataclass(frozen=True)
class PostReview:
    turn: LastTurn
    review: Review


@dataclass(frozen=True)
class Invite:
    invitation: Invitation | None


@dataclass(frozen=True)
class OfferNetwork:
    hotspot: Hotspot | None


@dataclass(frozen=True)
class ScreenStatus:
    trouble: str  # empty while it works


Command = (
    Choose | Name | Prefer | Join | Touch | EndMatch | Rematch | OfTheLineup
    | ChooseDice | NewGroup | NewGame | GiveUp | LeaveOut
    | Configure | Forget | Hush | Resume | AskForTap | Agree
    | TestLamps | TestSwitches | BeginTest | AnswerTest | StopTest
    | Saved | Post | PostLeaders | PostRegulars | Advise | PostPlan | PostReview
    | Invite | OfferNetwork | ScreenStatus
)  # fmt: skip

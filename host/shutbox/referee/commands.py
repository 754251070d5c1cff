"""All that can happen to a box, apart from its own switches. Each goes to `Box.submit`.

Those about who plays next are in table/commands.py.
"""

from collections.abc import Collection, Mapping
from math import inf

from shutbox.game import Rules
from shutbox.game.pieces import Flaps
from shutbox.odds.advice import Advice
from shutbox.odds.opponent import Plan
from shutbox.odds.review import Review
from shutbox.referee.sheet import LastTurn, Stored
from shutbox.referee.view import Feats, Invitation, Leaders, Placing, QrCard
from shutbox.selftest.findings import Part
from shutbox.table.commands import Command
from shutbox.table.notice import Notice
from shutbox.table.table import Game


class OfTheMatch(Command):
    """From a player, so it counts as a touch."""


class Join(OfTheMatch):
    """Seats one more player in the match that is on."""

    seat: int | None = None  # which a phone names, so that a repeat does nothing


class EndMatch(OfTheMatch):
    """Abandons the match, if one is on."""


class Rematch(OfTheMatch):
    """Starts the next match for the same players."""

    now: bool = False  # even if that means abandoning the match that is on


class ChooseDice(OfTheMatch):
    """How many the next tap throws, where the rules allow a choice."""

    dice: int
    down: Flaps | None = None  # where the flaps stood, if the menu has had them moved


# From the menu alone


class NewGame(OfTheMatch):
    """Abandons a match that was left, and clears the table of those who left it."""


class GiveUp(OfTheMatch):
    pass


class LeaveOut(OfTheMatch):
    flaps: Flaps


class OfTheOwner(Command):
    """From the owner's page, or the doctor."""


class Resume(OfTheOwner):
    """Takes over a restored match and table."""

    stored: Stored


class AskForTap(OfTheOwner):
    """Asks on the screen whether the owner's page may go ahead. No question takes that back."""

    question: str = ""  # a sentence's key


class TestLamps(OfTheOwner):
    pass


class BeginTest(OfTheOwner):
    """For someone at a keyboard. The box does not go back to play."""

    parts: Collection[Part]


class TestSwitches(OfTheOwner):
    """The test that holding ROLL at power-on begins."""


class AnswerTest(OfTheOwner):
    answer: Flaps | bool


class StopTest(OfTheOwner):
    pass


# What the referee decides with


class Saved(Command):
    """The disk has every event up to this number, or will be waited for no longer."""

    number: int


class Hush(Command):
    """Silences the box, whatever the table prefers, or ends that."""

    is_hushed: bool


class PostRegulars(Command):
    recent: tuple[str, ...]  # the latest to play comes first


class Advise(Command):
    advice: Advice


class PostPlan(Command):
    plan: Plan


class Posting(Command):
    """For the bulletin."""


class Post(Posting):
    """Replaces the topic's last notice. None takes it down."""

    topic: str
    notice: Notice | None
    seconds: float = inf


class PostQrCard(Posting):
    """Replaces the topic's last card in the lobby. None takes it down."""

    topic: str
    card: QrCard | None
    seconds: float = inf


class PostLeaders(Posting):
    leaders: Mapping[Game, Leaders]


class PostFeats(Posting):
    feats: Feats


class PostShutChance(Posting):
    rules: Rules  # of a turn
    chance: float


class PostStandings(Posting):
    placings: tuple[Placing, ...]  # tonight's


class PostReview(Posting):
    turn: LastTurn
    review: Review


class Invite(Posting):
    invitation: Invitation | None


class ScreenStatus(Posting):
    trouble: str  # empty while it works


class Agree(Posting):
    """The tap that was asked for."""

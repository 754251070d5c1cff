"""What letting go of ROLL does."""

from dataclasses import dataclass

from shutbox.game.pieces import Flaps
from shutbox.referee.table import Table

HOLD = 1.0
LONG_HOLD = 5.0
MENU_HOLD = 8.0
MOST_JAMMED = 2  # three switches do not fail at once


@dataclass(frozen=True)
class Throw:
    dice: int


@dataclass(frozen=True)
class SeatPlayers:
    players: int


@dataclass(frozen=True)
class ChangeDice:
    dice: int


@dataclass(frozen=True)
class ChangeRules:
    table: Table


@dataclass(frozen=True)
class GiveUp:
    pass


@dataclass(frozen=True)
class LeaveOut:
    flaps: Flaps


@dataclass(frozen=True)
class Refuse:
    pass


@dataclass(frozen=True)
class GoOn:
    """With real dice: starts the match, or makes the move final."""


@dataclass(frozen=True)
class NoMove:
    """With real dice. The first tap asks, and the second ends the turn."""


@dataclass(frozen=True)
class Skip:
    """To the result of the house's turn."""


@dataclass(frozen=True)
class OpenMenu:
    pass


@dataclass(frozen=True)
class LeaveMenu:
    """Where the menu has asked a question, it says yes."""


Gesture = (
    Throw | GoOn | NoMove | Skip | SeatPlayers | ChangeDice | ChangeRules
    | GiveUp | LeaveOut | OpenMenu | LeaveMenu | Refuse
)  # fmt: skip


@dataclass(frozen=True)
class Gestures:
    """What a press of each length means just now. A length with no meaning takes the one below."""

    tap: Gesture | None = None
    hold: Gesture | None = None
    long_hold: Gesture | None = None

    def after(self, seconds: float) -> Gesture | None:
        if seconds >= MENU_HOLD and self.tap and self.tap != LeaveMenu():
            return OpenMenu()
        if seconds >= LONG_HOLD and self.long_hold:
            return self.long_hold
        return self.hold if seconds >= HOLD and self.hold else self.tap

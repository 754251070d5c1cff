"""What every board and screen does, and what a board tells the box."""

from contextlib import AbstractContextManager
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple, Protocol

from shutbox.game.pieces import NO_FLAPS, Dice, Flaps

ROLL = 0  # the button is one more switch, numbered below the flaps


class Meaning(IntEnum):  # a plain Enum is slow to hash
    NOTHING = auto()
    LEGAL = auto()  # these may be lowered, or tipped in the menu
    BEST = auto()  # as LEGAL, and `move` is the best of them
    WRONG = auto()
    RAISE = auto()
    HOUSE = auto()  # its open flaps, of which it is lowering `move`
    DICE = auto()  # for a box with no screen
    # The shows
    ATTRACT = auto()
    TUMBLE = auto()
    SUSPENSE = auto()  # before a big throw
    SHUT = auto()
    WIN = auto()
    # The tests'
    LAMP_TEST = auto()
    TESTING = auto()
    FAULTY = auto()


class Signal(NamedTuple):
    """What the LEDs mean. Its pattern says all of it, so a lamp's colour is only ever an extra."""

    meaning: Meaning
    flaps: Flaps = NO_FLAPS
    move: Flaps = NO_FLAPS
    dice: Dice = ()
    seconds: float = 0  # that the dice may take


NO_SIGNAL = Signal(Meaning.NOTHING)


class Lighting(NamedTuple):
    """What `Board.light` is given."""

    flaps: Flaps
    roll: bool
    signal: Signal


class Switches(Protocol):
    """Whoever hears a board's switches. A board calls these from any thread."""

    @property
    def lock(self) -> AbstractContextManager[object]:
        """Held by each of these calls. A board may guard its own state with it too."""

    def board_found(self, size: int, down: Flaps) -> None:
        """The board answers, for the first time or again, and these flaps are down."""

    def board_lost(self, trouble: str) -> None: ...

    def flaps_moved(self, down: Flaps) -> None:
        """At every edge, bounce and all."""

    def flaps_settled(self, steady: Flaps) -> None:
        """Once a switch that moved has been still for the debounce time."""

    def roll_moved(self, pressed: bool) -> None:
        """At every edge, bounce and all; and just before `board_found`, if ROLL is held then."""

    def roll_pressed(self) -> None: ...

    def roll_released(self, seconds: float) -> None:
        """Once for each press that began while the board was found."""

    def lighting_after(self, flap: int) -> Lighting | None:
        """What this flap's next edge would bring, if anything, for a board that is far away."""

    def wake(self) -> None:
        """Asks for a `poll` soon."""


class Board(Protocol):
    """`poll`, `light` and `sound` never wait, and do nothing unless the board is open."""

    def open(self, listener: Switches) -> None: ...

    def poll(self, now: float) -> float:
        """Does what is due, and says when to call again."""

    def light(self, flaps: Flaps, roll: bool, signal: Signal) -> None:
        """`flaps` are lit at this moment of the signal's pattern."""

    def sound(self, hertz: int) -> None:
        """0 is silence."""

    def close(self) -> None:
        """Leaves the LEDs dark and the buzzer quiet."""


COLUMNS = 128
PAGES = 8


class Picture(NamedTuple):
    pages: bytes  # in SSD1306 order: 8 pages of 128 columns, bit 0 on top
    dim: bool

    def page(self, number: int) -> bytes:
        return self.pages[number * COLUMNS : (number + 1) * COLUMNS]


DARK = Picture(bytes(COLUMNS * PAGES), dim=False)  # showing it switches the panel off


class Display(Protocol):
    def show(self, picture: Picture) -> None:
        """May block; raises OSError. The same picture twice means: set the panel up anew."""

    def close(self) -> None:
        """Blanks the panel."""


@cache
def flaps_of(mask: int) -> Flaps:
    """Bit 0 is flap 1."""
    return frozenset(bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1)


@cache
def mask_of(flaps: Flaps) -> int:
    return sum(1 << flap - 1 for flap in flaps)

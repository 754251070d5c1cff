"""What can be wrong with a box."""

from enum import StrEnum, auto
from typing import NamedTuple

from shutbox.boards.wiring import Wiring

ROLL = 0  # the button is one more switch, numbered below the flaps


class Part(StrEnum):
    MACHINE = auto()
    BUTTON = auto()
    FLAPS = auto()
    LEDS = auto()
    SCREEN = auto()
    BUZZER = auto()


class Fault(StrEnum):
    SWAPPED = auto()
    INVERTED = auto()
    DEAD = auto()
    STUCK = auto()
    SHORTED = auto()
    CHATTERS = auto()
    BOUNCES = auto()
    REBOUNDS = auto()  # for longer than any debounce time could hide
    STILL = auto()
    LED_SWAPPED = auto()
    LED_DEAD = auto()
    LED_SHORTED = auto()
    NO_ROLL_LAMP = auto()
    NO_SCREEN = auto()
    UPSIDE_DOWN = auto()
    NO_BUZZER = auto()


# A switch with one of these cannot be played on, whatever the settings.
UNUSABLE = {Fault.DEAD, Fault.STUCK, Fault.SHORTED, Fault.CHATTERS, Fault.REBOUNDS, Fault.STILL}
_PARTS = {
    Fault.LED_SWAPPED: Part.LEDS,
    Fault.LED_DEAD: Part.LEDS,
    Fault.LED_SHORTED: Part.LEDS,
    Fault.NO_ROLL_LAMP: Part.BUTTON,
    Fault.NO_SCREEN: Part.SCREEN,
    Fault.UPSIDE_DOWN: Part.SCREEN,
    Fault.NO_BUZZER: Part.BUZZER,
}


class Finding(NamedTuple):
    fault: Fault
    flap: int = ROLL
    # If swapped, whose wire it is on. Else the `debounce_ms` that it needs, or a count.
    number: int = 0

    @property
    def part(self) -> Part:
        return _PARTS.get(self.fault, Part.FLAPS if self.flap else Part.BUTTON)

    def is_allowed_for(self, wiring: Wiring) -> bool:
        """Whether the settings already live with it."""
        if self.fault is Fault.BOUNCES and self.number <= wiring.debounce_ms:
            return True
        return self.flap in wiring.broken and self.fault in {*UNUSABLE, Fault.BOUNCES}

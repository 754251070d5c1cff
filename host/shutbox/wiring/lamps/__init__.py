"""The kinds of LED that a box can have. A new kind is one file here, and one entry in `LAMPS`."""

from shutbox.wiring.lamps.chain import Chain
from shutbox.wiring.lamps.kind import Leds
from shutbox.wiring.lamps.own_pins import OwnPins
from shutbox.wiring.lamps.strip import Strip

# A new kind goes first: a chain takes any table, and pins of their own take all the rest.
LAMPS: list[type[Leds]] = [Strip, Chain, OwnPins]


def read_leds(setting: object) -> Leds:
    return next(leds for kind in LAMPS if (leds := kind.read(setting)) is not None)

"""What the box says of a worn switch, and while it learns its wiring."""

from shutbox.selftest.learning import Stage, Stumble
from shutbox.words.language import Sentence

SWITCH_IS_STILL = Sentence(
    "Flap {flap}'s switch has not moved in many matches. Run `shutbox doctor`."
)
SWITCH_CHATTERS = Sentence("Flap {flap}'s switch chatters. Run `shutbox doctor`.")

FLAP_NEEDS_A_CHECK = Sentence("Flap {flap} needs a check")

# Learning the wiring

LEARNING = Sentence("The box is learning its wiring.")
SWITCH_OFF_AND_ON = Sentence("The wiring is saved. Switch the box off and on.")
DOES_NOT_FIT = Sentence("The other settings do not fit this wiring, so nothing is saved yet.")

ORDERS = {
    Stage.BEGIN: Sentence("Raise every flap, and let go of ROLL."),
    Stage.FLAP: Sentence("Lower flap {flap}, and leave it down."),
    Stage.ROLL: Sentence("Tap ROLL."),
    Stage.RAISE: Sentence("Raise every flap. Flap {flap} seems to be down."),
    Stage.PIXEL: Sentence("Pixel {pixel} is lit. Lower the flap beside it. None? Tap ROLL."),
    Stage.COLOUR: Sentence("What colour is the strip?"),
}
WHICH_COLOUR_NOW = Sentence("And what colour is it now?")
STUMBLES = {
    Stumble.SEVERAL: Sentence(
        "Several switches moved. Put them back and move only one, or look for wires that touch."
    ),
    Stumble.TOO_BRIEF: Sentence("That was too brief to count."),
    Stumble.USED: Sentence("That was flap {flap} again."),
    Stumble.ROLL_IS_CLOSED: Sentence(
        "ROLL reads pressed when it is not. Use its normally open contact."
    ),
    Stumble.STRIP_ENDED: Sentence("A flap still has no pixel, so the strip starts again."),
}
ANSWERS = {
    "up": Sentence("Every flap is up"),
    "no-more": Sentence("There are no more flaps"),
    "no-flap": Sentence("No flap is beside it"),
    "skip": Sentence("Skip the strip"),
    "red": Sentence("Red"),
    "green": Sentence("Green"),
    "blue": Sentence("Blue"),
    "save": Sentence("Save the wiring"),
    "back": Sentence("One step back"),
}
PINS = Sentence("Flaps 1 to {count} are on GPIO {pins}. ROLL is on GPIO {roll}.")
INVERTED = Sentence("Closed while the flap is up: {flaps}.")
PIXELS = Sentence("The flaps' pixels are {pixels}. The colours' order is {order}.")
DROPPED = {
    "leds": Sentence("The LEDs are left out: a switch has one of their pins, or they are too few."),
    "roll_led": Sentence("ROLL's lamp is left out: a switch has its pin."),
    "buzzer": Sentence("The buzzer is left out: a switch has its pin."),
    "display": Sentence("The screen is left out: a switch has one of its pins."),
}

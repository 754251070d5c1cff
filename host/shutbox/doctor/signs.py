"""How the box itself tells of a walk: in words, with its LEDs and with its buzzer."""

from math import inf

from shutbox.doctor.findings import ROLL, Fault, Finding
from shutbox.doctor.walk import Prompt, Step, Walk
from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.language import _
from shutbox.tunes import SILENCE, Tune

_NEXT: Tune = ((2093, 0.04), (0, inf))
_HEARD: Tune = ((3136, 0.12), (0, inf))
_SIREN: Tune = ((2093, 0.2), (3136, 0.2), (0, 0.6))
_ALL_LIT = (Step.LET_GO, Step.RAISE_ALL, Step.RAISE, Step.RELEASE)


def lights(prompt: Prompt, size: int) -> tuple[Flaps, bool]:
    """The flaps' LEDs, and ROLL's lamp."""
    if prompt.step is Step.WHICH_LED:
        return frozenset({prompt.number}), False
    lit = flaps_up_to(size) if prompt.step in _ALL_LIT else NO_FLAPS
    return lit, prompt.step in (Step.RAISE_ALL, Step.PRESS, Step.ROLL_LAMP)


def tune(prompt: Prompt) -> Tune:
    if prompt.step is Step.BUZZER:
        return _SIREN
    if prompt.step is Step.HANDS_OFF:
        return SILENCE
    return _HEARD if prompt.step in _ALL_LIT else _NEXT


def words(prompt: Prompt, walk: Walk) -> tuple[str, str]:
    """What to do, and a hint that may be empty."""
    order, hint = _order(prompt), ""
    if prompt.mistaken:
        hint = _("That was flap {flap} again.").format(flap=prompt.mistaken)
    elif prompt.mistaken == ROLL:
        hint = _("That was ROLL.")
    elif prompt.step is Step.RAISE_ALL:
        hint = _("Then tap ROLL.")
    elif walk.takes_taps and prompt.step in (Step.LOWER, Step.RAISE):
        hint = _("No response? Tap ROLL.")
    elif walk.takes_taps and prompt.step is Step.WHICH_LED:
        hint = _("None lit? Tap ROLL.")
    return order, hint


def _order(prompt: Prompt) -> str:
    return {
        Step.LET_GO: _("Let go of ROLL."),
        Step.RAISE_ALL: _("Raise every flap."),
        Step.HANDS_OFF: _("Hands off for a moment."),
        Step.PRESS: _("Press ROLL and hold it."),
        Step.RELEASE: _("Let go of ROLL."),
        Step.LOWER: _("Lower flap {number}."),
        Step.RAISE: _("Raise flap {number}."),
        Step.WHICH_LED: _("Lower the flap under the lit LED."),
        Step.ROLL_LAMP: _("Is ROLL's lamp lit?"),
        Step.SCREEN: _("Can you read this on the screen?"),
        Step.UPSIDE_DOWN: _("Is the screen upside down?"),
        Step.BUZZER: _("Does the buzzer sound?"),
    }[prompt.step].format(number=prompt.number)


def verdict(findings: list[Finding], is_complete: bool) -> list[str]:
    """Lines that each fit the screen."""
    lines = [_named(finding) for finding in findings]
    if not is_complete:
        lines.append(_("Test not finished"))
    return [*lines, _("Run shutbox doctor")] if findings else lines or [_("No fault found")]


def _named(finding: Finding) -> str:
    flap = finding.flap
    part = _("Flap {flap}").format(flap=flap) if flap else _("ROLL")
    return {
        Fault.SWAPPED: _("{part}: swapped"),
        Fault.INVERTED: _("{part}: inverted"),
        Fault.DEAD: _("{part}: dead"),
        Fault.STUCK: _("{part}: stuck"),
        Fault.SHORTED: _("{part}: shorted"),
        Fault.CHATTERS: _("{part}: chatters"),
        Fault.BOUNCES: _("{part}: bounces"),
        Fault.REBOUNDS: _("{part}: bounces"),
        Fault.LED_SWAPPED: _("LED {flap}: swapped"),
        Fault.LED_DEAD: _("LED {flap}: dead"),
        Fault.LED_SHORTED: _("LED {flap}: shorted"),
    }[finding.fault].format(part=part, flap=flap)

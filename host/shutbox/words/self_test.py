"""The self-test's prompts and its verdict."""

from shutbox.referee.view import View
from shutbox.selftest.findings import Fault, Finding
from shutbox.selftest.walk import YES_OR_NO, Progress, Prompt, Step
from shutbox.wiring.board import ROLL
from shutbox.words.language import _


def about_the_test(view: View) -> list[str]:
    assert view.test
    if view.test.prompt:
        return list(prompt_lines(view.test.prompt, view.test))
    return [f"{line}." for line in verdict(view.test)]


def prompt_lines(prompt: Prompt, test: Progress) -> tuple[str, str]:
    """What to do, and a hint that may be empty."""
    order, hint = _order(prompt), ""
    if prompt.step is Step.WHICH_LED and not test.knows_flaps:
        order = _("Which LED is lit?")
    if prompt.mistaken:
        hint = _("That was flap {flap} again.").format(flap=prompt.mistaken)
    elif prompt.mistaken == ROLL:
        hint = _("That was ROLL.")
    elif prompt.step is Step.RAISE_ALL:
        hint = _("Then tap ROLL.")
    elif test.takes_taps and prompt.step in (Step.LOWER, Step.RAISE):
        hint = _("No response? Tap ROLL.")
    elif test.takes_taps and prompt.step is Step.WHICH_LED:
        hint = _("None lit? Tap ROLL.")
    elif prompt.step in YES_OR_NO:
        hint = _("Answer in the terminal.")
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


def verdict(test: Progress) -> list[str]:
    """Lines that each fit the screen."""
    findings, is_complete = test.findings, test.finished and test.finished.is_complete
    lines = [named(finding) for finding in findings]
    if not is_complete:
        lines.append(_("Test not finished"))
    return [*lines, _("Run shutbox doctor")] if findings else lines or [_("No fault found")]


def named(finding: Finding) -> str:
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
    }.get(finding.fault, _("See the terminal")).format(part=part, flap=flap)

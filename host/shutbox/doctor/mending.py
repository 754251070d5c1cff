"""Each finding for the owner: its cause, the next step, and the settings that mend it."""

from dataclasses import replace
from typing import Any

from shutbox.game import InvalidRules, Rules
from shutbox.game.pieces import Flaps
from shutbox.selftest.findings import UNUSABLE, Fault, Finding, paired
from shutbox.wiring import Wiring
from shutbox.wiring.board import ROLL

_TEXTS = {
    Fault.SWAPPED: "{switch} is on {other_pin}, not {pin}.\n"
    "Move its wire, or use the settings below.",
    Fault.INVERTED: "{switch} reads down when the flap is up.\n"
    "Use its other contact, or the `invert` below.",
    Fault.DEAD: "{switch} never closes.\n"
    "Check its wires to {pin} and to ground, and that it is pushed far enough.",
    Fault.STUCK: "{switch} stays closed.\nFree it, or look for a short from {pin} to ground.",
    Fault.SHORTED: "{switch} moves more than one pin.\nLook for wires that touch near {pin}.",
    Fault.CHATTERS: "{switch} chatters: {number} spikes that were no move.\n"
    "Look for a loose wire, add a 3.3 kilohm pull-up from {pin} to 3.3 V, or replace it.",
    Fault.BOUNCES: "{switch} bounces enough to count twice.\nUse the `debounce_ms` below.",
    Fault.REBOUNDS: "{switch} rebounds for longer than `debounce_ms` can hide.\n"
    "Cushion it with felt, or replace it.",
    Fault.STILL: "{switch} has not moved in {number} matches in which it could have.\n"
    "Try it with `shutbox doctor --only flaps`.",
    Fault.LED_SWAPPED: "LED {flap} is on {other_led}, not {led}.\nMove its wire{or_settings}.",
    Fault.LED_DEAD: "LED {flap} does not light.\n"
    "Check its resistor and its wire to {led}, and that its short leg goes to ground.",
    Fault.LED_SHORTED: "LED {flap} lights with another.\nLook for wires that touch near {led}.",
    Fault.NO_ROLL_LAMP: "ROLL's lamp does not light.\n"
    'Check its wire to GPIO{wiring.roll_led}. If there is none, set roll_led = "none".',
    Fault.NO_SCREEN: "The screen answers, but cannot be read.\n"
    "Try another `display`: most 1.3-inch screens are sh1106, and 2.4-inch ones ssd1309.",
    Fault.UPSIDE_DOWN: "The screen is upside down.\nUse the `rotate` below.",
    Fault.NO_BUZZER: "The buzzer is silent.\n"
    'Check its wire to GPIO{wiring.buzzer}. If there is none, set buzzer = "none".',
}
_INVERTED_ROLL = "ROLL reads pressed when it is not.\nUse its normally open contact."


def explained(finding: Finding, wiring: Wiring) -> str:
    fault, flap, number = finding
    if (fault, flap) == (Fault.INVERTED, ROLL):
        return _INVERTED_ROLL
    if fault is Fault.INVERTED and flap in wiring.invert:
        return f"Flap {flap}'s switch is listed in `invert`, but is not.\nUse the `invert` below."
    return _TEXTS[fault].format(
        switch=f"Flap {flap}'s switch" if flap else "ROLL",
        flap=flap,
        number=number,
        wiring=wiring,
        pin=_pin(wiring, flap),
        led=wiring.leds.wire_of(flap),
        other_pin=_pin(wiring, number) if fault is Fault.SWAPPED else "",
        other_led=wiring.leds.wire_of(number) if fault is Fault.LED_SWAPPED else "",
        or_settings=", or use the settings below" if wiring.leds.reordered({}) else "",
    )


def _pin(wiring: Wiring, flap: int) -> str:
    return f"GPIO{(wiring.roll, *wiring.switches)[flap]}"


def mending(findings: list[Finding], wiring: Wiring, rules: Rules) -> dict[str, Any]:
    """The keys of [board] that must change."""

    def flaps(*faults: Fault) -> Flaps:
        return frozenset(f.flap for f in findings if f.fault in faults) - {ROLL}

    def wires(fault: Fault, first: int) -> dict[int, int]:
        swaps = {f.flap: f.number for f in findings if f.fault is fault}
        return paired(swaps, range(first, wiring.size + 1))

    keys: dict[str, Any] = {}
    pins, swapped = (wiring.roll, *wiring.switches), wires(Fault.SWAPPED, ROLL)
    roll, *switches = (pins[swapped[flap]] for flap in range(len(pins)))
    if tuple(switches) != wiring.switches:
        keys["switches"] = switches
    if roll != wiring.roll:
        keys["roll"] = roll
    if flaps(Fault.LED_SWAPPED) and (leds := wiring.leds.reordered(wires(Fault.LED_SWAPPED, 1))):
        keys["leds"] = leds
    if keys and wiring.profile:  # pins with no profile would be the only pins
        keys = {"profile": wiring.profile} | keys
    if inverted := flaps(Fault.INVERTED):
        keys["invert"] = sorted(wiring.invert ^ inverted)
    if (broken := flaps(*UNUSABLE) - wiring.broken) and _can_be_played_without(broken, rules):
        keys["broken"] = sorted(wiring.broken | broken)
    if needs := [finding.number for finding in findings if finding.fault is Fault.BOUNCES]:
        keys["debounce_ms"] = max(needs)
    if any(finding.fault is Fault.UPSIDE_DOWN for finding in findings):
        keys["rotate"] = 180 - wiring.rotate
    return keys


def _can_be_played_without(flaps: Flaps, rules: Rules) -> bool:
    try:
        replace(rules, flaps=rules.flaps - flaps)
    except InvalidRules:
        return False
    return True

"""Each finding for the owner: its cause, the next step, and the settings that mend it."""

from dataclasses import replace
from typing import Any

from shutbox.game import InvalidRules, Rules
from shutbox.game.pieces import Flaps
from shutbox.selftest.findings import UNUSABLE, Fault, Finding, paired
from shutbox.wiring import Chain, Wiring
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
        led=_led(wiring, flap),
        other_pin=_pin(wiring, number) if fault is Fault.SWAPPED else "",
        other_led=_led(wiring, number) if fault is Fault.LED_SWAPPED else "",
        or_settings="" if isinstance(wiring.leds, Chain) else ", or use the settings below",
    )


def _pin(wiring: Wiring, flap: int) -> str:
    return f"GPIO{(wiring.roll, *wiring.switches)[flap]}"


def _led(wiring: Wiring, flap: int) -> str:
    if isinstance(wiring.leds, Chain):
        return f"the {'first' if flap <= 8 else 'second'} chip's Q{(flap - 1) % 8}"
    return f"GPIO{wiring.leds[flap - 1]}" if wiring.leds else "its pin"


def mending(findings: list[Finding], wiring: Wiring, rules: Rules) -> dict[str, Any]:
    """The keys of [board] that must change."""

    def flaps(*faults: Fault) -> Flaps:
        return frozenset(f.flap for f in findings if f.fault in faults) - {ROLL}

    def moved(fault: Fault, pins: dict[int, int]) -> list[int]:
        wires = paired({f.flap: f.number for f in findings if f.fault is fault}, pins)
        return [pins[wires[flap]] for flap in pins]

    keys: dict[str, Any] = {}
    roll, *switches = moved(Fault.SWAPPED, dict(enumerate((wiring.roll, *wiring.switches))))
    if tuple(switches) != wiring.switches:
        keys["switches"] = switches
    if roll != wiring.roll:
        keys["roll"] = roll
    if flaps(Fault.LED_SWAPPED) and wiring.leds and not isinstance(wiring.leds, Chain):
        keys["leds"] = moved(Fault.LED_SWAPPED, dict(enumerate(wiring.leds, 1)))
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

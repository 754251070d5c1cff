"""The settings that mend what was found."""

from dataclasses import replace
from typing import Any

from shutbox.boards.wiring import Chain, Wiring
from shutbox.doctor.diagnosis import paired
from shutbox.doctor.findings import ROLL, UNUSABLE, Fault, Finding
from shutbox.game import InvalidRules, Rules
from shutbox.game.pieces import Flaps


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

"""What can be wrong with a box, and how that follows from what a walk saw."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import ceil
from typing import Any, NamedTuple

from shutbox.game.pieces import Flaps, is_among
from shutbox.selftest.bounce import Chart, Inputs
from shutbox.wiring import Wiring
from shutbox.wiring.board import ROLL


class Part(StrEnum):
    MACHINE = auto()
    BUTTON = auto()
    FLAPS = auto()
    LEDS = auto()
    SCREEN = auto()
    BUZZER = auto()


# What holding ROLL at power-on tests. The rest need a keyboard for their answers.
POWER_ON_PARTS = frozenset({Part.FLAPS, Part.LEDS})


def fitted(parts: Collection[Part], wiring: Wiring) -> list[Part]:
    has = {Part.LEDS: bool(wiring.leds), Part.SCREEN: wiring.has_screen}
    has[Part.BUZZER] = wiring.buzzer is not None
    return [part for part in Part if part in parts and has.get(part, True)]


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


TEST_FILE, WEAR_FILE = "power-on-test.json", "wear.json"


def as_json(findings: Iterable[Finding], wiring: Wiring) -> dict[str, Any]:
    return {"pins": _pins(wiring), "findings": [list(finding) for finding in findings]}


def from_json(content: dict[str, Any], wiring: Wiring) -> list[Finding]:
    """None once the pins in the settings have changed, as the findings were about the old ones."""
    try:
        findings = [Finding(Fault(fault), *numbers) for fault, *numbers in content["findings"]]
    except (KeyError, TypeError, ValueError):
        return []
    is_sound = content.get("pins") == _pins(wiring) and _make_sense(findings, wiring.size)
    return findings if is_sound else []


def _make_sense(findings: list[Finding], size: int) -> bool:
    if not all(is_among(f.flap, range(size + 1)) and type(f.number) is int for f in findings):
        return False
    for swap, wires in (Fault.SWAPPED, range(size + 1)), (Fault.LED_SWAPPED, range(1, size + 1)):
        pairs = [(f.flap, f.number) for f in findings if f.fault is swap]
        if any(len(set(side) & set(wires)) < len(side) for side in zip(*pairs, strict=True)):
            return False
    return True


def _pins(wiring: Wiring) -> list[object]:
    return [wiring.kind, [*wiring.switches, wiring.roll], [*wiring.leds], sorted(wiring.invert)]


MOST_SPIKES = 2  # a knock on the bench makes one or two
MARGIN = 1.5  # the next bounce may be worse than the few that were measured
LONGEST_DEBOUNCE_MS = 100  # more would swallow a quick tap on ROLL


@dataclass
class Notes:
    charts: Mapping[int, Chart]
    at_rest: Inputs = frozenset()  # those that read closed with every flap up
    heard: dict[int, Inputs] = field(default_factory=dict)  # what each flap, or ROLL, moved
    stuck: set[int] = field(default_factory=set)  # moved, and never came back
    lit: dict[int, Flaps] = field(default_factory=dict)  # what each LED's output lit
    others: list[Finding] = field(default_factory=list)


def diagnosis(notes: Notes, wiring: Wiring) -> list[Finding]:
    return [*_switches(notes, wiring), *_leds(notes.lit, wiring.size), *notes.others]


def paired(known: Mapping[int, int], everyone: Iterable[int]) -> dict[int, int]:
    """Completes the pairs one to one: each has its own if that is free, else one left over."""
    unknown = [one for one in everyone if one not in known]
    taken = set(known.values())
    spare = iter(sorted(known.keys() - taken))
    return {**known, **{one: next(spare) if one in taken else one for one in unknown}}


def singles(found: Mapping[int, frozenset[int]]) -> dict[int, int]:
    return {one: min(others) for one, others in found.items() if len(others) == 1}


def _switches(notes: Notes, wiring: Wiring) -> Iterator[Finding]:
    inputs = paired(singles(notes.heard), range(wiring.size + 1))
    for flap, heard in sorted(notes.heard.items()):
        input = inputs[flap]
        chart = notes.charts.get(input, Chart())
        spikes = chart.spikes - (chart.taps if flap == ROLL else 0)
        grounded = (input in notes.at_rest) != (input in wiring.invert)
        if len(heard) == 1 and input != flap:
            yield Finding(Fault.SWAPPED, flap, input)
        if len(heard) == 1 and grounded != (flap in wiring.invert):
            yield Finding(Fault.INVERTED, flap)
        if len(heard) > 1:
            yield Finding(Fault.SHORTED, flap)
        elif spikes > MOST_SPIKES:
            yield Finding(Fault.CHATTERS, flap, spikes)
        elif flap in notes.stuck or (grounded and not heard):
            yield Finding(Fault.STUCK, flap)
        elif not heard:
            yield Finding(Fault.DEAD, flap)
        elif (needed := _debounce_for(chart)) > wiring.debounce_ms:
            fault = Fault.BOUNCES if needed <= LONGEST_DEBOUNCE_MS else Fault.REBOUNDS
            yield Finding(fault, flap, needed)


def _debounce_for(chart: Chart) -> int:
    """A level counts once it stands still, so a bounce's pauses matter and its length does not."""
    return ceil(round(chart.pause * 1000 * MARGIN, 3) / 5) * 5


def _leds(lit: Mapping[int, Flaps], size: int) -> Iterator[Finding]:
    flaps = paired(singles(lit), range(1, size + 1))
    found = set[Finding]()
    for output, seen in lit.items():
        if len(seen) > 1:
            found |= {Finding(Fault.LED_SHORTED, flap) for flap in seen}
        elif not seen:
            found.add(Finding(Fault.LED_DEAD, flaps[output]))
        elif flaps[output] != output:
            found.add(Finding(Fault.LED_SWAPPED, flaps[output], output))
    yield from sorted(found, key=lambda finding: (finding.flap, finding.fault))

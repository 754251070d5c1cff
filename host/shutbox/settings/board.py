"""The [board] table as a wiring, and what can be wrong with one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shutbox.game.pieces import MOST_FLAPS
from shutbox.keys import keys_of
from shutbox.settings.reading import Reading, Remark
from shutbox.wiring import PI_I2C, PROFILES, Wiring, smallest_profile
from shutbox.wiring.lamps.strip import SPI_DATA, SPI_PINS

PINS = {"switches", "leds", "roll", "roll_led", "buzzer", "sda", "scl"}
PI_SERIAL_CONSOLE = (14, 15)
PI_HIGHEST = 27
PICO_PINS = {*range(23), 26, 27, 28}  # the others serve the board itself


def read_wiring(reading: Reading, flaps: int) -> Wiring | None:
    board, flags = reading.tables["board"], reading.flags
    if "port" in flags:
        flags = {"kind": "serial", **flags}
    if "profile" in flags:
        board = {key: board[key] for key in board.keys() - PINS - {"kind"}}
    elif "kind" in flags and "profile" in board and not board.keys() & PINS:
        board = board | {"profile": _twin(board["profile"], flags["kind"])}
    board = board | {key: flags[key] for key in flags.keys() & keys_of(Wiring)}
    if reading.is_wrong("board", "profile", "kind"):
        return None
    missing = list(missing_pins(board))
    reading.add("board", [remark for remark in missing if not reading.is_wrong("board", remark[0])])
    if missing:
        # Pins that are there can still clash: say so now rather than on the next try.
        partial = replace(Wiring(switches=(), roll=-1), **board)
        reading.add("board", pin_faults(partial))
        return None
    wiring = _wiring_from(board, flaps)
    reading.add("board", faults(wiring))
    if not wiring.leds and "leds" not in board:
        reading.warnings.append('[board] leds: none are listed; say "none" if that is meant')
    return None if reading.is_wrong("board", "switches") and "switches" not in board else wiring


def _twin(profile: str, kind: str) -> str | None:
    """The same box, wired to that kind of board."""
    return smallest_profile(kind, PROFILES[profile].size, bool(PROFILES[profile].strip)).profile


def _wiring_from(board: dict[str, Any], flaps: int) -> Wiring:
    """With neither a profile nor pins, the smallest built-in box with that many flaps."""
    if "profile" in board:
        return replace(PROFILES[board["profile"]], **board)
    if board.keys() & PINS:
        return Wiring(**board)
    return replace(smallest_profile(board.get("kind", "gpio"), flaps), **board)


def missing_pins(board: dict[str, Any]) -> Iterator[Remark]:
    if "profile" not in board and board.keys() & PINS:
        for key in ("switches", "roll"):
            if key not in board:
                yield key, "is missing: with no `profile`, list all the pins; or add a profile"


def faults(wiring: Wiring) -> Iterator[Remark]:
    size = wiring.size
    if not 1 <= size <= MOST_FLAPS:
        yield "switches", f"lists {size} pins; a box has 1 to {MOST_FLAPS} flaps"
    elif fault := wiring.leds.fault(size):
        yield "leds", fault
    for key, flaps in ("invert", wiring.invert), ("broken", wiring.broken):
        if flaps and max(flaps) > size:
            yield key, f"names flap {max(flaps)}, but the box has {size} flaps"
    if wiring.profile and (own := PROFILES[wiring.profile].kind) != wiring.kind:
        twin = _twin(wiring.profile, wiring.kind)
        yield "kind", f'{wiring.profile} is a {own} profile; for {wiring.kind}, use "{twin}"'
        return
    # Pins take turns in pairs between the two I2C controllers, SDA first.
    is_i2c = wiring.sda % 2 == 0 and wiring.scl % 4 == wiring.sda % 4 + 1
    if wiring.kind == "serial" and wiring.has_screen and not is_i2c:
        yield "sda", f"GPIO{wiring.sda} and {wiring.scl} are no I2C pair; take 0 and 1, or 4 and 5"
    yield from pin_faults(wiring)


def pin_faults(wiring: Wiring) -> Iterator[Remark]:
    taken: dict[int, str] = {}
    for key, signal, pin in wiring.pins():
        if pin in taken:
            yield key, f"GPIO{pin} is used twice, for {taken[pin]} and {signal}; move one"
        elif why := _reserved(wiring, key, pin):
            yield key, f"GPIO{pin} ({signal}) {why}"
        taken.setdefault(pin, signal)


def _reserved(wiring: Wiring, key: str, pin: int) -> str | None:
    if wiring.kind == "serial":
        return None if pin in PICO_PINS else "is not on a Pico's edge; choose 0 to 22 or 26 to 28"
    if wiring.strip and key == "leds" and pin != SPI_DATA:
        return f"cannot drive a strip; on a Pi only GPIO{SPI_DATA} can, which is SPI's data pin"
    if wiring.strip and key != "leds" and pin in SPI_PINS:
        return "belongs to SPI, which drives the strip; choose a pin outside GPIO7 to 11"
    if pin in (0, 1):
        return "is reserved for the Pi's HAT memory; choose another pin"
    if pin in PI_I2C and wiring.has_screen:
        return 'is reserved for the screen; choose another pin, or set display = "none"'
    if pin > PI_HIGHEST:
        return f"is not on the Pi's header; choose from GPIO2 to {PI_HIGHEST}"
    return None


def doubts(wiring: Wiring) -> Iterator[Remark]:
    if wiring.kind == "gpio" and wiring.port != "auto":
        yield "port", 'is not used by a gpio board; for a Pico, choose a profile such as "pico-9"'
    if wiring.kind == "serial" and wiring.driver != Wiring.driver:
        yield "driver", "is not used by a serial board; leave it out"
    for key, signal, pin in wiring.pins():
        if wiring.kind == "gpio" and pin in PI_SERIAL_CONSOLE:
            yield key, f"GPIO{pin} ({signal}) needs the Pi's serial console switched off"

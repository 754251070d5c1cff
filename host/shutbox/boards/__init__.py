"""The boards that a box can be wired to, and its screen."""

import contextlib
import re
from pathlib import Path

from shutbox.settings.board import PI_SERIAL_CONSOLE
from shutbox.wiring import PI_I2C, Wiring
from shutbox.wiring.board import Board, Display
from shutbox.wiring.lamps.strip import SPI_DEVICE, SPI_PINS

BUSES = {Path("/dev/i2c-1"): PI_I2C, Path(SPI_DEVICE): SPI_PINS}
CONSOLES = Path("/proc/consoles")


def hardware(wiring: Wiring) -> tuple[Board, Display | None]:
    """Each kind of board loads only its own library."""
    if wiring.kind == "serial":
        from shutbox.boards.serial.board import SerialBoard
        from shutbox.boards.serial.ports import Ports

        board = SerialBoard(wiring, Ports(wiring.port))
        return board, board if wiring.has_screen else None
    from shutbox.boards.gpio import GpioBoard
    from shutbox.boards.oled import Oled
    from shutbox.boards.pins import choose_factory

    display = Oled(wiring.display, rotate=wiring.rotate) if wiring.has_screen else None
    return GpioBoard(wiring, choose_factory(wiring)), display


def probe(wiring: Wiring) -> Board:
    return hardware(wiring)[0]


def held_pins() -> set[int]:
    """Those of a Pi's buses that are on. To read one would cut its bus off until a restart."""
    held = {pin for device, pins in BUSES.items() if device.exists() for pin in pins}
    with contextlib.suppress(OSError):
        if re.search(r"^tty(S|AMA)0 ", CONSOLES.read_text(), re.MULTILINE):
            held.update(PI_SERIAL_CONSOLE)
    return held

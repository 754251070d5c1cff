"""The OLED: a picture as the bytes that its controller takes, and a Pi's I2C bus to carry them.

A Pico carries the same bytes: see `serial/link.py`.
"""

import contextlib
import errno
from typing import Any, Protocol

from shutbox.wiring.board import COLUMNS, DARK, PAGES, Picture
from shutbox.words import troubles

ADDRESSES = (0x3C, 0x3D)

# From the controllers' datasheets: clock, 64 rows, no offset, wiring, drive, not inverse.
_SET_UP = "d580 a83f d300 40 da12 d9f1 db40 a4a6"
_OWN_SET_UP = {"ssd1306": "8d14 2002", "ssd1309": "2002", "sh1106": "ad8b"}  # power, page mode
_SCAN_ORDER = {0: "a1c8", 180: "a0c0"}  # of the columns and the rows, by rotation
_FIRST_COLUMN = {"sh1106": 2}  # its memory is 132 columns wide
_CONTRAST, _DIM = 0x81, 0x08
BRIGHT = 0xCF  # more would use up a Pico's margin on USB: see hardware/electrics.md
_OFF, _ON, _NO_OPERATION = 0xAE, 0xAF, 0xE3
_COMMANDS, _PIXELS = 0x00, 0x40  # the byte that begins an I2C write
_PORT = 1
_LONGEST_WRITE = 32  # SMBus's limit


Piece = tuple[bytes, bytes]  # commands, then pixels; sending one twice does no harm


def pieces_of(picture: Picture, kind: str, rotate: int, width: int) -> list[Piece]:
    """All that takes a panel in any state to this picture, `width` columns at a time."""
    if picture == DARK:
        return [(bytes([_OFF]), b"")]
    pieces = [(bytes.fromhex(_SET_UP + _SCAN_ORDER[rotate] + _OWN_SET_UP[kind]), b"")]
    for page in range(PAGES):
        for left in range(0, COLUMNS, width):
            column = left + _FIRST_COLUMN.get(kind, 0)
            where = bytes([0xB0 | page, column & 0x0F, 0x10 | column >> 4])
            pieces.append((where, picture.page(page)[left : left + width]))
    # Last, as a panel wakes with noise in its memory.
    return [*pieces, (bytes([_CONTRAST, _DIM if picture.dim else BRIGHT, _ON]), b"")]


class Bus(Protocol):
    def write_i2c_block_data(self, address: int, control: int, data: list[int], /) -> None: ...


class Oled:
    """The Display on a Pi's own bus, unless it is given another."""

    def __init__(self, kind: str, bus: Bus | None = None, *, rotate: int = 0) -> None:
        self._kind, self._rotate, self._bus = kind, rotate, bus
        self._own_bus: Any = None
        self._address = 0  # until a panel answers
        self._held: list[Piece] = []

    def show(self, picture: Picture) -> None:
        """Sends only what has changed: a whole picture takes 0.1 s on a 100 kHz bus."""
        wanted = pieces_of(picture, self._kind, self._rotate, COLUMNS)
        if not self._bus and not self._own_bus:
            self._own_bus = _open_bus()
        try:
            self._address = self._address or self._find()
            for commands, pixels in [new for new in wanted if new not in self._held] or wanted:
                self._write(self._address, _COMMANDS, commands)
                self._write(self._address, _PIXELS, pixels)
        except OSError as error:
            self._hang_up()
            raise OSError(troubles.NO_SCREEN_ANSWERS()) from error
        self._held = wanted

    def close(self) -> None:
        if self._address:
            with contextlib.suppress(OSError):
                self.show(DARK)
        self._hang_up()

    def _find(self) -> int:
        for address in ADDRESSES:
            with contextlib.suppress(OSError):
                self._write(address, _COMMANDS, bytes([_NO_OPERATION]))
                return address
        raise OSError(errno.ENXIO)

    def _write(self, address: int, control: int, data: bytes) -> None:
        for start in range(0, len(data), _LONGEST_WRITE):
            block = list(data[start : start + _LONGEST_WRITE])
            (self._bus or self._own_bus).write_i2c_block_data(address, control, block)

    def _hang_up(self) -> None:
        bus, self._own_bus, self._address, self._held = self._own_bus, None, 0, []
        if bus:
            with contextlib.suppress(OSError):
                bus.close()


def _open_bus() -> Bus:
    try:
        from smbus2 import SMBus  # here, so that start-up does not wait for it
    except ImportError as error:
        raise OSError(troubles.NO_SMBUS()) from error
    try:
        return SMBus(_PORT)
    except FileNotFoundError as error:
        raise OSError(troubles.I2C_IS_OFF()) from error
    except PermissionError as error:
        raise OSError(troubles.I2C_IS_FORBIDDEN()) from error
    except OSError as error:
        raise OSError(troubles.NO_SCREEN_ANSWERS()) from error

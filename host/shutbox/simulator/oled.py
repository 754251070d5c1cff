"""An OLED panel as the I2C bus sees it: command and data bytes in, a picture out."""

import errno
import random
import threading
from collections.abc import Callable, Iterable

from shutbox.wiring.board import COLUMNS, DARK, PAGES, Picture

DIM_BELOW = 0x40

_ONE_BYTE, _IS_DATA = 0x80, 0x40  # in a control byte
_HORIZONTAL, _VERTICAL, _PAGED = range(3)
# How many bytes follow each command that takes any. A chip skips the commands that it lacks.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_WINDOWS = {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}
_ARGUMENTS = {
    "ssd1306": {**_SHARED, **_WINDOWS, 0x8D: 1},
    "ssd1309": {**_SHARED, **_WINDOWS, 0xFD: 1},
    "sh1106": {**_SHARED, 0xAD: 1},
}
_UPSIDE_DOWN = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_INVERSE = bytes(range(255, -1, -1))


class _Controller:
    """The chip, from the moment that it gets power."""

    def __init__(self, kind: str, rotate: int) -> None:
        self._is_upside_down = rotate == 180
        self._arguments = _ARGUMENTS[kind]
        self._offset = 2 if kind == "sh1106" else 0
        self._width = COLUMNS + 2 * self._offset
        noise = random.Random(0)
        self._memory = [bytearray(noise.randbytes(self._width)) for _ in range(PAGES)]
        self._command: list[int] = []  # its arguments may come in later transactions
        self._mode = _PAGED
        self._columns, self._pages = (0, self._width - 1), (0, PAGES - 1)
        self._column = self._page = 0
        self._contrast = 0x7F
        self._pumping = kind != "ssd1306"  # the others have their high voltage from the start
        self._on = self._inverse = False
        # A module that is the right way up has an upright picture with both of these set.
        self._columns_remapped = self._rows_remapped = False

    @property
    def picture(self) -> Picture:
        if not (self._on and self._pumping):
            return DARK
        pages = [page[self._offset : self._offset + COLUMNS] for page in self._memory]
        if self._columns_remapped == self._is_upside_down:
            pages = [page[::-1] for page in pages]
        if self._rows_remapped == self._is_upside_down:
            pages = [page.translate(_UPSIDE_DOWN) for page in reversed(pages)]
        pixels = b"".join(pages).translate(_INVERSE if self._inverse else None)
        return Picture(pixels, self._contrast < DIM_BELOW)

    def command(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > self._arguments.get(self._command[0], 0):
            command, self._command = self._command, []
            self._obey(command)

    def _obey(self, command: list[int]) -> None:
        match command:
            case [0x20, mode]:
                self._mode = mode & 3
            case [0x21, first, last]:
                self._columns, self._column = (first & 0x7F, last & 0x7F), first & 0x7F
            case [0x22, first, last]:
                self._pages, self._page = (first & 7, last & 7), first & 7
            case [0x81, contrast]:
                self._contrast = contrast
            case [0x8D, setting]:
                self._pumping = bool(setting & 4)
            case [0xA0 | 0xA1 as code]:
                self._columns_remapped = code == 0xA1
            case [0xA6 | 0xA7 as code]:
                self._inverse = code == 0xA7
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [0xC0 | 0xC8 as code]:
                self._rows_remapped = code == 0xC8
            case [code] if self._mode == _PAGED:
                if code < 0x10:
                    self._column = self._column & 0xF0 | code
                elif code < 0x20:
                    self._column = self._column & 0x0F | (code & 0x0F) << 4
                elif 0xB0 <= code < 0xB0 + PAGES:
                    self._page = code - 0xB0

    def data(self, byte: int) -> None:
        if self._column < self._width:
            self._memory[self._page][self._column] = byte
        if self._mode == _HORIZONTAL:
            self._column = _next(self._column, self._columns)
            if self._column == self._columns[0]:
                self._page = _next(self._page, self._pages)
        elif self._mode == _VERTICAL:
            self._page = _next(self._page, self._pages)
            if self._page == self._pages[0]:
                self._column = _next(self._column, self._columns)
        elif self._offset:
            self._column = min(self._column + 1, self._width)  # an SH1106 does not wrap
        else:
            self._column = _next(self._column, (0, self._width - 1))


def _next(position: int, window: tuple[int, int]) -> int:
    return position + 1 if position < window[1] else window[0]


class Panel:
    def __init__(
        self, kind: str, on_change: Callable[[Picture], None], address: int = 0x3C, rotate: int = 0
    ) -> None:
        """`on_change` is called after each transaction that changes the picture.

        `rotate` is how the panel is mounted.
        """
        self.picture = DARK
        self._kind, self._on_change, self._address = kind, on_change, address
        self._rotate = rotate
        self._chip: _Controller | None = _Controller(kind, rotate)
        self._lock = threading.RLock()

    @property
    def connected(self) -> bool:
        return self._chip is not None

    @connected.setter
    def connected(self, connected: bool) -> None:
        with self._lock:
            if connected != self.connected:
                self._chip = _Controller(self._kind, self._rotate) if connected else None
            self._look()

    def write(self, data: bytes) -> None:
        """One I2C transaction, control byte first."""
        with self._lock:
            if not self._chip:
                raise _no_answer()
            while data:
                control, end = data[0], 2 if data[0] & _ONE_BYTE else len(data)
                take = self._chip.data if control & _IS_DATA else self._chip.command
                for byte in data[1:end]:
                    take(byte)
                data = data[end:]
            self._look()

    def write_i2c_block_data(self, address: int, control: int, data: Iterable[int]) -> None:
        if address != self._address:
            raise _no_answer()
        self.write(bytes([control, *data]))

    def _look(self) -> None:
        picture = self._chip.picture if self._chip else DARK
        if picture != self.picture:
            self.picture = picture
            self._on_change(picture)


def _no_answer() -> OSError:
    return OSError(errno.EIO, "Input/output error")

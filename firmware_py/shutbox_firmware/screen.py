"""The OLED's bus. The host knows the panel; this only passes its bytes on."""

from machine import I2C, Pin

from shutbox_firmware import codec
from shutbox_firmware.frames import LONGEST

ADDRESSES = (0x3C, 0x3D)
LETTERS_AT_ONCE = 16  # of base64: 12 pixel bytes, or 0.3 ms on the bus
_COMMANDS, _PIXELS, _OFF = 0x00, 0x40, 0xAE


class Screen:
    def __init__(self, pins: list[int]) -> None:
        self.taken = False  # whether a panel took the last bytes
        self._bus = None
        self._address = ADDRESSES[0]
        self._bytes = bytearray(LONGEST)
        whole = memoryview(self._bytes)
        self._first = [whole[: 1 + count] for count in range(LONGEST)]  # slicing allocates
        if pins:
            sda, scl = pins
            # The short timeout keeps a shorted bus from holding up the flaps.
            self._bus = I2C(sda // 2 % 2, sda=Pin(sda), scl=Pin(scl), freq=400_000, timeout=3000)

    def write_commands(self, line: bytearray, at: int, end: int) -> None:
        self._command(codec.from_base64(line, at, end, self._bytes))

    def write_pixels(self, line: bytearray, at: int, end: int) -> int:
        """Writes only a few, and gives where the rest start."""
        end = min(end, at + LETTERS_AT_ONCE)
        count = codec.from_base64(line, at, end, self._bytes)
        if count:
            self._write(_PIXELS, count)
        return end

    def switch_off(self) -> None:
        self._bytes[1] = _OFF
        self._command(1)

    def _command(self, count: int) -> None:
        for _ in ADDRESSES:
            self._write(_COMMANDS, count)
            if self.taken:
                return
            self._address = sum(ADDRESSES) - self._address

    def _write(self, control: int, count: int) -> None:
        self._bytes[0], self.taken = control, False
        if self._bus:
            try:
                self._bus.writeto(self._address, self._first[count])
                self.taken = True
            except OSError:
                pass

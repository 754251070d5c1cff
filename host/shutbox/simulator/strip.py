"""WS2812Bs, which know only how long their wire is high and low. The times are the datasheet's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from shutbox.wiring.lamps.strip import Colour

Pulse = tuple[float, float]  # nanoseconds high, and then low

SHORTEST_ZERO, LONGEST_ZERO, SHORTEST_ONE, LONGEST_ONE = 250, 550, 650, 950
SHORTEST_LOW, LONGEST_LOW, LATCH = 300, 5000, 280_000  # the latch of later versions


class Pixels:
    def __init__(self, order: str = "grb") -> None:
        self.colours: dict[int, Colour] = {}  # of those that are lit, by their place
        self.order = order

    def hear(self, pulses: Iterable[Pulse]) -> None:
        """Bits that no latch follows are never shown. Raises ValueError at what is no bit."""
        bits = ""
        for high, low in pulses:
            bits += _bit(high, low)
            if low >= LATCH:
                self._latch(bits)
                bits = ""

    def _latch(self, bits: str) -> None:
        """Each pixel keeps the first 24 bits that reach it, and passes the rest on."""
        for place in range(len(bits) // 24):
            taken = dict(zip(self.order, int(bits[24 * place :][:24], 2).to_bytes(3), strict=True))
            self.colours.pop(place, None)
            if any(taken.values()):
                self.colours[place] = taken["r"], taken["g"], taken["b"]


def _bit(high: float, low: float) -> str:
    if SHORTEST_LOW <= low <= LONGEST_LOW or low >= LATCH:
        if SHORTEST_ZERO <= high <= LONGEST_ZERO:
            return "0"
        if SHORTEST_ONE <= high <= LONGEST_ONE:
            return "1"
    raise ValueError(f"A WS2812 cannot read {high:.0f} ns high and {low:.0f} ns low.")


def from_spi(data: bytes, hertz: float) -> Iterator[Pulse]:
    """Nothing is assumed of the line after the last byte."""
    levels = f"{int.from_bytes(data):b}".lstrip("0")
    times = [len([*run]) * 1e9 / hertz for _level, run in groupby(levels)]
    return zip(times[::2], times[1::2], strict=False)


def from_bitstream(data: bytes, timing: Sequence[int]) -> list[Pulse]:
    """Of MicroPython's `machine.bitstream`, after which the line rests."""
    zero, one = (timing[0], timing[1]), (timing[2], timing[3])
    *pulses, (high, _low) = (
        one if byte >> bit & 1 else zero for byte in data for bit in range(7, -1, -1)
    )
    return [*pulses, (high, LATCH)]

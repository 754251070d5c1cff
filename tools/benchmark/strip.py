"""Flap to light on a Pi's strip, beside a bare callback that writes the same strip."""

from collections.abc import Iterator

from tools.benchmark.flaps import throw
from tools.benchmark.measure import Options, Row, in_turn, under
from tools.benchmark.processes import WIRED, playing, started


def rows(options: Options) -> Iterator[Row]:
    for pixels in 9, 17:  # side by side, or every other one
        mapped = [*range(0, pixels, pixels // 8)]
        board = f'profile = "pi-9-strip"\nleds = {{ strip = 10, pixels = {mapped} }}'
        with (
            playing(board=board, STRIP=str(pixels)) as box,
            started(WIRED, STRIP=str(pixels)) as bare,
        ):
            throw(box)
            ours, floor = in_turn(box.edge, bare.edge)
        yield under(1.5, f"Flap to light, on {pixels} pixels", ours, "a bare write", floor)

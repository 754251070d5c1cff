"""Dice, at rest and in the air."""

from collections.abc import Iterator
from functools import cache
from math import cos, hypot, radians, sin

from shutbox.game.pieces import Dice
from shutbox.screen.sprite import Sprite, centred, drawn, placed, row

# A die's side: how far apart its pips are, and their radius. Each lands on whole pixels.
_SIZES = {25: (7, 2.7), 20: (5, 1.9), 14: (4, 1.0), 12: (3, 1.0)}
SMALLEST = min(_SIZES)
_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)]
_TUMBLING_FACES = (3, 6, 2, 5, 1, 4, 2, 6, 3, 1, 5)
_HOPS = (0.0, 0.6, 1.0, 0.6)


def at_rest(dice: Dice, side: int) -> Sprite:
    faces = row(Sprite(0, 0, side), *(_die(face, side) for face in dice), gap=side // 6)
    return faces._replace(words=("".join(f"[{face}]" for face in dice),))


def in_each_size(dice: Dice) -> Iterator[Sprite]:
    return (at_rest(dice, side) for side in _SIZES)


def tumbling(count: int, frame: int, height: int, landed: Dice = ()) -> Sprite:
    """The faces of those in the air follow the frame alone, so they give nothing away."""
    side = next(side for side in _SIZES if _reach(side) <= height)
    reach, parts = _reach(side), []
    for number in range(count):
        if number < len(landed):
            die, hop = centred(at_rest(landed[number : number + 1], side), reach, reach), 0.0
        else:
            face = _TUMBLING_FACES[(frame + 3 * number) % len(_TUMBLING_FACES)]
            die = _die(face, side, tilt=15 + 30 * ((frame + number) % 3))
            hop = _HOPS[(frame + 2 * number) % len(_HOPS)]
        parts.append((die, number * (reach + 2), round((height - reach) * (1 - hop))))
    return placed(0, height, parts)


def _reach(side: int) -> int:
    """The room that a die takes when it stands on a corner."""
    return side + 2 * (side // 6)


@cache
def _die(face: int, side: int, tilt: int = 0) -> Sprite:
    pitch, radius = _SIZES[side]
    pips = _CORNERS[: face // 2 * 2] + [(0, 0)] * (face % 2)
    size, corner = _reach(side) if tilt else side, side / 6
    along, across = cos(radians(tilt)), sin(radians(tilt))

    def is_lit(x: float, y: float) -> bool:
        x, y = x * along + y * across, y * along - x * across
        flat = side / 2 - corner
        if hypot(max(abs(x) - flat, 0), max(abs(y) - flat, 0)) > corner:
            return False
        nearest = round(x / pitch), round(y / pitch)
        return nearest not in pips or hypot(x - nearest[0] * pitch, y - nearest[1] * pitch) > radius

    steps = [step - (size - 1) / 2 for step in range(size)]
    return drawn(["".join(".#"[is_lit(x, y)] for x in steps) for y in steps])

"""The field of a disc magnet, as two sheets of magnetic charge in free air."""

import math
from functools import lru_cache
from typing import NamedTuple

SPOKES = 16
# Gauss-Legendre points over the disc's area: the share of the area inside, and the weight.
RINGS = ((0.5 - math.sqrt(0.15), 5 / 18), (0.5, 8 / 18), (0.5 + math.sqrt(0.15), 5 / 18))
DISC = [
    (
        math.sqrt(area) * math.cos(math.tau * spoke / SPOKES),
        math.sqrt(area) * math.sin(math.tau * spoke / SPOKES),
        weight / SPOKES,
    )
    for area, weight in RINGS
    for spoke in range(SPOKES)
]


class Magnet(NamedTuple):
    diameter: float
    thickness: float
    remanence: float


class Pose(NamedTuple):
    """A magnet's centre as seen from the Hall element, and its flap's degrees above level."""

    aside: float
    ahead: float
    above: float
    angle: float = 0.0


@lru_cache(maxsize=4096)  # the search for a margin asks about the same neighbours at every step
def upright_field(magnet: Magnet, pose: Pose) -> float:
    """The part of the field that a sensor lying flat can feel: positive under a level magnet."""
    radius = magnet.diameter / 2
    sin, cos = math.sin(math.radians(pose.angle)), math.cos(math.radians(pose.angle))
    total = 0.0
    for charge in (1, -1):
        face = -charge * magnet.thickness / 2
        for across, along, weight in DISC:
            x = pose.aside + across * radius
            y = pose.ahead + along * radius * cos - face * sin
            z = pose.above + along * radius * sin + face * cos
            total += charge * weight * z / math.hypot(x, y, z) ** 3
    return magnet.remanence * radius**2 / 4 * total

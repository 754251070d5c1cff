"""Whether each sensor follows its own flap and no other, with every tolerance against it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from tools.hardware.mechanics import parts as p
from tools.hardware.mechanics.field import Magnet, Pose, upright_field

LEAST_FACTOR = 1.2  # over the worst case, for what the model leaves out, such as a steel rod
UPRIGHT = 90.0  # a flap that leans back takes its magnet further away still


def _magnet(sign: int, remanence: float) -> Magnet:
    error = sign * p.MAGNET_TOLERANCE
    warmed = remanence * (1 + sign * p.TEMPERATURE_DRIFT)
    return Magnet(p.MAGNET_DIAMETER + error, p.MAGNET_THICKNESS + error, warmed)


WEAKEST = _magnet(-1, p.REMANENCE_MIN)
NOMINAL = _magnet(0, p.REMANENCE_N42)
STRONGEST = _magnet(1, p.REMANENCE_MAX)

# From the magnet's face to the Hall element, which may lie at any depth in its package.
SLOPE_AIR = p.MAGNET_FROM_TIP * math.tan(math.radians(p.SLOPE))
GAP = p.RECESS + p.COVER + p.SENSOR_THICKNESS / 2
GAP_MIN = p.RECESS - p.RECESS_TOLERANCE + p.COVER - p.COVER_TOLERANCE
GAP_MAX = (
    p.RECESS + p.RECESS_TOLERANCE + SLOPE_AIR + p.COVER + p.COVER_TOLERANCE + p.SENSOR_THICKNESS
)


def pole(index: int) -> int:
    """N, N, S, S and so on: the two neighbours of any flap then pull opposite ways."""
    return -1 if index // 2 % 2 else 1


def lying(magnet: Magnet, aside: float, gap: float) -> list[Pose]:
    """The extreme ways for a flap to lie on the rail."""
    return [
        Pose(aside, ahead * p.FORE_PLAY, gap + magnet.thickness / 2, slope * p.SLOPE)
        for ahead, slope in product((-1, 0, 1), repeat=2)
    ]


def edge(holds: Callable[[float], bool], good: float, bad: float) -> float:
    """How far from `good` toward `bad` something stays true."""
    for _ in range(14):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


@dataclass(frozen=True)
class Row:
    """A row of flaps. Unless `paired`, each magnet may be either way up."""

    flaps: int
    pitch: float
    reach: float
    paired: bool = False

    def raised(self, angle: float, aside: float = 0.0) -> Pose:
        """The magnet of a flap turned about the rod."""
        arm = self.reach - p.MAGNET_FROM_TIP
        sunk = p.RECESS + p.MAGNET_THICKNESS / 2
        drop = p.FLAP_THICKNESS / 2 - sunk
        sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))
        above = GAP + p.MAGNET_THICKNESS / 2 + drop + arm * sin - drop * cos
        return Pose(aside, arm * cos + drop * sin - arm, above, angle)

    def stray(self) -> float:
        """The most that the Earth and the other flaps, each up or down, put on any sensor."""
        fields = {}
        for steps in range(1, self.flaps):
            aside = steps * self.pitch - p.SIDE_PLAY
            poses = [self.raised(UPRIGHT, aside)]
            poses += lying(STRONGEST, aside, GAP_MIN) + lying(STRONGEST, aside, GAP_MAX)
            fields[steps] = [0.0, *(upright_field(STRONGEST, pose) for pose in poses)]
        totals = []
        for sensor, sign in product(range(self.flaps), (1, -1)):
            total = 0.0
            for other in range(self.flaps):
                ways = [sign * pole(other)] if self.paired else [1, -1]
                choices = fields.get(abs(other - sensor), [0.0])
                total += max(way * field for way in ways for field in choices)
            totals.append(total)
        return max(totals) + p.EARTH

    def down(self, extra_gap: float = 0.0) -> float:
        """The least field at a sensor whose flap is down."""
        poses = lying(WEAKEST, p.SIDE_PLAY, GAP_MAX + extra_gap)
        return min(upright_field(WEAKEST, pose) for pose in poses) - self.stray()

    def up(self) -> float:
        """The most field at a sensor whose flap is up."""
        return abs(upright_field(STRONGEST, self.raised(UPRIGHT))) + self.stray()

    def operate_factor(self) -> float:
        return self.down() / p.OPERATE_MAX

    def release_factor(self) -> float:
        return p.RELEASE_MIN / self.up()

    def works(self) -> bool:
        return min(self.operate_factor(), self.release_factor()) >= LEAST_FACTOR

    def spare_gap(self) -> float:
        """How much further off its sensor the worst flap could lie."""
        return edge(lambda extra: self.down(extra) >= p.OPERATE_MAX, 0, 10)

    def spare_pitch(self) -> float:
        """How much closer the neighbours could come."""
        least = edge(lambda pitch: replace(self, pitch=pitch).release_factor() >= 1, self.pitch, 8)
        return self.pitch - least


def at_least(value: float, places: int) -> str:
    """Figures are rounded against the design."""
    return f"{math.floor(value * 10**places) / 10**places:.{places}f}"


def at_most(value: float, places: int) -> str:
    return f"{math.ceil(value * 10**places) / 10**places:.{places}f}"

import math
import random
from dataclasses import replace

import pytest
from tools.hardware import FOLDER
from tools.hardware.mechanics import parts as p
from tools.hardware.mechanics import sensing
from tools.hardware.mechanics.box import Box, Impossible
from tools.hardware.mechanics.field import Magnet, Pose, upright_field
from tools.hardware.mechanics.sensing import Row

DISC = Magnet(4, 2, 1300)
PAGE = (FOLDER / "mechanics.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("gap", [2, 3, 4.5, 10, 40])
def test_the_field_on_the_axis_is_the_textbook_one(gap):
    exact = 650 * ((gap + 2) / math.hypot(gap + 2, 2) - gap / math.hypot(gap, 2))
    assert upright_field(DISC, Pose(0, 0, gap + 1)) == pytest.approx(exact, rel=0.002)


@pytest.mark.parametrize("pose", [Pose(40, 0, 4), Pose(0, -34, 37, 90), Pose(25, -9, 25, 40)])
def test_the_far_field_is_a_dipoles(pose):
    x, y, z, angle = pose
    sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    r = math.hypot(x, y, z)
    strength = 1300 * (math.pi * 2**2 * 2) / (4 * math.pi * r**3)
    dipole = strength * (3 * (z * cos - y * sin) * z / r**2 - cos)
    assert upright_field(DISC, pose) == pytest.approx(dipole, rel=0.02)


@pytest.mark.parametrize("flaps", [9, 10, 12])
@pytest.mark.parametrize("pitch", [20, 22, 25, 35])
def test_the_worst_sensor_operates_and_releases_with_a_fifth_to_spare(flaps, pitch):
    row = Box(flaps, pitch).row()
    assert row.down() >= 1.2 * 12
    assert row.up() <= 1 / 1.2


@pytest.mark.parametrize("pitch", [20, 25])
def test_no_box_built_within_the_tolerances_is_worse_than_the_worst_case(pitch):
    row, chance = Box(12, pitch).row(), random.Random(pitch)
    least, most = row.down(), row.up()

    def extreme(size):
        return chance.choice([-size, size, chance.uniform(-size, size)])

    for _ in range(400):
        sensor, lowered, field = chance.randrange(12), chance.random() < 0.5, extreme(p.EARTH)
        for flap in range(12):
            aside = (flap - sensor) * pitch + extreme(p.SIDE_PLAY)
            magnet = chance.choice([sensing.WEAKEST, sensing.NOMINAL, sensing.STRONGEST])
            above = chance.choice([sensing.GAP_MIN, sensing.GAP_MAX]) + magnet.thickness / 2
            pose = Pose(aside, extreme(p.FORE_PLAY), above, extreme(p.SLOPE))
            if not (lowered if flap == sensor else chance.random() < 0.8):
                pose = row.raised(chance.uniform(90, 120), aside)
            way = sensing.pole(flap) if row.paired else chance.choice([1, -1])
            field += way * upright_field(magnet, pose)
        assert abs(field) >= least if lowered else abs(field) <= most


def test_the_margins_in_millimetres_end_at_the_thresholds():
    row = Box().row()
    assert row.down(row.spare_gap()) == pytest.approx(12, abs=0.01)
    assert replace(row, pitch=row.pitch - row.spare_pitch()).up() == pytest.approx(1, abs=0.01)


def test_close_flaps_need_their_magnets_in_pairs():
    assert not Box(pitch=25).row().paired
    assert Row(9, 20, 40).up() > p.RELEASE_MIN
    assert Box(pitch=20).row().paired


def test_the_least_pitch_that_the_error_offers_is_accepted():
    with pytest.raises(Impossible, match=r"need 19\.6 mm or more"):
        Box(12, 15).row()
    Box(12, 19.6).row()


@pytest.mark.parametrize("pitch", [20, 22, 25, 30])
def test_the_page_gives_the_calculated_margins(pitch):
    row, low, high = Box(12, pitch).row(), sensing.at_least, sensing.at_most
    cells = [
        f"{pitch} mm",
        "in pairs" if row.paired else "either way up",
        f"{low(row.down(), 1)} mT",
        f"× {low(row.operate_factor(), 2)}, {low(row.spare_gap(), 1)} mm",
        f"{high(row.up(), 2)} mT",
        f"× {low(row.release_factor(), 2)}, {low(row.spare_pitch(), 1)} mm",
    ]
    assert f"| {' | '.join(cells)} |" in PAGE

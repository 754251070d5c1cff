"""What a maker reads agrees with the program, the boards' pinouts and the netlist."""

import csv
import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from gpiozero.pins.pi import PiBoardInfo
from tools.hardware import FOLDER
from tools.hardware.electrics.circuit import build
from tools.hardware.electrics.headers import PI, PICO
from tools.hardware.electrics.netlist import HEADER, Leg, joined
from tools.hardware.electrics.schematic import schematic

from shutbox.cli import shutbox
from shutbox.wiring import PROFILES

every_profile = pytest.mark.parametrize("profile", PROFILES)
every_schematic = pytest.mark.parametrize(
    "profile", [name for name, wiring in PROFILES.items() if not wiring.strip]
)
REVISIONS = {"Zero 2 W": 0x902120, "3B+": 0xA020D3, "4B": 0xC03111, "5": 0xC04170}
# The pin numbers of SamacSys's symbol for the Pico.
PICO_GPIOS = {
    **{0: 1, 1: 2, 2: 4, 3: 5, 4: 6, 5: 7, 6: 9, 7: 10, 8: 11, 9: 12, 10: 14, 11: 15, 12: 16},
    **{13: 17, 14: 19, 15: 20, 16: 21, 17: 22, 18: 24, 19: 25, 20: 26, 21: 27, 22: 29},
    **{26: 31, 27: 32, 28: 34},
}
PICO_OTHERS = dict.fromkeys((3, 8, 13, 18, 23, 28, 38), "GND")
PICO_OTHERS |= {30: "RUN", 33: "AGND", 35: "ADC_VREF", 36: "3V3", 37: "3V3_EN"}
PICO_OTHERS |= {39: "VSYS", 40: "VBUS"}
PICO_PINS = {pin: f"GP{gpio}" for gpio, pin in PICO_GPIOS.items()} | PICO_OTHERS


def pi_pins(revision=REVISIONS["4B"]):
    header = PiBoardInfo.from_revision(revision).headers["J8"]
    return {number: pin.name for number, pin in header.pins.items()}


def rows(profile):
    return list(csv.DictReader((FOLDER / profile / "wiring.csv").read_text("ascii").splitlines()))


def words(path):
    return [text.text for text in ElementTree.parse(path).findall("{*}text")]


@pytest.mark.parametrize("model", REVISIONS)
def test_the_pi_header_is_gpiozeros(model):
    assert dict(enumerate(PI.names, 1)) == pi_pins(REVISIONS[model])


def test_the_pico_header_is_the_published_one():
    assert dict(enumerate(PICO.names, 1)) == PICO_PINS


@every_profile
def test_the_wiring_list_has_the_pins_that_the_program_prints(profile, tmp_path):
    (tmp_path / "settings.toml").touch()
    command = ["check", "--config", str(tmp_path / "settings.toml"), "--profile", profile, "--json"]
    board = json.loads(CliRunner().invoke(shutbox, command).stdout)["board"]
    leds = board["leds"].items() if isinstance(board["leds"], dict) else enumerate(board["leds"], 1)
    wanted = {f"switch {flap}": gpio for flap, gpio in enumerate(board["switches"], 1)}
    if PROFILES[profile].strip:
        leds = [("strip", board["leds"]["strip"])]
    wanted |= {f"LED {name}": gpio for name, gpio in leds}
    wanted |= {"ROLL button": board["roll"], "ROLL lamp": board["roll_led"]}
    wanted |= {"screen SDA": board.get("sda", 2), "screen SCL": board.get("scl", 3)}
    wanted["buzzer"] = board["buzzer"]
    listed = [(row["signal"], int(row["gpio"])) for row in rows(profile) if row["gpio"]]
    assert sorted(listed) == sorted(item for item in wanted.items() if item[1] != "none")


@every_profile
def test_each_wire_from_the_header_is_on_its_own_true_pin(profile):
    names, prefix = (PICO_PINS, "GP") if "pico" in profile else (pi_pins(), "GPIO")
    wires = [row for row in rows(profile) if row["header_pin"] or row["gpio"]]
    assert len({row["header_pin"] for row in wires}) == len(wires)
    for row in wires:
        name = names[int(row["header_pin"])].replace("VBUS", "5V")
        assert name == (prefix + row["gpio"] if row["gpio"] else row["signal"])


@every_schematic
def test_the_schematics_lines_join_what_the_netlist_joins(profile):
    box = build(PROFILES[profile])
    groups = joined(schematic(box).joins)
    drawn = {item for item in groups if isinstance(item, Leg)}
    for leg in drawn:
        assert groups[leg] & drawn == box.net(leg) & drawn, leg
    repeats = {
        ref
        for flap in range(2, box.wiring.size + 1)
        for ref in (f"H{flap}", f"D{flap}", f"C{100 + flap}", *(f"R{n}{flap:02}" for n in "123"))
    }
    wired = {leg for wire in box.wires for leg in (wire.start, wire.end)}
    assert {leg.ref for leg in wired - drawn} - {HEADER} == repeats


@every_schematic
def test_the_schematic_names_every_wire_from_the_header(profile):
    drawn = words(FOLDER / profile / "schematic.svg")
    for row in rows(profile):
        if row["header_pin"]:
            assert any(text.endswith(f"{row['gpio']}, pin {row['header_pin']}") for text in drawn)


@every_schematic
def test_the_bill_counts_every_part(profile):
    lines = (FOLDER / profile / "bom.md").read_text("utf-8").splitlines()
    cells = [line.split("|")[1:4] for line in lines if line.count("|") == 6][2:]
    counted = sum(int(quantity) for quantity, _, refs in cells if refs.strip())
    assert counted == len(build(PROFILES[profile]).parts)

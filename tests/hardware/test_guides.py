"""The quick guide's commands parse and its steps end in checks. Every page's links work."""

import re
import shlex

import click
import pytest
from tools.hardware import FOLDER
from tools.hardware.quick import STRIP_PROFILES
from tools.hardware.quick.wires import wires

from shutbox.cli import shutbox

GUIDE = (FOLDER / "quick.md").read_text("utf-8")
COMMANDS = re.findall(r"`(shutbox [^`]+)`", GUIDE) + re.findall(r"(?m)^shutbox .+", GUIDE)


def parse(line):
    _, name, *arguments = shlex.split(line)
    command = shutbox.get_command(click.Context(shutbox), name)
    assert command, f"there is no `shutbox {name}`"
    command.make_context(name, arguments)


@pytest.mark.parametrize("line", sorted(set(COMMANDS)))
def test_a_command_in_the_guide_parses(line):
    parse(line)


def test_a_wrong_command_would_not():
    with pytest.raises(click.UsageError):
        parse("shutbox doctor --only sensors")


def test_the_guides_settings_are_accepted(tmp_path, capsys):
    card, laptop, leds = re.findall(r"(?s)```toml\n(.*?)```", GUIDE)
    for settings, shown in (laptop, "strip = 28"), (f"[board]\n{card}{leds}", "length = 13"):
        (tmp_path / "box.toml").write_text(settings)
        shutbox(["check", "--config", str(tmp_path / "box.toml")], standalone_mode=False)
        assert shown in capsys.readouterr().out
    assert leds.strip() in (FOLDER / "template.svg").read_text("utf-8")


def test_the_prices_add_up():
    prices = map(int, re.findall(r"(?m)\| (\d+) \|$", GUIDE))
    assert f"| **In all** | **{sum(prices)}** |" in GUIDE


def test_the_steps_are_numbered_and_each_has_a_check():
    steps = re.findall(r"(?ms)^### (\d+)\. (.*?)(?=^##)", GUIDE)
    assert [int(number) for number, _ in steps] == list(range(1, GUIDE.count("\n### ") + 1))
    assert [number for number, text in steps if "**Check:**" not in text] == []


def test_the_guide_wires_every_stage_in_order_and_offers_every_profile():
    stages = dict.fromkeys(wire.stage for wire in wires(STRIP_PROFILES["pi-9-strip"]))
    assert re.findall(r"stage `(\w+)`", GUIDE) == list(stages)
    links = [f"({name}/{file})" for name in STRIP_PROFILES for file in ("wiring.csv", "wiring.svg")]
    assert [link for link in links if link not in GUIDE] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "name", sorted(page.relative_to(FOLDER).as_posix() for page in FOLDER.rglob("*.md"))
)
def test_every_link_leads_somewhere(name):
    page = FOLDER / name
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link

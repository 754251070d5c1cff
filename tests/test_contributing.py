"""Carries out the contributor's page: its example test, and its worked changes on a copy."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from screen.reading import all_words
from support.owner import log_in
from support.program import SHUTBOX
from support.virtual_box import VirtualBox

from shutbox.game.rules import FORMATS, MOVE_RULES, SCORES

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")

PLAY = """
import pathlib, sys
from screen.reading import all_words
from support.stored_box import StoredBox
from shutbox.words import language

language.speak("fr")
box = StoredBox(pathlib.Path(sys.argv[1]), move="times")
box.name("Ana")
assert "le produit" in all_words(box.view)
box.play([((3, 4), (9, 3)), ((1, 1), (2, ))])
assert "1" in all_words(box.view)
box.play([((1, 1), (1,)), ((1, 1), ())])
assert box.review
"""


def test_the_example_test_passes(box):
    found = {}
    exec(re.search(r"(?s)```python\n(.*?)```", PAGE)[1], found)
    found["test_a_move_can_be_changed_until_the_next_roll"](box)


def carry_out(heading, copy):
    """Gives the number of that section's edits."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    edits = re.findall(r"(?s)```diff\n--- (\S+)\n(.*?)```", section)
    for name, diff in edits:
        path, lines = copy / name, diff.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        path.parent.mkdir(exist_ok=True)
        source = path.read_text(encoding="utf-8") if old else ""
        assert source.count(old) == 1, name
        path.write_text(source.replace(old, new), encoding="utf-8")
    return len(edits)


def test_the_new_component_greets_and_its_new_setting_is_everywhere(copy, sim):
    def check(*options):
        return subprocess.check_output([*SHUTBOX, "check", *options], encoding="utf-8")

    assert (carry_out("A new component", copy), carry_out("A new setting", copy)) == (2, 1)
    box = sim(greeting="Last {orders}")
    box.expect(notices=["Last {orders}"])
    assert re.search('greeting = "Good evening" +# shown after power-on', check("--sample"))

    cookie = log_in(box)
    form = json.loads(box.request("/api/owner/rules", None, cookie)[1])
    assert {each["label"]: each["value"] for each in form["controls"]}[
        "Greeting"
    ] == "Last {orders}"
    for greeting, status in (7, 400), ("Welcome", 200):
        change = {"version": form["version"], "changes": {"greeting": greeting}}
        assert box.request("/api/owner/rules", change, cookie)[0] == status
    assert json.loads(check("--json", "--config", box.config))["greeting"] == "Welcome"


def test_the_new_move_rule_plays_and_the_stock_program_keeps_its_games(
    copy, folder, start, shutbox
):
    edits = carry_out("A new move rule", copy)
    paths = os.pathsep.join([str(copy / "host"), str(ROOT / "tests")])
    command = [sys.executable, "-c", PLAY, folder]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, check=True)

    box = start()
    box.score_43()
    assert (edits, box.notices, list(folder.glob("*damaged*"))) == (3, (), [])
    rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
    assert [(row["name"], row["score"]) for row in rows] == [("Ana", 30), ("Player 1", 43)]
    assert [game["rules"] for game in box.report()["games"]] == ["classic"]


def test_a_rule_with_no_sentence_of_its_own_is_still_drawn(mocker):
    mocker.patch.dict(MOVE_RULES, odd=MOVE_RULES["single"])
    mocker.patch.dict(SCORES, odd=max)
    mocker.patch.dict(FORMATS, odd=FORMATS["total"])
    box = VirtualBox(move="odd", score="odd", match="odd")
    assert "flaps that are lit" in all_words(box.view)

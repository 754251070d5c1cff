"""Carries out the contributor's page: its example test, and its worked change on a copy."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from screen.reading import all_words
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


def test_the_new_move_rule_plays_and_the_stock_program_keeps_its_games(
    tmp_path, folder, start, shutbox
):
    shutil.copytree(ROOT / "host", tmp_path / "host")
    edits = re.findall(r"(?s)```diff\n--- (\S+)\n(.*?)```", PAGE)
    for name, diff in edits:
        path, lines = tmp_path / name, diff.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        source = path.read_text(encoding="utf-8")
        assert source.count(old) == 1, name
        path.write_text(source.replace(old, new), encoding="utf-8")
    paths = os.pathsep.join([str(tmp_path / "host"), str(ROOT / "tests")])
    command = [sys.executable, "-c", PLAY, folder]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, check=True)

    box = start()
    box.score_43()
    assert (len(edits), box.notices, list(folder.glob("*damaged*"))) == (3, (), [])
    rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
    assert [(row["name"], row["score"]) for row in rows] == [("Ana", 30), ("Player 1", 43)]
    assert [game["rules"] for game in box.report()["games"]] == ["classic"]


def test_a_rule_with_no_sentence_of_its_own_is_still_drawn(mocker):
    mocker.patch.dict(MOVE_RULES, odd=MOVE_RULES["single"])
    mocker.patch.dict(SCORES, odd=max)
    mocker.patch.dict(FORMATS, odd=FORMATS["total"])
    box = VirtualBox(move="odd", score="odd", match="odd")
    assert "flaps that are lit" in all_words(box.view)

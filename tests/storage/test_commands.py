"""`scores`, `export` and `forget`, beside a box that is running."""

import csv
import io
import json
from datetime import datetime, timedelta

import openpyxl
import pytest

from shutbox.storage import export
from shutbox.storage.clock import Clock
from shutbox.table.notice import Refused

NAMES = ["=1+1", "[red]Zoé 🎲:beer:", "x'); DROP TABLE --", '"a,b"']


@pytest.fixture
def box(start, tmp_path):
    box = start(players=5)
    box.make_copies(tmp_path / "settings.toml")
    box.name(*NAMES)
    for turn in box.score_42, *[box.score_43] * 4:
        turn()
        box.lift()
    return box


def test_export_as_json(box, shutbox, folder):
    rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
    assert [row["name"] for row in rows] == [*NAMES, "Player 5"]
    first = {"match": 1, "round": 1, "player": 1, "rules": "classic", "score": 42}
    assert rows[0] == first | {
        "name": "=1+1",
        "practice": False,
        "night": "",
        "won": True,
        "tokens": 0,
    }


def test_export_as_csv_leaves_no_formula(box, shutbox, folder):
    rows = list(csv.reader(io.StringIO(shutbox("export", "--data", folder).out)))
    assert rows[:2] == [
        [
            "match",
            "round",
            "player",
            "name",
            "rules",
            "score",
            "practice",
            "night",
            "won",
            "tokens",
        ],
        ["1", "1", "1", "'=1+1", "classic", "42", "false", "", "true", "0"],
    ]
    assert [row[3] for row in rows[2:5]] == [NAMES[1], "x'); DROP TABLE '--", NAMES[3]]


@pytest.mark.parametrize("separator", ",;\t| ")
def test_no_separator_makes_a_formula_in_the_csv(start, shutbox, folder, separator):
    box = start(players=6)
    box.name("x;=1+1;", 'x;"@A1";', "x,-2", "x|+1", "x \uff1d1", "x; =1")
    for _player in range(6):
        box.score_43()
        box.lift()
    text = io.StringIO(shutbox("export", "--data", folder).out)
    cells = [cell.strip('" ') for row in csv.reader(text, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith((*"=+-@\uff1d",))] == []


def test_the_workbook_has_text_as_text_and_dates_as_dates(box, folder, mocker):
    mocker.patch.object(export, "ON_A_TAB", 4)
    box.night = "2026-03-14"
    box.score_42()
    book = openpyxl.load_workbook(io.BytesIO(b"".join(export.pieces(folder, "xlsx"))))
    titles, *rows = book.worksheets[0].iter_rows()
    assert [cell.value for cell in titles] == [*export.TurnRow._fields]
    assert [(row[3].value, row[3].data_type) for row in rows] == [(name, "s") for name in NAMES]
    assert [*book.worksheets[1].values][1:] == [
        (1, 1, 5, "Player 5", "classic", 43, False, None, False, 0),
        (2, 1, 2, NAMES[1], "classic", 42, False, datetime(2026, 3, 14), False, 0),
    ]


def test_scores_show_names_as_they_were_typed(box, shutbox, folder):
    shown = shutbox("scores", "--data", folder).out
    assert [name for name in NAMES if name not in shown] == []
    report = json.loads(shutbox("scores", "--data", folder, "--json", "--top", 1).out)
    assert [row["name"] for row in report["games"][0]["names"]] == ['"a,b"']


def test_with_no_games_yet_nothing_fails_and_nothing_is_made(shutbox, tmp_path):
    assert "No records yet" in shutbox("scores").out
    assert json.loads(shutbox("export", "--sim", "--format", "json").out) == []
    assert shutbox("export", "--data", tmp_path / "typo").status == 2
    assert shutbox("forget", "x").status == 1
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_is_named_and_left_to_the_box(shutbox, tmp_path):
    (tmp_path / "games.sqlite").write_text("junk" * 99)
    done = shutbox("export", "--data", tmp_path)
    assert (done.status, done.out, "is damaged" in done.err) == (1, "", True)


def test_a_forgotten_name_leaves_the_records_the_table_and_the_match(box, start, shutbox, folder):
    box.name("Ru\u200bde")
    box.score_43()
    assert "gone from 1 match," in shutbox("forget", "rude ", "--data", folder).out
    shutbox("forget", NAMES[1], "--data", folder)
    box.wait(0)
    assert box.names[:3] == ("", "", NAMES[2])
    assert "Zoé" not in repr(box.leaders)
    everything = shutbox("export", "--data", folder).out + shutbox("scores", "--data", folder).out
    assert ("\u200b" in everything, "Zoé" in everything, everything.count(",classic,")) == (
        False,
        False,
        6,
    )
    box = start()
    assert box.names[:2] == ("", "")
    for disguise in "RUDE", "Rude\ufe0f", "R\u200dude\u3164":
        with pytest.raises(Refused, match="another name"):
            box.name(disguise)


def test_forgetting_a_name_that_is_not_there_offers_the_nearest(box, shutbox, folder):
    said = shutbox("forget", "-=1+1", "--data", folder).out
    assert said.startswith("No stored match has that name.")
    assert "Did you mean '=1+1'?" in said


def test_scores_end_the_night_when_the_settings_do(shutbox, tmp_path, mocker):
    clock, config = mocker.spy(Clock, "__init__"), tmp_path / "box.toml"
    config.write_text('night_ends = "04:30"')
    assert shutbox("scores", "--config", config).err == ""
    assert clock.call_args.args[2]() == timedelta(hours=4.5)
    config.write_text('night_ends = "late"')
    done = shutbox("scores", "--config", config)
    assert (done.status, "night_ends" in done.err) == (0, True)

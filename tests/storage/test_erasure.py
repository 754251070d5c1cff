"""A name that is removed leaves every file that the box keeps, and nothing brings it back."""

import json
import shutil
import zipfile

import pytest
from support.backups import members, stored_turns
from support.stored_box import RELEASED

from shutbox.components.backup import copies
from shutbox.components.backup.nightly import LOOK_EVERY
from shutbox.storage import corrections, database, events, names
from shutbox.table.commands import Queue
from shutbox.table.notice import Refused

NAME = "Rudeword"


def files_with(folder, word):
    def content(path):
        is_packed = zipfile.is_zipfile(path)
        return b"".join(members(path.read_bytes()).values()) if is_packed else path.read_bytes()

    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.name for path in found if word.lower().encode() in content(path).lower()}


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "settings.toml").touch()
    return tmp_path / "settings.toml"


@pytest.fixture
def power_on(start, settings):
    def power_on():
        (box := start(players=2, down=[])).make_copies(settings)
        return box

    return power_on


@pytest.fixture
def run(shutbox, folder, settings):
    return lambda *command: shutbox(*command, "--data", folder, "--config", settings)


@pytest.mark.parametrize("how", ["page", "command", "command with the box off"])
def test_it_leaves_the_wal_the_copies_and_the_damaged_files(power_on, folder, run, tmp_path, how):
    (box := power_on()).pot(NAME, "Bo")
    box.pull_plug()
    run("backup", tmp_path / "backup")
    run("restore", tmp_path / "backup")
    with (folder / database.GAMES).open("r+b") as file:
        file.write(bytes(100))
    (box := power_on()).pot("Ana", NAME.upper())
    box.submit(Queue([NAME]))
    (cut := copies.next_path(folder, copies.NIGHTLY)).write_bytes(NAME.encode())
    holding = {database.WAL, "games.damaged-1.sqlite", "0002-replaced.shutbox", cut.name}
    assert files_with(folder, NAME) > holding
    if how == "page":
        box.correct(corrections.remove, NAME)
    else:
        box.pull_plug() if "off" in how else None
        assert "gone from 2 matches" in run("forget", NAME).out
    assert files_with(folder, NAME) == set()
    assert [name for name, _score in stored_turns(folder)] == ["Player 1", "Bo", "Ana", "Player 2"]
    assert len(copies.newest_first(folder, copies.SET_ASIDE)) == 1  # the damaged file's games


def test_no_recovery_and_no_restore_brings_it_back(power_on, folder, run, tmp_path):
    (box := power_on()).pot(NAME, "Bo")
    box.wait(LOOK_EVERY)
    run("backup", tmp_path / "backup")
    before = {copy: copy.read_bytes() for copy in copies.newest_first(folder)}
    box.correct(corrections.remove, NAME)
    box.pull_plug()
    for copy, content in before.items():  # as if the plug had been pulled before they were erased
        copy.write_bytes(content)
    (folder / database.GAMES).write_bytes(b"ruined" * 999)
    box = power_on()
    assert (stored_turns(folder)[0], files_with(folder, NAME)) == (("Player 1", 42), set())
    box.pull_plug()
    assert run("restore", tmp_path / "backup").status == 0
    assert (stored_turns(folder)[0], files_with(folder, NAME)) == (("Player 1", 42), set())
    with pytest.raises(Refused, match="another name"):
        power_on().name(NAME)


def test_a_match_that_was_waiting_for_the_disk_does_not_bring_it_back(power_on, folder):
    box = power_on()
    box.store.correct(lambda db: corrections.remove(db, NAME))
    box.name(NAME, "Bo")
    box.store.step()
    box.score_42()
    box.lift()
    box.score_43()
    assert files_with(folder, NAME) == set()


def test_the_public_event_lets_nobody_confirm_a_guess(power_on, folder):
    (box := power_on()).pot("Bo", NAME)
    box.correct(corrections.remove, NAME)
    with database.reading(folder) as db:
        told = events.after(db, 0, 1000)
    (event,) = (each for each in told if each["type"] == "name_removed")
    assert [*event.items()][-3:] == [("type", "name_removed"), ("in_match", 1), ("player", 2)]
    assert names.digest(NAME) not in json.dumps(told)


def test_the_copies_of_an_earlier_release_lose_the_brokers_password(power_on, folder):
    folder.mkdir()
    for kind in copies.NIGHTLY, copies.REPLACED:
        shutil.copy(RELEASED / "backup-1.shutbox", copies.next_path(folder, kind))
    assert len(files_with(folder, "hunter-two")) == 2
    power_on()
    assert (files_with(folder, "hunter-two"), len(files_with(folder, "Ask at the bar"))) == (
        set(),
        2,
    )


def test_the_services_journal_is_given_no_name(sim):
    running = sim(dice=[1, 1], env={"JOURNAL_STREAM": "8:1"}, board={"display": "none"})
    running.request("/api/name", {"player": 1, "name": NAME})
    running.tap()
    running.expect(phase="move")
    running.stop()
    assert (NAME in running.output, running.url in running.output) == (False, True)

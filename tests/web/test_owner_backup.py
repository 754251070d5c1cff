"""Backups on the owner's page."""

import json
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from support.backups import BAD, members, stored_turns
from support.owner import log_in, news, owners_page
from support.pages import QUICK, button, expect_accessible
from support.program import eventually, in_time
from support.stored_box import StoredBox

from shutbox import files
from shutbox.components.backup import backup, copies, nightly
from shutbox.selftest.findings import WEAR_FILE
from shutbox.storage import database

HOUSE_RULES = {"rules": "pub", "stake": 3, "players": 2}


def score_42(running):
    running.tap()
    running.expect(dice=[2, 1])
    running.flaps(2, 1)
    running.tap()
    running.expect(phase="reset")
    running.flaps(2, 1, down=False)


def tap_when_asked(running):
    running.expect(phase="menu")
    running.tap()


@pytest.mark.slow
def test_a_move_to_a_new_card(sim, open_page, shutbox, tmp_path):
    old = sim(game=HOUSE_RULES, board=QUICK)
    old.stop()
    box = StoredBox(old.data, "pub", players=2, stake=3)  # loaded dice would set no records
    box.name("Zoé", "<b>Bob")
    for turn in box.score_42, box.score_43:
        turn()
        box.lift()
    box.roll(6, 5)
    box.pull_plug()
    old.start()
    page = owners_page(open_page, old, "backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    new = sim(board=QUICK)
    page = owners_page(open_page, new, "backup")
    page.get_by_label("Backup file").set_input_files(file)
    button(page, "Check the file").click()
    expect(page.locator("main")).to_contain_text("Its last match is unfinished")
    expect_accessible(page)
    button(page, "Restore").click()
    tap_when_asked(new)
    expect(news(page)).to_have_text("The backup is restored.")

    same = "phase", "rules", "players", "player", "dice", "lit"
    new.expect(**{key: old.state()[key] for key in same})
    assert (new.state()["dice"], stored_turns(new.data)) == ([6, 5], [("Zoé", 42), ("<b>Bob", 43)])
    assert shutbox("scores", "--data", new.data).out == shutbox("scores", "--data", old.data).out
    settings = tomllib.loads(new.config.read_text())
    assert (settings["game"], settings["http"]) == (HOUSE_RULES, new.address)
    expect(page.get_by_role("listitem")).to_contain_text(["Before a restore"])


def test_a_restore_is_undone_from_the_copy_that_it_kept(sim):
    running = sim(dice=[2, 1, 1, 1], board=QUICK)
    cookie = log_in(running)

    def restore(copy):
        with ThreadPoolExecutor() as phone:
            answer = phone.submit(running.request, "/api/owner/restore", {"copy": copy}, cookie)
            tap_when_asked(running)
        assert answer.result()[0] == 200

    database.write_note(running.data / WEAR_FILE, {"still": [0, 0, 99]})
    before_play = running.request("/api/owner/backup", headers=cookie)[1]
    score_42(running)
    restore(json.loads(running.request("/api/owner/copies", before_play, cookie)[1])["copy"])
    assert (stored_turns(running.data), running.state()["players"][0]["scores"]) == ([], [])
    eventually(lambda: "Flap 3 needs a check" in running.state()["notices"])
    kept = json.loads(running.request("/api/owner/copies", headers=cookie)[1])["copies"][0]["copy"]
    assert database.GAMES in members(running.request(f"/api/owner/copies/{kept}", None, cookie)[1])
    restore(kept)
    assert stored_turns(running.data) == [("Player 1", 42)]


def test_what_the_page_refuses_changes_nothing(sim):
    running = sim(dice=[6, 5], board=QUICK, language="fr")
    upload = "/api/owner/copies?name=bar.shutbox"
    assert [running.request(*each)[0] for each in (["/api/owner/backup"], [upload, b"x"])] == [
        401
    ] * 2
    cookie = log_in(running)

    def refusal(route, body, headers=()):
        status, answer = running.request(route, body, cookie | dict(headers))
        return status, json.loads(answer)["error"]

    good = running.request("/api/owner/backup", headers=cookie)[1]
    for spoil, english in map(BAD.get, ["a photo", "half", "newer games", "a bomb"]):
        status, why = refusal(upload, spoil(good))
        assert (status, why.split()[0], english in why) == (400, "bar.shutbox", False)
    assert "trop gros" in refusal(upload, b"", {"Content-Length": backup.LARGEST + 1})[1]
    assert refusal("/api/owner/restore", {"copy": "../games.sqlite"})[0] == 410
    assert [*running.data.glob(f"{files.DRAFT}*"), *copies.newest_first(running.data)] == []

    copy = json.loads(running.request(upload, good, cookie)[1])["copy"]
    running.tap()
    running.expect(dice=[6, 5])
    assert (refusal("/api/owner/restore", {"copy": copy})[0], running.state()["dice"]) == (
        409,
        [6, 5],
    )


def test_cancelling_takes_the_question_off_the_box_and_another_box_keeps_its_wiring(
    sim, open_page, tmp_path
):
    small = sim(game={"players": 3}, board={"profile": "pi-9", "broken": [7]})
    (file := tmp_path / "small").write_bytes(
        small.request("/api/owner/backup", headers=log_in(small))[1]
    )
    large = sim(board={"profile": "pi-12"})
    page = owners_page(open_page, large, "backup")
    for answer in "Cancel", "tap":
        page.get_by_label("Backup file").set_input_files(file)
        button(page, "Check the file").click()
        button(page, "Restore").click()
        large.expect(phase="menu")
        if answer == "Cancel":
            button(page, answer).click()
            large.expect(phase="lobby")
    large.tap()
    expect(news(page)).to_have_text("The backup is restored.")
    settings = tomllib.loads(large.config.read_text())
    assert (settings["game"], settings["board"]["profile"]) == ({"players": 3}, "pi-12")
    assert settings["board"]["broken"] == []


def test_the_call_for_a_restart_goes_with_the_restart(sim, open_page, tmp_path):
    other = sim(board={"debounce_ms": 33})
    backed_up = other.request("/api/owner/backup", headers=log_in(other))[1]
    (file := tmp_path / "other").write_bytes(backed_up)
    running = sim()
    page = owners_page(open_page, running, "backup", outage=True)
    page.clock.install()
    page.get_by_label("Backup file").set_input_files(file)
    button(page, "Check the file").click()
    button(page, "Restore").click()
    tap_when_asked(running)
    expect(news(page)).to_contain_text("off and on again")
    running.stop()
    running.start()
    page.clock.fast_forward(3000)
    expect(button(page, "Log in")).to_be_visible()
    expect(news(page)).to_be_empty()


def test_a_running_box_makes_its_nightly_copy(sim):
    running = sim(dice=[2, 1, 1, 1], board=QUICK)
    score_42(running)
    running.expect(phase="lobby")
    running.wait(nightly.LOOK_EVERY)
    in_time(lambda: copies.newest_first(running.data, copies.NIGHTLY), running)

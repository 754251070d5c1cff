"""A pub night in Chromium: the queue, a knock-out and the standings."""

import json
from collections import Counter
from datetime import date

import pytest
from playwright.sync_api import expect
from support.pages import (
    PHONE,
    QUICK,
    SMALL_PHONE,
    SMALL_PRINT,
    STILL,
    TELEVISION,
    button,
    expect_accessible,
    qr_code,
    scripted,
    table_code,
)
from support.program import eventually

from shutbox.box.pages import page_state
from shutbox.referee.commands import Invite
from shutbox.referee.gestures import DOUBLE_TAP
from shutbox.referee.view import Invitation
from shutbox.web.lineup import lineup_of

NAMES = ["<b>Zoé</b>", "W" * 20, *(f"Guest {number}" for number in range(3, 65))]
CUT_OFF = """() => [...document.querySelectorAll("#lineup li")].filter((name) =>
    name.getBoundingClientRect().bottom > name.closest("#lineup").getBoundingClientRect().bottom
    || parseFloat(getComputedStyle(name).fontSize) < 36).map((name) => name.textContent)"""


@pytest.fixture
def pub(sim):
    """With three flaps and one die, a heat takes few gestures. The dice are fair."""
    game = {"rules": "pub", "flaps": 3, "dice": 1, "fewer_dice": []}
    return sim(game=game, board=QUICK)


def after(running, *phases):
    return eventually(lambda: (state := running.state())["phase"] not in phases and state)


def play_the_match(running):
    running.wait(DOUBLE_TAP)
    while True:
        running.tap()
        state = after(running, "rolling")
        if state["phase"] == "move":
            running.flaps(*state["moves"][0])
            state = after(running, "move")
        if state["phase"] == "reset":
            running.flaps(1, 2, 3, down=False)
            if (state := after(running, "reset"))["phase"] == "lobby":
                return state["players"][state["winner"] - 1]["name"]


def cut_the_power(running):
    running.kill()
    running.start()


def draw(running, open_page, names):
    path = f"/knockout#{table_code(running)}"
    phone = open_page(running, path, outage=True, refusals=True, **PHONE)
    phone.get_by_label("Everyone’s names").fill("\n".join(names))
    button(phone, "Make the draw").tap()
    expect(button(phone, "A casual game")).to_be_visible()
    return phone


@pytest.mark.slow
def test_thirteen_play_a_knock_out_and_the_months_sheet_agrees_with_the_export(
    pub, open_page, shutbox
):
    television = open_page(pub, "/scoreboard", outage=True, **STILL, **TELEVISION)
    phone = draw(pub, open_page, NAMES[:13])
    expect(television.locator("#lineup ul.next li")).to_have_count(2)
    expect_accessible(phone)
    expect_accessible(television)
    for heat in range(11):
        if heat == 2:
            pub.tap()
        if heat in (2, 7):
            cut_the_power(pub)
        if heat == 8:
            phone.reload()
            absent = phone.locator("section.next bdi").first.text_content()
            button(phone, f"No-show {absent}").tap()
            expect(phone.locator(".absent")).to_have_text(absent)
        winner = play_the_match(pub)
    expect(television.locator(".champion p")).to_have_text(winner)
    expect(phone.get_by_role("heading", level=2)).to_have_text(f"{winner} is the champion!")

    phone.get_by_role("link", name="Standings").tap()
    phone.get_by_role("link", name="This month").tap()
    expect(phone.get_by_role("heading")).to_contain_text("-01 to ")
    expect_accessible(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save a picture").tap()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    phone.emulate_media(media="print")
    expect(button(phone, "Print")).to_be_hidden()
    rows = [row.locator("> *").all_text_contents() for row in phone.locator("tbody tr").all()]
    turns = json.loads(shutbox("export", "--data", pub.data, "--format", "json").out)
    seats = {(turn["match"], turn["name"]): turn for turn in turns}.values()
    assert all(date.fromisoformat(turn["night"]) for turn in turns)
    wins = Counter(seat["name"] for seat in seats if seat["won"])
    shuts = Counter(turn["name"] for turn in turns if turn["score"] == 0)
    assert {
        name: (int(won), int(shut)) for _, name, _, won, shut, *_ in rows if won + shut != "00"
    } == {name: (wins[name], shuts[name]) for name in wins | shuts}
    assert sum(wins.values()) == 11


def test_a_bracket_of_64_is_large_and_only_its_organiser_can_change_it(pub, open_page):
    draw(pub, open_page, NAMES)
    television = open_page(pub, "/scoreboard", **STILL, **TELEVISION)
    expect(television.locator("#lineup li")).to_have_count(64)
    assert television.evaluate(CUT_OFF) == []
    stranger = open_page(pub, "/knockout", refusals=True, **PHONE)
    expect(stranger.locator("section.next bdi")).to_have_count(2)
    expect(stranger.get_by_role("button")).to_have_count(0)
    for headers in {}, {"X-Organiser": "guess", "X-Table-Code": table_code(pub)}:
        assert pub.request("/api/organiser/end", {}, headers)[0] == 403
    assert pub.request("/api/phone/draw", {"names": NAMES[:3], "key": ""})[0] == 403


@pytest.mark.slow
def test_regulars_tap_their_names_into_the_queue_and_are_called(pub, open_page):
    for seat, name in enumerate(NAMES[:2], 1):
        pub.request("/api/name", {"player": seat, "name": name})
    winner = play_the_match(pub)
    television = open_page(pub, "/scoreboard", **STILL, **TELEVISION)
    expect(television.locator(".tonight tbody td").first).to_have_text(winner)
    phone = open_page(pub, "/next", refusals=True, **SMALL_PHONE)
    button(phone, NAMES[0]).tap()
    phone.get_by_label("Your group’s names").press_sequentially("<B>ZOÉ</B>")
    button(phone, "Put us down").tap()
    expect(phone.get_by_role("alert")).to_contain_text("already on the list")
    phone.get_by_label("Your group’s names").fill(f"{NAMES[0]}, Guest")
    button(phone, "Put us down").tap()
    expect(television.locator("#queue li")).to_have_count(1)
    pub.request("/api/queue", {"names": ["Late"]})
    expect(television.locator("#queue li")).to_have_text([f"{NAMES[0]}, Guest", "Late"])
    expect(phone.get_by_role("status")).to_contain_text("The box will call you")
    play_the_match(pub)  # those who have just played are still at the table
    expect(television.get_by_role("status")).to_contain_text(f"Next up: {NAMES[0]} and Guest.")
    for page in phone, television:
        expect_accessible(page)
        assert page.evaluate(SMALL_PRINT) == []

    table = open_page(pub, f"/table#{table_code(pub, edition=3)}", **PHONE)
    button(table, "Skip this group").tap()
    expect(table.get_by_label("Name of player 1")).to_have_value("Late")
    button(table, NAMES[1]).tap()
    eventually(lambda: [player["name"] for player in pub.state()["players"]] == ["Late", NAMES[1]])


@pytest.mark.parametrize("query", ['since="><b>', "since=2026-03-02&until=2026-03-01"])
def test_wrong_dates_get_the_page_with_a_reason(sim, query):
    status, body = sim().request(f"/standings?{query}")
    assert (status, b"earlier one first" in body, b"<b>" in body) == (400, True, False)


def test_the_televisions_qr_code_leads_to_the_queue(sim, open_page, box):
    box.submit(Invite(Invitation("203.0.113.120:8099", "123456", "")))
    television = open_page(sim(), "/scoreboard", **STILL, **TELEVISION)
    tell = scripted(television)
    tell("state", page_state(box.view))
    tell("lineup", lineup_of(box.view))
    television.wait_for_function("() => document.querySelector('.tonight img').naturalWidth")
    assert qr_code(television.locator(".tonight img")) == "http://203.0.113.120:8099/next"

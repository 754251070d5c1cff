"""Notices, records and the invitation, on the screen and in the message."""

from dataclasses import replace

import pytest
import segno
from screen.reading import all_words, lit, slides, words
from screen.scenes import INVITATION, held, with_record
from support.virtual_box import SHUTTING_TURN, WORKED_TURN

from shutbox.referee.commands import Invite
from shutbox.screen.render import DIM_AFTER, SHIFT_EVERY, SLIDE, render
from shutbox.screen.text import WIDTH, small


def last_lines(view):
    return list(dict.fromkeys(slide.words[-1] for slide in slides(view)))


def test_notices_take_turns_until_they_run_out(box):
    box.post("pages", "Scores: 203.0.113.20:8099")
    box.post("disk", "Games are not being saved", seconds=10)
    box.roll(6, 5)
    assert last_lines(box.view) == ["Scores: 203.0.113.20:8099", "Games are not being saved"]
    assert box.message.endswith("to 11. Games are not being saved. Scores: 203.0.113.20:8099")
    box.wait(10)
    assert last_lines(box.view) == ["Scores: 203.0.113.20:8099"]
    assert "saved" not in box.message


def test_a_long_warning_says_that_it_goes_on(box):
    box.post("disk", "Les parties ne sont pas gardées")
    assert last_lines(box.view) == ["Les parties ne sont pas…", "gardées"]


@pytest.mark.parametrize(
    ("notice", "lines"),
    [
        ("Scores\u00a0: 203.0.113.200:60000", ["Scores\u00a0: 203.0.113.200:60000"]),
        ("All scores: 203.0.113.200:60000", ["All scores:", "203.0.113.200:60000"]),
        ("All scores:\u00a0sample-box.local:8099", ["All scores:", "sample-box.local:8099"]),
        (f"Scores: {'w' * 30}.local:8099", ["Press ROLL to start"]),
    ],
)
def test_an_address_is_whole_or_absent(box, notice, lines):
    box.post("pages", notice)
    assert last_lines(box.view) == lines
    assert box.message.endswith(notice)


@pytest.mark.parametrize(("notice", "marked"), [("At 203.0.113.2:80", False), ("Disk full", True)])
def test_only_a_warning_has_a_badge(box, notice, marked):
    box.post("topic", notice)
    line = {(x, y) for x, y in lit(render(box.view, box.now)[0]) if y > 52}
    assert (len(line) > small(notice).bits.bit_count()) == marked


def test_a_notice_does_not_hide_how_to_start(box):
    box.post("disk", "Disk full")
    assert all("Press ROLL to start" in slide.words for slide in slides(box.view))


@pytest.mark.parametrize(
    ("record", "aim", "said"),
    [(12, "Aim under 12", "is 12: aim lower."), (0, "Shut the box to tie", "to equal it.")],
)
def test_the_record_shows_in_the_lobby_and_the_turn(record, aim, said):
    box = with_record(record)
    assert f"1 player / Record: {record}" in words(box.view)
    assert said in all_words(box.view)
    assert box.message.endswith(said)
    box.roll(6, 5)
    assert words(box.view).startswith(f"Player 1 / Record: {record}")
    assert aim in all_words(box.view)
    assert box.message.endswith(said)


@pytest.mark.parametrize(("record", "beaten"), [(4, True), (3, False)])
def test_a_new_record_is_celebrated_until_the_next_throw(record, beaten):
    box = with_record(record)
    box.play([*WORKED_TURN, ((5,), ())])
    for _ in "reset", "lobby":
        assert ("New record!" in words(box.view), "New record!" in box.message) == (beaten, beaten)
        box.lift()
    box.roll(6, 5)
    assert "New record" not in all_words(box.view) + box.message


def test_a_shut_box_can_be_a_record_too():
    box = with_record(3)
    box.play(SHUTTING_TURN)
    assert "New record!" in words(box.view)
    assert "Box shut!" in all_words(box.view)


def shows_code(picture, url, scale):
    """Whether every module is there, dark on light, inside a lit border."""
    matrix, on = segno.make_qr(url, error="L").matrix, lit(picture)
    size = len(matrix) * scale
    dark = {(x, y) for x in range(size) for y in range(size) if matrix[y // scale][x // scale]}
    square = [(x, y) for x in range(-scale, size + scale) for y in range(-scale, size + scale)]
    return any(
        all(((x + left, y + top) in on) != ((x, y) in dark) for x, y in square)
        for left in range(20)
        for top in range(20)
    )


@pytest.mark.parametrize(("length", "scale"), [(40, 2), (53, 2), (54, 1), (100, 1)])
def test_the_code_survives_a_notice_and_every_shift(box, length, scale):
    url = INVITATION.url.ljust(length, "x")
    box.submit(Invite(INVITATION._replace(url=url)))
    box.post("disk", "Disk full")
    view = box.view
    for minute in range(9):
        start = view.touched_at + DIM_AFTER + minute * SHIFT_EVERY + 1
        pictures = (render(view, start + turn * SLIDE)[0] for turn in range(7))
        assert any(shows_code(picture, url, scale) for picture in pictures)


def test_the_invitation_comes_often_stays_long_and_says_how_to_start(box):
    box.submit(Invite(INVITATION))
    shown = slides(box.view)
    pattern = "".join("Q" if INVITATION.code in slide.words else "." for slide in shown)
    assert pattern.startswith("..QQ")
    assert "." * 6 not in pattern * 2
    assert ".Q." not in pattern * 2
    assert " ".join(shown[2].words) == "Type names, choose rules 123456 Press ROLL to start"
    assert f"code 123456 / {INVITATION.address}" in all_words(box.view)
    assert INVITATION.code not in all_words(held(box, 1.2))
    box.roll(6, 5)
    assert INVITATION.code not in all_words(box.view) + box.message


@pytest.mark.parametrize("length", [400, 9000])
def test_a_url_too_long_to_scan_leaves_the_address_to_type(box, length):
    view = replace(box.view, invitation=INVITATION._replace(url="x" * length))
    assert all(slide.width == WIDTH and "123456" not in slide.words for slide in slides(view))
    assert INVITATION.address in all_words(view)

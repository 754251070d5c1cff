"""Notices, records and the invitation, on the screen and in the message."""

from dataclasses import replace
from itertools import product

import pytest
import segno
import zxingcpp
from PIL import Image
from screen.reading import all_words, lit, slides, words
from screen.scenes import INVITATION, with_record
from support.virtual_box import SHUTTING_TURN, WORKED_TURN

from shutbox.components.wifi.radio import Hotspot
from shutbox.referee.commands import Invite, Post, PostQrCard
from shutbox.screen.render import DIM_AFTER, SHIFT_EVERY, SLIDE, render
from shutbox.screen.text import WIDTH, small
from shutbox.table.notice import Notice, Severity


def last_lines(view):
    return list(dict.fromkeys(slide.words[-1] for slide in slides(view)))


def test_notices_take_turns_until_they_run_out(box):
    box.post_address("Scores: ", "203.0.113.20:8099")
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
        (f"Scores: {'w' * 30}.local:8099", ["Press ROLL to start", "Hold ROLL for the menu"]),
    ],
)
def test_an_address_is_whole_or_absent(box, notice, lines):
    address = notice.split()[-1]
    box.post_address(notice.removesuffix(address), address)
    assert last_lines(box.view) == lines
    assert box.message.endswith(notice)


@pytest.mark.parametrize(("notice", "marked"), [("At 203.0.113.2:80", False), ("Disk full", True)])
def test_only_a_warning_has_a_badge(box, notice, marked):
    box.submit(Post("topic", Notice(notice, {}, Severity.WARNING if marked else Severity.NEWS)))
    line = {(x, y) for x, y in lit(render(box.view, box.now)[0]) if y > 52}
    assert (len(line) > small(notice).bits.bit_count()) == marked


def test_a_notice_does_not_hide_how_to_start(box):
    box.post("disk", "Disk full")
    assert all("Press ROLL to start" in slide.words for slide in slides(box.view)[::2])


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


def scanned(picture):
    """What a real decoder reads, the side of a module, and whether the code is light on dark.

    The picture lies on the panel's unlit margin. Four modules all round the code must be blank.
    """
    on, margin, zoom = lit(picture), 8, 4
    image = Image.new("L", (128 + 2 * margin, 64 + 2 * margin))
    for x, y in on:
        image.putpixel((x + margin, y + margin), 255)
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    if not (code := zxingcpp.read_barcode(image, zxingcpp.BarcodeFormat.QRCode)):
        return None
    corners = code.position.top_left, code.position.bottom_right
    (left, top), (right, bottom) = (
        (round(at.x / zoom) - margin, round(at.y / zoom) - margin) for at in corners
    )
    scale = (right - left) // len(segno.make_qr(code.text, error="L").matrix)
    is_reversed = (left, top) in on
    zone = set(
        product(
            range(left - 4 * scale, right + 4 * scale), range(top - 4 * scale, bottom + 4 * scale)
        )
    ) - set(product(range(left, right), range(top, bottom)))
    assert zone & on == (set() if is_reversed else zone)
    return code.text, scale, is_reversed


@pytest.mark.parametrize(("length", "is_large"), [(0, True), (53, True), (54, False), (200, False)])
def test_the_code_is_read_off_the_screen_despite_a_notice_at_every_shift(box, length, is_large):
    url = INVITATION.url.ljust(length, "x")
    box.submit(Invite(INVITATION._replace(url=url)))
    box.post("disk", "Disk full")
    view = box.view
    for minute in range(9):
        start = view.touched_at + DIM_AFTER + minute * SHIFT_EVERY + 1
        pictures = {render(view, start + turn * SLIDE)[0] for turn in range(12)}
        assert set(map(scanned, pictures)) == {None, (url, 1, False), *[(url, 2, True)] * is_large}


def test_the_boxs_own_network_is_read_off_the_screen_and_given_in_words(box):
    box.submit(PostQrCard("wifi", Hotspot('-a:"b";\\', "pass,word").card))
    read = {scanned(render(box.view, box.touched_at + turn * SLIDE)[0]) for turn in range(6)}
    text = r"WIFI:T:WPA;S:-a\:\"b\"\;\\;P:pass\,word;;"
    assert read == {None, (text, 1, False), (text, 2, True)}
    assert 'Wi-Fi / -a:"b";\\ / Password / pass,word' in all_words(box.view)
    box.submit(PostQrCard("wifi", None))
    assert "Wi-Fi" not in all_words(box.view)


def test_the_invitation_comes_often_stays_long_and_says_how_to_start(box):
    box.submit(Invite(INVITATION))
    shown = slides(box.view)
    pattern = "".join("Q" if INVITATION.code in slide.words else "." for slide in shown)
    assert pattern.startswith("..QQ")
    assert "." * 6 not in pattern * 2
    assert ".Q." not in pattern * 2
    assert " ".join(shown[2].words) == "Type names, choose rules 123456 Press ROLL to start"
    assert f"code 123456 / {INVITATION.address}" in all_words(box.view)
    box.roll(6, 5)
    assert INVITATION.code not in all_words(box.view) + box.message


@pytest.mark.parametrize("length", [400, 9000])
def test_a_url_too_long_to_scan_leaves_the_address_to_type(box, length):
    view = replace(box.view, invitation=INVITATION._replace(url="x" * length))
    assert all(slide.width == WIDTH and "123456" not in slide.words for slide in slides(view))
    assert INVITATION.address in all_words(view)

import subprocess
import sys
import threading

import pytest
from support.virtual_box import VirtualBox

from shutbox.boards.oled import Oled
from shutbox.box import run
from shutbox.screen import render as rendering
from shutbox.screen.painter import RESEND, RETRY, UNATTENDED
from shutbox.screen.render import DARK_AFTER, render
from shutbox.simulator.oled import Panel
from shutbox.table.commands import Name
from shutbox.wiring.board import DARK


class BoxWithScreen(VirtualBox):
    def extras(self):
        self.seen = []
        self.panel = Panel("ssd1309", self.seen.append)
        return {"display": Oled("ssd1309", self.panel)}

    def step(self):
        return self.box.step()  # the tests step the painter


class Studio:
    """Runs a box's painter, on the box's clock."""

    def __init__(self, box):
        self.box, self.panel, self.seen, self.statuses = box, box.panel, box.seen, []
        (self.painter,) = box.box.workers
        submit = self.painter._submit

        def noting(status):
            self.statuses.append(status.trouble or None)
            submit(status)

        self.painter._submit = noting

    def run(self, seconds=0):
        until, steps = self.box.now + seconds, 1
        while (due := self.painter.step()) <= until:
            self.box.now, steps = max(due, self.box.now), steps + 1
        self.box.now = until
        return steps

    @property
    def is_current(self):
        return self.panel.picture == render(self.box.view, self.box.now)[0]


@pytest.fixture
def box():
    return BoxWithScreen()


@pytest.fixture
def studio(box):
    return Studio(box)


def test_it_skips_to_the_latest_view(box, studio):
    box.roll(6, 5)
    box.lower(9)
    studio.run()
    assert studio.seen == [render(box.view, box.now)[0]]
    assert studio.statuses == [None]


def test_it_follows_the_time_and_seldom_wakes(studio):
    assert studio.run(180) < 100
    assert studio.is_current
    assert studio.panel.picture.dim


def test_each_failure_is_reported_once_and_the_screen_is_picked_up_again(box, studio):
    for _ in range(2):
        studio.panel.connected = False
        assert studio.run(20) < 20
        box.open_menu()
        studio.panel.connected = True
        studio.run(RETRY)
        assert studio.is_current
    assert [status and status[:9] for status in studio.statuses] == ["No screen", None] * 2


@pytest.mark.parametrize("is_still", [True, False])
def test_a_panel_that_lost_power_unnoticed_comes_back(box, studio, is_still):
    if is_still:
        box.roll(6, 5)
    studio.run(1)
    studio.panel.connected = False
    studio.panel.connected = True
    studio.run(RESEND)
    assert studio.is_current
    assert studio.statuses == [None]


@pytest.mark.parametrize("touched", [True, False])
def test_in_a_box_left_alone_it_comes_back_at_a_touch_or_within_a_minute(box, studio, touched):
    studio.run(30)
    studio.panel.connected = False
    studio.panel.connected = True
    if touched:
        box.lower(3)
    studio.run(1 if touched else UNATTENDED)
    assert studio.is_current


def test_the_lobby_is_laid_out_once_and_seldom_sent_whole(studio, mocker):
    laid_out, write = mocker.spy(rendering, "_page"), mocker.spy(studio.panel, "write")
    studio.run(119)
    assert studio.is_current
    assert laid_out.call_count == 2  # once more for `is_current`
    assert sum(call.args[0].startswith(b"\x00\xd5") for call in write.call_args_list) == 3


PHASES = {
    "lobby": lambda box: None,
    "move": lambda box: box.roll(6, 5),
    "roll": lambda box: box.play([((6, 5), (9, 2))]),
    "reset": lambda box: box.score_43(),
    "offline": lambda box: box.box.board_lost("No board."),
}


@pytest.mark.parametrize("phase", PHASES)
def test_after_a_long_idle_it_is_dark_and_draws_nothing(box, studio, phase, mocker):
    PHASES[phase](box)
    box.wait(0)
    studio.run(DARK_AFTER - 10)
    assert studio.panel.picture != DARK
    studio.run(10)
    laid_out = mocker.spy(rendering, "lay_out")
    box.post("test", "A notice")
    box.wait(0)
    assert studio.run(3600) <= 3600 / UNATTENDED + 2
    assert (studio.panel.picture, laid_out.call_count) == (DARK, 0)


@pytest.mark.parametrize(
    "touch",
    [lambda box: box.lower(3), lambda box: box.open_menu(), lambda box: box.submit(Name(1, "A"))],
)
def test_any_touch_wakes_it(box, studio, touch):
    box.idle(minutes=7 * 24 * 60)
    studio.run()
    assert studio.panel.picture == DARK
    touch(box)
    box.wait(0)
    studio.run()
    assert studio.is_current
    assert (studio.panel.picture == DARK, studio.panel.picture.dim) == (False, False)


def test_a_fault_in_the_renderer_is_logged_once_and_drawing_resumes(studio, mocker, caplog):
    broken = mocker.patch("shutbox.screen.render.render", side_effect=KeyError("oops"))
    studio.run(10)
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]
    mocker.stop(broken)
    studio.run(RETRY)
    assert studio.is_current


def test_a_slow_display_holds_nothing_up_and_is_blanked_at_the_end():
    busy, free, done, shown = threading.Event(), threading.Event(), threading.Event(), []

    class Slow:
        def show(self, picture):
            shown.append(picture)
            (done if busy.is_set() else busy).set()
            assert free.wait(5)

        def close(self):
            shown.append(DARK)

    class SlowBox(VirtualBox):
        def extras(self):
            return {"display": Slow(), "lock": run.box_lock()}

        def step(self):
            return self.box.step()

    box = SlowBox()
    with run.working(*box.box.workers):
        assert busy.wait(5)
        box.roll(6, 5)
        box.lower(9)
        free.set()
        assert done.wait(5)
    assert shown[1:] == [render(box.view, box.now)[0], DARK]


def test_start_up_does_not_load_the_drawing():
    code = (
        "import sys, shutbox.screen.painter, shutbox.boards.oled as o, shutbox.simulator.oled;"
        "o.Oled('sh1106'); print(*{'smbus2', 'anyascii', 'shutbox.screen.font'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""

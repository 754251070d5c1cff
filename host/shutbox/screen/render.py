"""A view and the time in, a picture out."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from typing import TypeVar

from shutbox.referee import gestures
from shutbox.referee.view import Ask, View
from shutbox.screen import between, interruptions, lobby, marquee, menu, turn
from shutbox.screen.frame import Slide, notice_lines
from shutbox.screen.interruptions import fingerprint_asked_for
from shutbox.screen.sprite import STRIDE, Sprite, centred, column
from shutbox.screen.text import HEIGHT, LINE, WIDTH, balanced, small
from shutbox.wiring.board import COLUMNS, DARK, PAGES, Picture
from shutbox.words import labels, lines
from shutbox.words.language import speaking
from shutbox.words.menu import confirmation

SLIDE = 4.0
LATE = 16.0
TUMBLE = 0.1
TAP, FILL = 0.4, 0.1  # a longer press shows the hold filling up, in steps
DIM_AFTER = 120.0
DARK_AFTER = 30 * 60.0
SHIFT_EVERY = 60.0
_SHIFTS = ((1, 1), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0))
_ALL_PIXELS = (1 << COLUMNS * STRIDE) - 1

_PAGES: dict[Ask, Callable[[View, int], list[Slide]]] = {
    Ask.FIND_BOARD: interruptions.offline,
    Ask.FOLLOW_TEST: interruptions.self_test,
    Ask.LEAVE_OUT_FAULTY: interruptions.faulty,
    Ask.RAISE_ALL: between.reset,
    Ask.PUT_BACK: turn.put_back,
    Ask.START: lobby.lobby,
    Ask.SEAT: lobby.seating,
    Ask.RAISE_SEATING_FLAP: lobby.seating,
    Ask.RAISE_ALL_TO_START: lobby.seating,
    Ask.FIRST_THROW: between.next_player,
    Ask.MOVE: turn.move,
    Ask.THROW: turn.move_made,
    Ask.WATCH_SHUT: turn.move_made,
    Ask.PICK: menu.menu,
    Ask.THROW_REAL: turn.throw_real,
    Ask.MOVE_REAL: turn.move_real,
    Ask.CONFIRM_MOVE: turn.move_real,
    Ask.CONFIRM_NO_MOVE: turn.confirm_no_move,
}

T = TypeVar("T")
# One view's slides, by height. Whoever draws a view often may keep them, to lay it out only once.
Layouts = dict[int, list[Slide]]


class Timer:
    """Picks what to show now, and notes how long that holds."""

    def __init__(self, now: float) -> None:
        self.now, self.due = now, inf

    def count(self, seconds: float, since: float) -> int:
        count = int(max(self.now - since, 0) / seconds)
        if since + (count + 1) * seconds <= self.now:  # the division rounded down
            count += 1
        self.due = min(self.due, since + (count + 1) * seconds)
        return count

    def has_passed(self, moment: float) -> bool:
        if self.now < moment:
            self.due = min(self.due, moment)
        return self.now >= moment

    def pick(self, choices: Sequence[T], since: float) -> T:
        return choices[self.count(SLIDE, since) % len(choices) if len(choices) > 1 else 0]


def render(view: View, now: float, kept: Layouts | None = None) -> tuple[Picture, float]:
    """The picture, and when it next changes by itself."""
    timer = Timer(now)
    if timer.has_passed(view.touched_at + DARK_AFTER) and not fingerprint_asked_for(view):
        return DARK, inf
    screen, dims_at = lay_out(view, timer, kept), view.touched_at + DIM_AFTER
    dim = now >= dims_at
    x, y = _SHIFTS[(1 + timer.count(SHIFT_EVERY, dims_at)) % len(_SHIFTS) if dim else 0]
    columns = (screen.bits << x * STRIDE + y & _ALL_PIXELS).to_bytes(COLUMNS * PAGES, "little")
    pages = b"".join(columns[page::PAGES] for page in range(PAGES))
    return Picture(pages, dim), timer.due if dim else min(timer.due, dims_at)


def lay_out(view: View, timer: Timer, kept: Layouts | None = None) -> Sprite:
    with speaking(view.language):
        return _lay_out(view, timer, kept)


def _lay_out(view: View, timer: Timer, kept: Layouts | None) -> Sprite:
    if digits := fingerprint_asked_for(view):
        return column(*interruptions.fingerprint(digits))
    if view.pressed_at is not None and view.tap and timer.has_passed(view.pressed_at + TAP):
        held = timer.count(FILL, view.pressed_at) * FILL
        return interruptions.holding(view, held / gestures.HOLD)
    highlight = marquee.deserved(view)
    if highlight and not timer.has_passed(highlight.since + marquee.SECONDS):
        return marquee.marquee(view, highlight, timer.count(marquee.STEP, highlight.since))
    if chosen := confirmation(view):
        return interruptions.confirming(chosen)
    layouts = {} if kept is None or view.in_the_air else kept  # dice tumble in time

    def slides_of(height: int) -> list[Slide]:
        if height not in layouts:
            layouts[height] = _page(view, height, timer)
        return layouts[height]

    notices = [] if view.test or view.menu else notice_lines(view)
    if view.offers_menu:
        notices = [small(labels.HOLD_ROLL_FOR_THE_MENU())]
    height = HEIGHT - LINE if notices else HEIGHT
    # Every touch starts the slides over, so that the first answers it.
    slides, since = slides_of(height), view.touched_at
    if not view.refused and (late_lines := balanced(lines.way_out(view))):
        lap = SLIDE * len(slides)
        if timer.has_passed(late := since + lap * ceil(LATE / lap)):
            slides, since = [_with_foot(slides[0], late_lines, slides_of), *slides], late
    main, foot = timer.pick(slides, since)
    if view.menu and view.roll_is_down and view.pressed_at is None and foot.height:
        foot = centred(small(labels.LET_GO_OF_ROLL()), WIDTH, foot.height)
    page = column(main, foot)
    if not notices or page.height == HEIGHT:  # a slide may need the notice's line for itself
        return page
    return column(page, timer.pick(notices, view.touched_at))


def _with_foot(
    first: Slide, texts: Sequence[str], slides_of: Callable[[int], list[Slide]]
) -> Slide:
    """The page's first slide over these lines. If its foot is too low, it and a notice give way."""
    foot = column(*map(small, texts))
    if lacking := foot.height - first.foot.height:
        first = slides_of(HEIGHT - lacking)[0]
    return Slide(first.main, foot)


def _page(view: View, height: int, timer: Timer) -> list[Slide]:
    if view.refused and view.tap == gestures.Refuse() and not view.faulty:
        return interruptions.refused(view, height)
    if view.ask is Ask.WATCH_DICE:
        return turn.rolling(view, height, timer.count(TUMBLE, since=0))
    if view.ask is Ask.WATCH_HOUSE:
        return turn.house_turn(view, height, timer.count(TUMBLE, since=0) if view.in_the_air else 0)
    return _PAGES[view.ask](view, height)

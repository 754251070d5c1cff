"""Pages that break into any other: a held button, a choice made, a refused tap, a lost board."""

from shutbox.referee.view import View
from shutbox.screen.font import ICONS
from shutbox.screen.frame import Frame, Slide, banner, ruled
from shutbox.screen.sprite import NOTHING, Sprite, centred, column, drawn, plate, row, spaced
from shutbox.screen.text import (
    HEIGHT,
    LINE,
    WIDTH,
    cards,
    headline,
    large,
    legible_name,
    small,
    stacked,
    wrapped,
)
from shutbox.screen.turn import frame_for
from shutbox.words import labels, lines, owner
from shutbox.words.message import about_faulty_flaps
from shutbox.words.self_test import prompt_lines, verdict

_PAIRS_A_LINE = 8
_CELL, _GAP = 5, 5  # pixels for a digit, so that the columns line up, and between two pairs


def holding(view: View, share: float) -> Sprite:
    """The bar is full when the menu opens."""
    inside = WIDTH - 4
    filled = round(min(share, 1) * inside)
    edge, gap = "#" * WIDTH, f"#{'.' * (WIDTH - 2)}#"
    bar = drawn([edge, gap, *[f"#.{'#' * filled:.<{inside}}.#"] * 8, gap, edge])
    parts = headline(labels.HOLD_FOR_THE_MENU()), bar, small(lines.tapping(view))
    return centred(spaced(*parts, height=HEIGHT), WIDTH, HEIGHT)


def confirming(choice: str) -> Sprite:
    card = cards(legible_name(choice), HEIGHT - 2 * LINE, shout=True)[0]
    return centred(spaced(ICONS["tick"], card, height=HEIGHT), WIDTH, HEIGHT)


def refused(view: View, height: int) -> list[Slide]:
    frame, not_yet = frame_for(view, height), plate(large(labels.NOT_YET()), WIDTH, 15)
    room = frame.room + LINE
    reasons = cards(lines.why_refused(view), room - not_yet.height, shout=True)
    return [frame.without_foot(spaced(not_yet, reason, height=room)) for reason in reasons]


def faulty(view: View, height: int) -> list[Slide]:
    frame = Frame(height, ruled(headline(labels.FAULTY_SWITCH())))
    told = " ".join(about_faulty_flaps(view))
    return [frame.without_foot(card) for card in cards(told, frame.room + LINE)]


def offline(view: View, height: int) -> list[Slide]:
    # Backticks set a command apart in a terminal. Here they look like dirt.
    title, trouble = labels.NO_CONNECTION(), view.trouble.strip().replace("`", '"')
    if not trouble:
        title, trouble = labels.ONE_MOMENT(), labels.LOOKING_FOR_THE_BOX()
    frame = Frame(height, ruled(headline(title)))
    return [frame.without_foot(card) for card in cards(trouble, frame.room + LINE)]


def self_test(view: View, height: int) -> list[Slide]:
    test = view.test
    assert test
    # The title goes from edge to edge, so that the wrong kind of screen shows.
    frame = Frame(height, banner(labels.BOX_TEST()))
    room = frame.room + LINE
    if test.prompt:
        order, hint = prompt_lines(test.prompt, test)
        foot = column(*map(small, wrapped(hint))) if hint else NOTHING
        body = centred(cards(order, room - foot.height, shout=True)[0], WIDTH, room - foot.height)
        return [frame.without_foot(column(body, foot))]
    return [frame.without_foot(card) for card in stacked([*map(small, verdict(test))], room)]


def fingerprint_asked_for(view: View) -> str:
    """Nothing, unless the owner's page has posted it and nobody is using the box."""
    for key, values, _severity in view.notices:
        if key == owner.FINGERPRINT_SHOWN and view.is_idle:
            return str(values["fingerprint"])
    return ""


def fingerprint(whole: str) -> Slide:
    """Of the box's certificate, for the owner to compare with the browser's."""
    pairs = [_pair(digits) for digits in whole.split()]
    starts = range(0, len(pairs), _PAIRS_A_LINE)
    digits = column(*(row(*pairs[index : index + _PAIRS_A_LINE], gap=_GAP) for index in starts))
    frame = Frame(HEIGHT, banner(owner.FINGERPRINT()))
    return frame.slides(digits, [owner.FLAP_TO_CLOSE()])[0]


def _pair(digits: str) -> Sprite:
    cells = (centred(small(digit), _CELL, LINE) for digit in digits)
    return row(*cells, gap=0)._replace(words=(digits,))

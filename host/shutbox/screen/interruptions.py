"""Pages that break into any other: a held button, a refused tap, a lost board."""

from shutbox.referee import gestures
from shutbox.referee.gestures import Gesture
from shutbox.referee.view import View
from shutbox.screen.frame import Frame, Slide, ruled
from shutbox.screen.sprite import NOTHING, centred, column, first_to_fit, plate, spaced
from shutbox.screen.text import (
    LINE,
    WIDTH,
    cards,
    headline,
    large,
    legible_title,
    name_line,
    small,
    wrapped,
)
from shutbox.screen.turn import frame_for
from shutbox.words import labels, lines, names
from shutbox.words.lessons import explained
from shutbox.words.lines import keep_holding
from shutbox.words.message import about_faulty_flaps
from shutbox.words.names import runs
from shutbox.words.self_test import prompt_lines, verdict


def holding(view: View, height: int, gesture: Gesture) -> list[Slide]:
    more = "" if gesture == view.gestures.long_hold else keep_holding(view)
    match gesture:
        case gestures.ChangeRules(table):
            action, choice = labels.LET_GO_TO_CHOOSE(), name_line(legible_title(table))
            more = explained(table.rules)[0]
        case gestures.ChangeDice(count):
            action, choice = labels.LET_GO_TO_SWITCH_TO(), large(names.dice_count(count))
        case gestures.LeaveOut(flaps):
            action = labels.LET_GO_TO_PLAY_WITHOUT()
            choice = first_to_fit(map(headline, [lines.which_flaps(flaps), runs(flaps)]), WIDTH)
        case gestures.OpenMenu():
            action, choice = labels.LET_GO_FOR(), large(labels.THE_MENU())
        case _:
            action, choice = labels.LET_GO_TO(), large(labels.GIVE_UP())
    parts = [small(action), plate(choice, WIDTH, choice.height + 6), *cards(more, 2 * LINE)[:1]]
    return [Frame(height).without_foot(spaced(*parts, height=height))]


def refused(view: View, height: int) -> list[Slide]:
    frame, banner = frame_for(view, height), plate(large(labels.NOT_YET()), WIDTH, 15)
    room = frame.room + LINE
    reasons = cards(lines.why_refused(view), room - banner.height, shout=True)
    return [frame.without_foot(spaced(banner, reason, height=room)) for reason in reasons]


def faulty(view: View, height: int) -> list[Slide]:
    frame = Frame(height, ruled(centred(headline(labels.FAULTY_SWITCH()), WIDTH, 0)))
    told = " ".join(about_faulty_flaps(view))
    return [frame.without_foot(card) for card in cards(told, frame.room + LINE)]


def offline(view: View, height: int) -> list[Slide]:
    # Backticks set a command apart in a terminal. Here they look like dirt.
    title, trouble = labels.NO_CONNECTION(), view.trouble.strip().replace("`", '"')
    if not trouble:
        title, trouble = labels.ONE_MOMENT(), labels.LOOKING_FOR_THE_BOX()
    frame = Frame(height, ruled(centred(headline(title), WIDTH, 0)))
    return [frame.without_foot(card) for card in cards(trouble, frame.room + LINE)]


def self_test(view: View, height: int) -> list[Slide]:
    test = view.test
    assert test
    # The title goes from edge to edge, so that the wrong kind of screen shows.
    frame = Frame(height, plate(small(labels.BOX_TEST()), WIDTH, LINE + 1))
    room = frame.room + LINE
    if test.prompt:
        order, hint = prompt_lines(test.prompt, test)
        foot = column(*map(small, wrapped(hint))) if hint else NOTHING
        body = centred(cards(order, room - foot.height, shout=True)[0], WIDTH, room - foot.height)
        return [frame.without_foot(column(body, foot))]
    found, most = [*map(small, verdict(test))], room // LINE
    return [frame.without_foot(column(*found[at : at + most])) for at in range(0, len(found), most)]

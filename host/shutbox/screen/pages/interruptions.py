"""Pages that break into any other: a held button, a refused tap, a lost board."""

from shutbox.language import _, ngettext
from shutbox.narration import names
from shutbox.narration.message import about_faulty_flaps
from shutbox.referee import gestures
from shutbox.referee.gestures import Gesture
from shutbox.referee.view import View
from shutbox.screen import wording
from shutbox.screen.frame import Frame, Slide, ruled
from shutbox.screen.lessons import explained
from shutbox.screen.pages.turn import frame_for
from shutbox.screen.sprite import centred, first_to_fit, plate, spaced
from shutbox.screen.text import LINE, WIDTH, cards, headline, large, name_line, numbers, small
from shutbox.screen.ways_out import keep_holding


def holding(view: View, height: int, gesture: Gesture) -> list[Slide]:
    more = "" if gesture == view.gestures.long_hold else keep_holding(view)
    match gesture:
        case gestures.ChangeRules(table):
            action, choice = _("Let go to choose"), name_line(names.title(table.preset))
            more = explained(table.rules)[0]
        case gestures.ChangeDice(count):
            action, choice = _("Let go to switch to"), large(names.dice_count(count))
        case gestures.LeaveOut(flaps):
            which = ngettext("flap {flaps}", "flaps {flaps}", len(flaps))
            action = _("Let go to play without")
            choice = first_to_fit(
                map(headline, [which.format(flaps=numbers(flaps)), numbers(flaps)]), WIDTH
            )
        case _:
            action, choice = _("Let go to"), large(_("give up"))
    parts = [small(action), plate(choice, WIDTH, choice.height + 6), *cards(more, 2 * LINE)[:1]]
    return [Frame(height).without_foot(spaced(*parts, height=height))]


def refused(view: View, height: int) -> list[Slide]:
    frame, banner = frame_for(view, height), plate(large(_("Not yet!")), WIDTH, 15)
    room = frame.room + LINE
    reasons = cards(wording.why_refused(view), room - banner.height, shout=True)
    return [frame.without_foot(spaced(banner, reason, height=room)) for reason in reasons]


def faulty(view: View, height: int) -> list[Slide]:
    frame = Frame(height, ruled(centred(headline(_("Faulty switch")), WIDTH, 0)))
    told = " ".join(about_faulty_flaps(view))
    return [frame.without_foot(card) for card in cards(told, frame.room + LINE)]


def offline(view: View, height: int) -> list[Slide]:
    # Backticks set a command apart in a terminal. Here they look like dirt.
    title, trouble = _("No connection"), view.trouble.strip().replace("`", '"')
    if not trouble:
        title, trouble = _("One moment…"), _("Looking for the box…")
    frame = Frame(height, ruled(centred(headline(title), WIDTH, 0)))
    return [frame.without_foot(card) for card in cards(trouble, frame.room + LINE)]

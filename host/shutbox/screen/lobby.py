"""No match is on: the game on offer, the last result, how to play, and the call to phones."""

from functools import lru_cache

from shutbox.referee.view import Ask, Invitation, QrCard, View
from shutbox.screen.between import review_cards, series_cards, standings, with_cups
from shutbox.screen.font import ICONS
from shutbox.screen.frame import Frame, Slide, banner, ruled, under_last_turn
from shutbox.screen.sprite import (
    NOTHING,
    Sprite,
    apart,
    centred,
    column,
    drawn,
    first_to_fit,
    plate,
    row,
    spaced,
)
from shutbox.screen.text import (
    HEIGHT,
    LINE,
    WIDTH,
    cards,
    headline,
    large,
    legible_name,
    legible_names,
    legible_title,
    name_line,
    packed,
    shortened,
    small,
    wrapped,
)
from shutbox.table.table import Table
from shutbox.words import labels, lines, lineup, names
from shutbox.words.language import Sentence
from shutbox.words.lessons import lessons
from shutbox.words.message import seats, too_few
from shutbox.words.results import match_results

_CARD = 2 * LINE
_CARDS_PER_INVITATION = 4


def lobby(view: View, height: int) -> list[Slide]:
    line = labels.PRESS_ROLL_TO_PRACTISE() if view.practice else labels.PRESS_ROLL_TO_START()
    line = labels.PRESS_ROLL_FOR_A_REMATCH() if view.is_rematch_next else line
    start, menu = banner(line), banner(labels.HOLD_ROLL_FOR_THE_MENU())
    # A stake must not be missed, even if that costs the way to start its own line.
    top = _top(view, height - _CARD - (0 if view.table.rules.match == "pot" else start.height))
    room, results = height - top.height, _results(view)
    teaching = [card for lesson in lessons(view) for card in cards(lesson, _CARD)]
    teaching += to_type(view.invitation) if view.invitation else []
    is_choosing = view.shows_other_game
    scan = [slide for card in view.qr_cards for slide in _qr_card(card)]
    scan += to_scan(view.invitation, labels.PRESS_ROLL_TO_START()) if view.invitation else []
    deck = teaching + results if is_choosing else results + teaching
    if calls := _calls(view):
        deck = calls + results + teaching[-1:] * bool(view.invitation)
    # Never first: it comes a moment late, and would push aside what is being read.
    place = len(deck) if is_choosing else len(calls) or 1
    deck[place:place] = review_cards(view, _CARD)
    slides = []
    for count, card in enumerate(deck):
        if room >= _CARD + start.height:
            main = column(top, centred(card, WIDTH, room - start.height))
            slides.append(Slide(main, menu if count % 2 else start))
        else:  # with no line to themselves, the two gestures take every other turn
            both = first_to_fit([column(start, menu, gap=1), start], WIDTH, room)
            slides += (Slide(top, centred(each, WIDTH, room)) for each in (card, both))
        if count % _CARDS_PER_INVITATION == 1:
            slides += scan
    return slides


def _calls(view: View) -> list[Sprite]:
    """The champion, and whom the box has seated. Each name is under a word on why."""
    calls = []
    if champion := lineup.champion(view):
        calls.append((lineup.CHAMPION(), legible_name(champion)))
    seated = legible_names(view.table.names)[: len(lineup.called(view))]
    calls += [(lineup.calling(view), line) for line in packed(seated)]
    return [column(small(shortened(why)), small(shortened(who))) for why, who in calls]


def _top(view: View, most: int) -> Sprite:
    """The last result is kept in sight, and the heading in `most` rows if it can be."""
    last_turn, table = under_last_turn(view, [], most).top, view.table
    headings = [_on_one_line(table)]
    # Under a result, a second line is spent only on a stake, which must not be missed.
    if not last_turn.height or table.rules.match == "pot":
        headings.insert(0, _on_two_lines(view))
    tops = (column(last_turn, each) if last_turn.height else ruled(each) for each in headings)
    return first_to_fit(tops, WIDTH, most)


def _on_two_lines(view: View) -> Sprite:
    table = view.table
    title, players = legible_title(table), large(names.players(table.people))
    if table.rules.match != "pot":
        beside = (row(players, small(line), gap=8, on_baseline=True) for line in lines.record(view))
        return column(name_line(title), first_to_fit([*beside, players], WIDTH))
    stake = large(labels.STAKE(stake=table.rules.stake))
    headings = (
        column(row(large(title), stake, gap=12), players),
        column(name_line(title), row(_heads(table), stake, gap=12)),
    )
    return first_to_fit(headings, WIDTH)


def _on_one_line(table: Table) -> Sprite:
    stake = row(ICONS["token"], large(str(table.rules.stake)), gap=2)
    right = row(_heads(table), stake if table.rules.match == "pot" else NOTHING)
    return apart(name_line(legible_title(table), WIDTH - right.width - 4), right, WIDTH)


def _heads(table: Table) -> Sprite:
    heads = row(ICONS["person"], large(str(table.people)), gap=2)
    return heads._replace(words=(names.players(table.people),))


def seating(view: View, height: int) -> list[Slide]:
    foot = small(why[0]) if (why := too_few(view)) else NOTHING
    most = height - foot.height - _CARD
    top = first_to_fit([_top(view, most), ruled(_on_one_line(view.table))], WIDTH, most)
    order = {
        Ask.SEAT: labels.CONFIRM_PLAYERS(players=seats(view)),
        Ask.RAISE_ALL_TO_START: labels.RAISE_ALL_TO_START(),
        Ask.RAISE_SEATING_FLAP: labels.RAISE_ONE_TO_START(flap=view.players_asked),
    }[view.ask]
    room = height - top.height - foot.height
    deck = cards(order, room, shout=True)
    return [Slide(column(top, centred(card, WIDTH, room)), foot) for card in deck]


def _results(view: View) -> list[Sprite]:
    if not view.match:
        return []
    record = [with_cups(headline(labels.NEW_RECORD()))] if view.new_record else []
    results = match_results(view.match, legible_names(view.names))
    told = [card for line in results for card in cards(line, _CARD, shout=True)]
    return record + told + series_cards(view, _CARD) + standings(view, _CARD)


_QUIET = 4  # modules on each side, as the QR standard asks
_GROUND = 68  # the large code, and its quiet zone on the side of the words
_BESIDE = WIDTH - _GROUND


def to_scan(invitation: Invitation, start: str) -> list[Slide]:
    button = _narrow(start, _BESIDE - 2)
    return _beside_code(
        invitation.url,
        _narrow(labels.TYPE_NAMES_CHOOSE_RULES(), _BESIDE),
        large(invitation.code),
        plate(button, _BESIDE, button.height + 1),
    )


def _qr_card(card: QrCard) -> list[Slide]:
    """Its first caption is the heading."""
    if not card.text:
        ((heading, value),) = card.captions
        frame = Frame(HEIGHT, banner(Sentence(heading)()))
        return [frame.without_foot(headline(value))] * 2
    captions: list[Sprite] = []
    for key, value in card.captions:
        label = _narrow(Sentence(key)(), _BESIDE) if captions else large(Sentence(key)())
        captions.append(column(label, _narrow(value, _BESIDE)))
    return _beside_code(card.text, *captions)


def _beside_code(text: str, *beside: Sprite) -> list[Slide]:
    """It takes the notice's line too, and two turns: a phone is slow to come out of a pocket.

    The screen is too low for large modules inside a lit quiet zone. So the code comes first in
    large modules, light on dark, where the panel's unlit margin completes the zone. Then it comes
    small and dark on light, for the readers that know no other kind.
    """
    standard = qr_code(text, _GROUND, HEIGHT)
    if not standard.width:
        return []
    words = spaced(*beside, height=HEIGHT)
    return [
        Slide(row(code, centred(words, _BESIDE, HEIGHT), gap=0), NOTHING)
        for code in (_reversed_code(text) or standard, standard)
    ]


def to_type(invitation: Invitation) -> list[Sprite]:
    """A card for the lobby's deck, unless the address would have to be broken."""
    texts = labels.CODE_TO_TYPE(code=invitation.code), invitation.address
    card = column(*map(small, texts))
    return [card] if card.fits(WIDTH, 2 * LINE) else []


def _narrow(text: str, width: int) -> Sprite:
    return column(*map(small, wrapped(text, width=width)))


@lru_cache(2)
def qr_code(text: str, width: int, height: int) -> Sprite:
    """Dark on light, inside its quiet zone. Nothing, if the room is too small for that."""
    code = _modules(text, 1)
    side = code.width + 2 * _QUIET
    if not code.width or side > min(width, height):
        return NOTHING
    ground = drawn(["#" * side] * side)
    dark_on_light = ground._replace(bits=ground.bits ^ centred(code, side, side).bits)
    return centred(dark_on_light, width, height)


@lru_cache(2)
def _reversed_code(text: str) -> Sprite | None:
    code, room = _modules(text, 2), _GROUND - 2 * _QUIET
    if not code.fits(room, HEIGHT):
        return None
    return centred(code, room, HEIGHT)._replace(width=_GROUND)


def _modules(text: str, scale: int) -> Sprite:
    try:
        import segno  # here, so that a box that invites nobody never loads it
    except Exception:  # the code can still be typed, and the doctor tells of a broken library
        return NOTHING
    try:
        matrix = segno.make_qr(text, error="L").matrix  # raised for free where the size allows
    except segno.DataOverflowError:
        return NOTHING
    rows = ("".join(".#"[dark] * scale for dark in line) for line in matrix)
    return drawn([line for line in rows for _ in range(scale)])

"""The menu's pages, and its pictures of how to play."""

from itertools import combinations_with_replacement

from shutbox.game import Rules
from shutbox.game.pieces import FACES
from shutbox.referee.offers import QUESTIONS
from shutbox.referee.view import Item, MenuPage, View
from shutbox.screen import dice
from shutbox.screen.between import with_cups
from shutbox.screen.font import ICONS
from shutbox.screen.frame import Frame, Slide, ruled, under_name
from shutbox.screen.sprite import NOTHING, Sprite, apart, centred, column, placed, row, spaced
from shutbox.screen.text import (
    LINE,
    WIDTH,
    cards,
    headline,
    large,
    legible_name,
    legible_title,
    name_line,
    shortened,
    small,
)
from shutbox.screen.turn import flap_plate, roll_button, tile
from shutbox.words import labels, lessons
from shutbox.words.menu import heading, label


def menu(view: View, height: int) -> list[Slide]:
    assert view.menu
    pages = {"rules": _games, "help": _help}
    pages |= dict.fromkeys(QUESTIONS, _question) | dict.fromkeys(("players", "stake"), _numbers)
    return pages.get(view.menu.topic, _list)(view, view.menu, height)


def _line(item: Item, view: View) -> Sprite:
    flap, text = tile(item.flap), label(item.id, view)
    if view.menu and view.menu.topic in ("regulars", "no_show"):
        text = shortened(legible_name(text), WIDTH - flap.width - 3)
    return row(flap, small(text), gap=3)


def _left(sprite: Sprite) -> Sprite:
    return apart(sprite, NOTHING, WIDTH)


def _titled(view: View, height: int) -> Frame:
    return Frame(height, ruled(headline(shortened(legible_name(heading(view))))))


def _list(view: View, page: MenuPage, height: int) -> list[Slide]:
    lines = [_left(_line(item, view)) for item in page.items]
    if page.topic:
        lines.insert(0, _left(small(heading(view))))
    frame, body = Frame(height), column(NOTHING, *lines)
    if body.height > frame.room:
        return [frame.without_foot(body)]
    return frame.slides(body, [labels.TIP_OR_TAP()])


def _games(view: View, page: MenuPage, height: int) -> list[Slide]:
    games = [item for item in page.items if item.id != "more"]
    more = next((_line(item, view) for item in page.items if item.id == "more"), NOTHING)
    parts = []
    for item in games:
        beside, flap = more if item is games[-1] else NOTHING, tile(item.flap)
        title = legible_title(view.venue.with_game(view.table, item.id))
        room = WIDTH - flap.width - 3 - (beside.width and beside.width + 4)
        parts.append(apart(row(flap, small(shortened(title, room)), gap=3), beside, WIDTH))
        parts.append(_left(small(shortened(lessons.in_a_line(view.venue.games[item.id])))))
    return [Frame(height).without_foot(column(NOTHING, *parts))]


def _numbers(view: View, page: MenuPage, height: int) -> list[Slide]:
    frame = _titled(view, height)
    if all(str(flap) == id for flap, id in page.items if id != "more"):
        numbers = row(*(tile(flap) for flap, id in page.items if id != "more"), NOTHING, gap=2)
        more = [_line(item, view) for item in page.items if item.id == "more"]
        body = spaced(numbers, *more, small(labels.TIP_THAT_FLAP()), height=frame.room)
        return frame.slides(body, [labels.TAP_TO_LEAVE()])
    cells = [placed(WIDTH // 3, LINE, [(_line(item, view), 0, 0)]) for item in page.items]
    rows = (_left(row(*cells[index : index + 3], gap=0)) for index in range(0, len(cells), 3))
    return frame.slides(column(*rows), [labels.TIP_OR_TAP()])


def _question(view: View, page: MenuPage, height: int) -> list[Slide]:
    frame, yes = _titled(view, height), row(roll_button(), large(labels.YES()), gap=6)
    no = [row(flap_plate(flap, False), large(label(id, view)), gap=6) for flap, id in page.items]
    parts = [yes, *no]
    if page.topic == "give_up":  # between turns, the table is still looking at the last player
        frame = under_name(view, view.player or 1, [], height)
        parts = [headline(heading(view)), row(*parts, gap=8)]
    return [frame.without_foot(spaced(*parts, height=frame.room + LINE))]


def _help(view: View, page: MenuPage, height: int) -> list[Slide]:
    rules = view.table.rules
    more = next((_line(item, view) for item in page.items), NOTHING)
    pictures = (
        _a_move(rules),
        _a_score(rules),
        with_cups(name_line(legible_title(view.table), 90)),
        roll_button(),
    )
    slides = []
    sentences = *lessons.in_three_steps(rules), labels.TAP_OR_HOLD_ROLL()
    for picture, sentence in zip(pictures, sentences, strict=True):
        foot = apart(small(labels.TAP_TO_LEAVE()), more, WIDTH)
        for card in cards(sentence, height - LINE - picture.height):
            main = centred(spaced(picture, card, height=height - LINE), WIDTH, height - LINE)
            slides.append(Slide(main, foot))
    first = page.passed % len(slides)
    return slides[first:] + slides[:first]


def _a_move(rules: Rules) -> Sprite:
    """A throw, and flaps that it allows: two of them if the rules can show that."""
    throws = [(5, 3, 1)[: rules.dice], *combinations_with_replacement(FACES, rules.dice)]
    plays = [(throw, move) for throw in throws for move in rules.legal_moves(rules.flaps, throw)]
    if not plays:  # its first moves take fewer dice
        return ICONS["down"]
    throw, move = min(plays[:3], key=lambda play: abs(len(play[1]) - 2))
    flaps = (flap_plate(flap, False) for flap in sorted(move, reverse=True))
    return row(dice.at_rest(throw, 14), ICONS["down"], row(*flaps, gap=2))


def _a_score(rules: Rules) -> Sprite:
    left = sorted(rules.flaps)[1::2][:3] or sorted(rules.flaps)
    flaps = row(*(flap_plate(flap, False) for flap in left), gap=2)
    return row(ICONS["up"], flaps, large("="), large(str(rules.score_of(left))))

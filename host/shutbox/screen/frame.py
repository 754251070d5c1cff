"""What the pages share: a top that says who, a body that says what, and a foot for the rest."""

from collections.abc import Iterable
from typing import NamedTuple

from shutbox.game.pieces import NO_FLAPS
from shutbox.odds.advice import Hint
from shutbox.referee.sheet import LastTurn
from shutbox.referee.view import View
from shutbox.screen import dice
from shutbox.screen.sprite import NOTHING, Sprite, apart, centred, column, dots, placed, plate, row
from shutbox.screen.text import (
    LINE,
    WIDTH,
    large,
    legible_names,
    naming,
    packed,
    shortened,
    small,
    wrapped,
)
from shutbox.table.notice import Severity
from shutbox.words import labels, lines
from shutbox.words.message import chance
from shutbox.words.notices import told

_SHORTEST_NAME = 26  # pixels; less would not tell who it is


class Slide(NamedTuple):
    """A page is a list of slides, shown in turn. The first is what a quick player sees."""

    main: Sprite
    foot: Sprite  # gives way to a line that is more urgent


class Frame(NamedTuple):
    height: int
    top: Sprite = NOTHING
    facts: tuple[str, ...] = ()  # that the top had no room for

    @property
    def room(self) -> int:
        """The body's height."""
        return self.height - self.top.height - LINE

    def slides(self, body: Sprite, hints: Iterable[str] = ()) -> list[Slide]:
        """A slide for each line of the foot: facts first, then hints for whoever hesitates."""
        main = column(self.top, centred(body, WIDTH, self.room))
        feet = [line for text in (*packed(self.facts), *hints) for line in wrapped(text)]
        return [Slide(main, small(line)) for line in feet or [""]]

    def without_foot(self, body: Sprite) -> Slide:
        return Slide(column(self.top, centred(body, WIDTH, self.room + LINE)), NOTHING)


def under_name(view: View, seat: int, facts: list[str], height: int) -> Frame:
    """The first fact shares the top with the name, if both fit."""
    name = small(shortened(legible_names(view.names)[seat - 1]))
    if facts and (top := apart(name, small(facts[0]), WIDTH)).fits(WIDTH):
        return Frame(height, ruled(top), tuple(facts[1:]))
    return Frame(height, ruled(apart(name, NOTHING, WIDTH)), tuple(facts))


def under_chance(view: View, seat: int, facts: list[str], height: int) -> Frame:
    """The chance comes a moment late, so the name always leaves room for the widest."""
    widest = (Hint(NO_FLAPS, odds, win) for odds in (0.999, 1) for win in (None, odds))
    room = WIDTH - max(small(chance(hint)).width for hint in widest) - 4
    name = small(shortened(legible_names(view.names)[seat - 1], room))
    return Frame(height, ruled(apart(name, small(chance(view.hint)), WIDTH)), tuple(facts))


def under_last_turn(view: View, facts: list[str], height: int) -> Frame:
    """The last throw and its score stay on top until the next throw."""
    if not view.last_turn:
        return Frame(height, NOTHING, tuple(facts))
    throw = dice.at_rest(view.last_turn.dice, dice.SMALLEST)
    name = legible_names(view.names)[view.last_turn.player - 1]
    outcome = _outcome(view.last_turn, name, WIDTH - throw.width - 4)
    return Frame(height, ruled(apart(throw, outcome, WIDTH)), tuple(facts))


def ruled(top: Sprite) -> Sprite:
    line = top.height + 1
    return placed(WIDTH, line + 2, [(centred(top, WIDTH, 0), 0, 0), (dots(WIDTH), 0, line)])


def banner(text: str) -> Sprite:
    return plate(small(text), WIDTH, LINE + 1)


def _outcome(turn: LastTurn, name: str, width: int) -> Sprite:
    if turn.score is None:
        return small(naming(labels.GAVE_UP(), name, width))
    score = large(str(turn.score))
    for label in labels.SCORED(), labels.WHOSE_SCORE():
        line = row(small(label.format(name=name)), score, on_baseline=True)
        if line.fits(width):
            return line
    for number in score, small(str(turn.score)):
        if (room := width - number.width - 4) >= _SHORTEST_NAME:
            return row(small(naming(label, name, room)), number, on_baseline=True)
    return number


def notice_lines(view: View) -> list[Sprite]:
    """The last line of every page, while there is something to tell. They take turns."""
    shown = _warning(lines.stuck_notice(view.stuck)) if view.stuck else []
    for notice in view.notices:
        text = told(notice)
        shown += _news(text, notice.address) if notice.severity is Severity.NEWS else _warning(text)
    return shown


def _news(text: str, address: str) -> list[Sprite]:
    if not address or small(text).fits(WIDTH):
        return [small(line) for line in wrapped(text)]
    if not small(address).fits(WIDTH):  # half an address would only mislead
        return []
    before, after = (wrapped(part.strip()) for part in text.split(address, 1))
    return [small(line) for line in (*before, address, *after)]


def _warning(notice: str) -> list[Sprite]:
    badge = plate(small("!")._replace(height=LINE - 1, words=()), 7, LINE - 1)
    room = WIDTH - badge.width - 3
    parts = wrapped(notice, width=room)
    if len(parts) > 1:  # one part alone could say the opposite of the whole
        *some, last = wrapped(notice, width=room - small("…").width - 1)
        parts = (*(f"{part}…" for part in some), last)
    return [row(badge, small(line), gap=3) for line in parts]

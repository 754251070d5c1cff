"""The walk on the small screen."""

from shutbox.boards.oled import COLUMNS, PAGES, Picture
from shutbox.language import _
from shutbox.screen.sprite import STRIDE, Sprite, centred, column, plate
from shutbox.screen.text import HEIGHT, LINE, WIDTH, cards, small, wrapped

LINES_TO_A_CARD = (HEIGHT - LINE - 1) // LINE


def prompt_card(order: str, hint: str) -> Sprite:
    foot = [small(line) for line in wrapped(hint)]
    room = HEIGHT - LINE - 1 - LINE * len(foot)
    return column(_title(), centred(cards(order, room, shout=True)[0], WIDTH, room), *foot)


def verdict_card(lines: list[str]) -> Sprite:
    return column(_title(), centred(column(*map(small, lines)), WIDTH, HEIGHT - LINE - 1))


def picture_of(card: Sprite) -> Picture:
    bits = card.bits << STRIDE + 1 & (1 << COLUMNS * STRIDE) - 1
    columns = bits.to_bytes(COLUMNS * PAGES, "little")
    return Picture(b"".join(columns[page::PAGES] for page in range(PAGES)), dim=False)


def _title() -> Sprite:
    # From edge to edge, so that the wrong kind of screen shows.
    return plate(small(_("Box test")), WIDTH, LINE + 1)

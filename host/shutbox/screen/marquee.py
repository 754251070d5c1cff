"""A shut box or a champion takes the whole screen for a moment, inside a ring of running lights."""

from functools import cache

from shutbox.referee.show import Highlight, Occasion
from shutbox.referee.view import View
from shutbox.screen.font import LARGE
from shutbox.screen.sprite import Sprite, centred, drawn, first_to_fit, placed, plate, spaced
from shutbox.screen.text import HEIGHT, WIDTH, large, legible_names, name_line, small
from shutbox.words import show

SECONDS = 2.4
STEP = 0.12  # three steps bring the lights round, so each flashes under three times a second
_BULB, _PITCH, _MARGIN = drawn(["###"] * 3), 6, 5


def deserved(view: View) -> Highlight | None:
    """Until anyone touches the box."""
    highlight = view.highlight
    if not highlight or view.touched_at > highlight.since or view.menu or view.stuck:
        return None
    return highlight if highlight.occasions[0] in (Occasion.SHUT, Occasion.CHAMPION) else None


def marquee(view: View, highlight: Highlight, step: int) -> Sprite:
    name, headline, lines = show.caption(highlight, view, legible_names(view.names))
    width, height = WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN
    words = first_to_fit([large(headline)] * LARGE.has(headline) + [small(headline)], width - 4)
    notes = [line for line in map(small, lines) if line.fits(width)][:1]
    inside = spaced(name_line(name, width), plate(words, width - 4, 17), *notes, height=height)
    whole = centred(inside, WIDTH, HEIGHT)
    return whole._replace(bits=whole.bits | _ring(step % 3))


@cache
def _ring(step: int) -> int:
    right, bottom = WIDTH - _BULB.width, HEIGHT - _BULB.height
    across, down = range(0, right - 2, _PITCH), range(0, bottom - 2, _PITCH)
    clockwise = [
        *((x, 0) for x in across),
        *((right, y) for y in down),
        *((right - x, bottom) for x in across),
        *((0, bottom - y) for y in down),
    ]
    lit = (place for number, place in enumerate(clockwise) if number % 3 != step)
    return placed(WIDTH, HEIGHT, ((_BULB, x, y) for x, y in lit)).bits

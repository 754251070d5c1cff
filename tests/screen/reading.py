"""Reading the screen as a player would."""

from math import ceil, inf

from shutbox.screen.render import LATE, SLIDE, Timer, lay_out
from shutbox.wiring.board import COLUMNS


def words(view, slide=0):
    """What the screen says, dice as [6][5]."""
    return " / ".join(lay_out(view, Timer(view.touched_at + slide * SLIDE)).words)


def slides(view):
    """Every slide of the page, until they come round again. The late one is not among them."""
    lengths = [1]

    class Counting(Timer):
        def pick(self, choices, since):
            lengths.append(len(choices))
            return super().pick(choices, since)

    timer = Counting(view.touched_at)
    first = lay_out(view, timer)
    later = range(1, max(lengths) if timer.due < inf else 0)
    return [first, *(lay_out(view, Timer(view.touched_at + (n + 0.5) * SLIDE)) for n in later)]


def late_slide(view, lap=None):
    """What a page shows first once it has been left alone."""
    lap = lap or len(slides(view))
    return lay_out(view, Timer(view.touched_at + (lap * ceil(LATE / SLIDE / lap) + 0.5) * SLIDE))


def all_words(view):
    return " / ".join(word for slide in slides(view) for word in slide.words)


def lit(picture):
    return {
        (index % COLUMNS, index // COLUMNS * 8 + bit)
        for index, byte in enumerate(picture.pages)
        for bit in range(8)
        if byte >> bit & 1
    }

"""The fingerprint of the box's certificate, whole, for the owner to compare with the browser's."""

from shutbox.referee.view import View
from shutbox.screen.frame import Frame, Slide, banner
from shutbox.screen.sprite import Sprite, centred, column, row
from shutbox.screen.text import HEIGHT, LINE, small
from shutbox.words import owner

_PAIRS_A_LINE = 8
_CELL, _GAP = 5, 5  # pixels for a digit, so that the columns line up, and between two pairs


def asked_for(view: View) -> str:
    """Nothing, unless the owner's page has posted it and nobody is using the box."""
    for key, values, _severity in view.notices:
        if key == owner.FINGERPRINT_SHOWN and view.is_idle:
            return str(values["fingerprint"])
    return ""


def page(fingerprint: str) -> Slide:
    pairs = [_pair(digits) for digits in fingerprint.split()]
    starts = range(0, len(pairs), _PAIRS_A_LINE)
    digits = column(*(row(*pairs[index : index + _PAIRS_A_LINE], gap=_GAP) for index in starts))
    frame = Frame(HEIGHT, banner(owner.FINGERPRINT()))
    return frame.slides(digits, [owner.FLAP_TO_CLOSE()])[0]


def _pair(digits: str) -> Sprite:
    cells = (centred(small(digit), _CELL, LINE) for digit in digits)
    return row(*cells, gap=0)._replace(words=(digits,))

"""Players' names: how one is kept, and when two are the same person's."""

import unicodedata
from functools import lru_cache
from typing import Any

from shutbox.keys.readers import text

LONGEST_NAME = 20
# These reorder the text around them, so one name could garble a whole line.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# What keyboards and their "smart" punctuation put in place of the plain marks.
_PUNCTUATION = str.maketrans(
    dict.fromkeys("`\u00b4\u02bb\u02bc\u2018\u2019\u201b\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)


def as_name(typed: str) -> str:
    """A name as it is kept: accents and emoji stay, control characters go."""
    printable = (
        letter
        for letter in " ".join(typed.split())
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _DIRECTION_MARKS
    )
    name = unicodedata.normalize("NFC", "".join(printable)).strip()
    return name if any(map(is_visible, name)) else ""


def same_name(name: str) -> str:
    """Names with the same result are one person's, whatever keyboard they were typed on."""
    plain = unicodedata.normalize("NFKC", name.translate(_PUNCTUATION)).casefold()
    seen = "".join(letter for letter in plain if letter.isspace() or _is_seen(letter))
    return unicodedata.normalize("NFC", " ".join(seen.split()))


def _is_seen(letter: str) -> bool:
    return is_visible(letter) or "TAG " in unicodedata.name(letter, "")  # tags tell flags apart


@lru_cache(1024)
def is_visible(letter: str) -> bool:
    kind, name = unicodedata.category(letter), unicodedata.name(letter, "")
    is_blank = any(word in name for word in ("FILLER", "VARIATION SELECTOR", "PATTERN BLANK"))
    return kind not in ("Cc", "Cf") and kind[0] != "Z" and not is_blank


LONGEST_TITLE = 40


def as_title(value: Any) -> str:
    """As a player's name is kept, so emoji and every script will do."""
    is_text = isinstance(value, str) and all(unicodedata.category(each) != "Cc" for each in value)
    if len(title := as_name(value) if is_text and as_name(value) else text(value)) > LONGEST_TITLE:
        raise ValueError(f"has {len(title)} characters; shorten it to {LONGEST_TITLE}")
    return title

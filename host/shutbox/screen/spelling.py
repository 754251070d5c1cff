"""Names in the letters that the screen has."""

import unicodedata
from functools import lru_cache

from shutbox.narration.names import player_name
from shutbox.screen.font import SMALL


def legible_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """By seat. A name with nothing left gives way to the seat's, and lookalikes are told apart."""
    spelled = tuple(map(_spelled, names))
    return tuple(
        f"{seat}. {name}"
        if name and name != typed and spelled.count(name) > 1
        else player_name(spelled, seat)
        for seat, (name, typed) in enumerate(zip(spelled, names, strict=True), 1)
    )


@lru_cache(32)
def _spelled(name: str) -> str:
    spelled = " ".join("".join(map(_letter, name)).split())
    return spelled if spelled == name or any(map(str.isalpha, spelled)) else ""


def _letter(letter: str) -> str:
    if SMALL.has(letter):
        return letter
    # Emoji would be spelled as their names, and ideographs in a reading that may be wrong.
    if not letter.isalpha() or unicodedata.name(letter, "").startswith("CJK"):
        return "".join(filter(SMALL.has, unicodedata.normalize("NFKD", letter)))
    try:
        from anyascii import anyascii  # here, as most names need none of it
    except Exception:  # the doctor tells of a library that does not load
        return ""
    return "".join(filter(SMALL.has, anyascii(letter)))

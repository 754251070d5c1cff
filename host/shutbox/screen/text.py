"""Setting words as large as their room allows, and names in the letters that the screen has."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from shutbox.screen.font import LARGE, SMALL, Font
from shutbox.screen.sprite import Sprite, column, first_to_fit, row
from shutbox.table.table import THE_HOUSE, Table
from shutbox.words.names import player_name, title

# The panel has two more pixels each way, to shift into against burn-in.
WIDTH = 126
HEIGHT = 62
LINE = SMALL.height

# Ideographs have several readings, and the others would be spelled without their vowels.
_UNSPELLABLE = ("CJK", "ARABIC", "HEBREW", "SYRIAC")

small = SMALL.write
large = LARGE.write


def shortened(text: str, width: int = WIDTH) -> str:
    if small(text).fits(width):
        return text
    room = width - small("…").width
    for count, letter in enumerate(text):
        room -= small(letter).width + 1
        if room < 0:
            return text[:count].rstrip() + "…"
    return text


def naming(line: str, name: str, width: int = WIDTH) -> str:
    """Fills in {name}, cut short if the line needs it."""
    return line.format(name=shortened(name, width - small(line.format(name="")).width - 1))


def name_line(name: str, width: int = WIDTH) -> Sprite:
    fits = LARGE.has(name) and large(name).fits(width)
    return large(name) if fits else small(shortened(name, width))


def headline(text: str, width: int = WIDTH) -> Sprite:
    """One line: large, or else large in its numbers only, or else small."""
    return first_to_fit(_sizes(text), width)


def _sizes(text: str) -> Iterator[Sprite]:
    if LARGE.has(text):
        yield large(text)
    pieces = [large(part) if part.isdigit() else small(part) for part in re.split(r"(\d+)", text)]
    yield row(*pieces, gap=1, on_baseline=True)._replace(words=(text,))
    yield small(text)


@lru_cache(128)
def wrapped(text: str, font: Font = SMALL, width: int = WIDTH) -> tuple[str, ...]:
    """As few lines as will do, broken only at ordinary spaces unless a word is too long."""
    lines: list[str] = []
    for word in filter(None, text.replace("\n", " ").split(" ")):
        if lines and font.write(f"{lines[-1]} {word}").fits(width):
            lines[-1] += f" {word}"
        elif font.write(word).fits(width):
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if not font.write(lines[-1] + letter).fits(width):
                    lines.append("")
                lines[-1] += letter
    return tuple(lines)


@lru_cache(64)
def cards(text: str, height: int, shout: bool = False) -> tuple[Sprite, ...]:
    """A paragraph, on as many cards as it takes. To shout is to be large, if one card holds it."""
    if shout and text and LARGE.has(text):
        lines = balanced(text, LARGE)
        if len(lines) * LARGE.height <= height and " ".join(lines) == text:
            return (column(*map(large, lines)),)
    return tuple(stacked([*map(small, balanced(text))], height))


def stacked(lines: Sequence[Sprite], height: int) -> list[Sprite]:
    """Small lines, on as many cards as it takes."""
    most = height // LINE
    return [column(*lines[index : index + most]) for index in range(0, len(lines), most)]


def balanced(text: str, font: Font = SMALL) -> tuple[str, ...]:
    """Two lines read best when broken at a pause, or else near the middle."""
    lines = wrapped(text, font)
    if len(lines) != 2:
        return lines
    breaks = [(text[: space.start()], text[space.end() :]) for space in re.finditer(" ", text)]
    return min(
        (pair for pair in breaks if all(font.write(line).fits(WIDTH) for line in pair)),
        key=lambda pair: (not pair[0].endswith((*".,:;?!",)), abs(len(pair[0]) - len(pair[1]))),
        default=lines,
    )


def packed(facts: Iterable[str]) -> list[str]:
    """Short facts, as many to a line as fit."""
    lines: list[str] = []
    for fact in facts:
        if lines and small(both := f"{lines[-1]} · {fact}").fits(WIDTH):
            lines[-1] = both
        else:
            lines.append(fact)
    return lines


def legible_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """By seat. A name with nothing left gives way to the seat's, and lookalikes are told apart."""
    names = tuple(player_name((name,), 1) if name == THE_HOUSE else name for name in names)
    spelled = tuple(map(_spelled, names))
    return tuple(
        f"{seat}. {name}"
        if name and name != typed and spelled.count(name) > 1
        else player_name(spelled, seat)
        for seat, (name, typed) in enumerate(zip(spelled, names, strict=True), 1)
    )


def legible_name(name: str) -> str:
    """For someone who has no seat to be called by."""
    return _spelled(name) or "?"


def legible_title(table: Table) -> str:
    return _spelled(title(table)) or table.preset


def needs_seat_numbers(names: tuple[str, ...]) -> bool:
    """Whether the screen calls someone who typed a name by their seat's number."""
    return any(
        typed not in ("", THE_HOUSE) and shown != _spelled(typed)
        for typed, shown in zip(names, legible_names(names), strict=True)
    )


@lru_cache(32)
def _spelled(name: str) -> str:
    spelled = " ".join("".join(map(_letter, name)).split())
    return spelled if spelled == name or any(map(str.isalpha, spelled)) else ""


def _letter(letter: str) -> str:
    if SMALL.has(letter):
        return letter
    # Emoji would be spelled as their names. Many scripts write a vowel as a mark.
    is_letter = unicodedata.category(letter)[0] in "LM"
    if not is_letter or unicodedata.name(letter, "").startswith(_UNSPELLABLE):
        return "".join(filter(SMALL.has, unicodedata.normalize("NFKD", letter)))
    try:
        from anyascii import anyascii  # here, as most names need none of it
    except Exception:  # the doctor tells of a library that does not load
        return ""
    return "".join(filter(SMALL.has, anyascii(letter)))

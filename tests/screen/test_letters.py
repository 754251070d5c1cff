import ast
import string
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st

import shutbox
from shutbox.screen.font import LARGE, SMALL
from shutbox.screen.sprite import STRIDE
from shutbox.screen.text import WIDTH, legible_names, name_line
from shutbox.words.names import runs

FRENCH = "àâçéèêëîïôùûüÿÀÂÇÉÈÊËÎÏÔÙÛÜ"
PACKAGE = Path(shutbox.__file__).parent


@pytest.mark.parametrize("font", [SMALL, LARGE])
def test_no_two_letters_look_alike(font):
    letters = string.ascii_letters + string.digits + FRENCH
    assert font.has(letters)
    assert len({font.write(letter).bits for letter in letters}) == len(letters)
    assert {font.write(letter).height for letter in letters} == {font.height}


@pytest.mark.parametrize("capital", "ÀÂÉÈÊ")
def test_an_accented_capital_stands_above_the_small_letters(capital):
    def inks_row_2(letter):
        glyph = SMALL.write(letter)
        return any(glyph.bits >> x * STRIDE + 2 & 1 for x in range(glyph.width))

    assert (inks_row_2(capital), inks_row_2(capital.lower())) == (True, False)


def test_any_twenty_letters_of_the_alphabet_fit_on_a_line():
    assert SMALL.has(string.punctuation)
    for letter in string.ascii_letters + string.digits + FRENCH:
        assert name_line(letter * 20).words == (letter * 20,)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoé", "Zoé"),
        ("Łukasz Søren", "Łukasz Søren"),
        ("Nguyễn", "Nguyễn"),
        ("Zoé 🎲", "Zoé"),
        ("Женя", "Zhenya"),
        ("Νίκος", "Nikos"),
        ("გიორგი", "giorgi"),
        ("007", "007"),
        ("\u00b4", "Player 2"),
        ("🎲", "Player 2"),
        ("李 2", "Player 2"),
        ("محمد", "Player 2"),
        ("דָּוִד", "Player 2"),
        ("प्रिया", "priya"),
        ("Sam ❤️", "Sam"),
        ("", "Player 2"),
    ],
)
def test_names(typed, shown):
    assert legible_names(("Ana", typed)) == ("Ana", shown)


def test_names_that_differ_only_in_what_is_lost_are_told_apart():
    assert legible_names(("Sam 🐱", "Sam 🐶", "Sam")) == ("1. Sam", "2. Sam", "Sam")


@given(st.text(st.characters(), max_size=20))
def test_any_name_leaves_something_to_read(typed):
    (name,) = legible_names((typed,))
    assert SMALL.has(name)
    assert name_line(name).bits
    assert name_line(name).fits(WIDTH)


def test_runs_of_flaps():
    assert runs(frozenset({1, 2, 5, 6, 7, 12})) == "1, 2, 5-7, 12"


def test_every_line_has_its_french():
    said = {
        node.args[0].value
        for path in (PACKAGE / "screen").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext")
    }
    translated = set()
    for path in (PACKAGE / "language" / "fr").glob("*.po"):
        with path.open("rb") as source:
            translated |= {m.id[0] if m.pluralizable else m.id for m in read_po(source) if m.string}
    assert said - translated == set()

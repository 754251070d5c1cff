"""Everything that a player reads exists in every language."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po
from support.virtual_box import SHUTTING_TURN, VirtualBox

import shutbox
from shutbox.game import PRESETS
from shutbox.words import language
from shutbox.words.console import lines_for
from shutbox.words.names import preset_title

SOURCE = Path(shutbox.__file__).parent
OTHERS = [name for name in language.LANGUAGES if name != "en"]


def catalogue(name):
    with (SOURCE / "words" / f"{name}.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def in_the_source():
    kinds = [("**.py", "python"), ("**.js", "javascript")]
    found = extract_from_dir(
        SOURCE, kinds, keywords=DEFAULT_KEYWORDS | {"Sentence": None, "Label": None}
    )
    return [(path, text) for path, _line, text, *_ in found]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"{\w+}", text))


@pytest.mark.parametrize("name", OTHERS)
def test_no_translation_is_missing_or_left_over(name):
    translated = {message.id for message in catalogue(name) if all(forms(message.string))}
    assert translated == {text for _path, text in in_the_source()}


@pytest.mark.parametrize("name", OTHERS)
def test_translations_keep_their_placeholders_and_agree_with_each_other(name):
    seen = {}
    for message in catalogue(name):
        for english, other in zip(forms(message.id), forms(message.string), strict=True):
            assert placeholders(english) == placeholders(other), english
        assert seen.setdefault(message.id, message.string) == message.string


def test_every_sentence_is_with_the_words_or_its_component_or_setting():
    elsewhere = {
        Path(path).parts[0]
        for path, _text in in_the_source()
        if path.endswith(".py")
        and not path.endswith("words.py")
        and "Label(" not in (SOURCE / path).read_text("utf-8")
    }
    assert elsewhere == {"words"}


def test_adding_a_language_takes_one_file(tmp_path):
    shutil.copytree(SOURCE, tmp_path / "shutbox")
    french = (SOURCE / "words" / "fr.po").read_text(encoding="utf-8")
    other = french.replace('"Français"', '"Esperanto"').replace('"Classique"', '"Klasika"')
    (tmp_path / "shutbox" / "words" / "eo.po").write_text(other, encoding="utf-8")
    play = (
        "from support.virtual_box import VirtualBox; box = VirtualBox(); box.pick('language');"
        "print(box.state['menu']['items'][0]['label']); box.pick('eo'); print(box.state['title'])"
    )
    paths = os.pathsep.join([str(tmp_path), str(Path(__file__).parent)])
    said = subprocess.check_output(
        [sys.executable, "-c", play], env=os.environ | {"PYTHONPATH": paths}
    )
    assert said.split() == [b"Esperanto", b"Klasika"]


def test_every_preset_has_a_title():
    assert [name for name in PRESETS if preset_title(name) == name] == []


def test_a_pot_in_french():
    language.speak("fr")
    box = VirtualBox("pub")
    box.play([((6, 5), (9, 5))])
    assert box.message == "Relevez le clapet 5."
    box.lift()
    box.choose("give_up")
    box.play(SHUTTING_TURN)
    lines = [line.replace("\u00a0", " ") for entry in box.news for line in lines_for(entry)]
    assert lines[2:4] == ["Joueur 1 abandonne.", "Joueur 2 remporte la cagnotte : 1 jeton !"]
    assert lines[-3:-1] == [
        "Joueur 2 ferme la boîte !",
        "Joueur 2 remporte la cagnotte : 2 jetons !",
    ]
    assert lines[-1] == "Fermer la boîte double la cagnotte."


@pytest.mark.parametrize(
    ("locale", "spoken"), [("fr_CA.UTF-8", "fr"), ("de_DE", "en"), ("C", "en")]
)
def test_the_default_language_follows_the_locale(monkeypatch, locale, spoken):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    assert language.of_this_machine() == spoken

"""Files as people really save them read the same as clean ones."""

import subprocess
import sys

import pytest

from shutbox.components import load
from shutbox.errors import WrongSettings
from shutbox.keys.addresses import Address

CLEAN = """\
# Réglages du café
language = "fr"
[game]
rules = "best-of-3"
players = 3
menu = ["pub"]
shut_wins = true
[board]
profile = "pi-9"
invert = [4]
debounce_ms = 15
"""


def loaded(tmp_path, data):
    (tmp_path / "box.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load(tmp_path / "box.toml")


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *(CLEAN.encode(name) for name in ("utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace("fr", "\uff46\uff52"),
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace(" = ", "\u00a0=\t"),
        CLEAN.replace('"best-of-3"', '" Best of 3 "'),
        CLEAN.replace('"fr"', "\u201cfr_CA\u201d"),
        CLEAN.replace("players = 3", 'players = " 3"'),
        CLEAN.replace("15", "15.0"),
        CLEAN.replace("true", '"yes"'),
        CLEAN.replace('["pub"]', '"pub"').replace("[4]", "4"),
        CLEAN.replace("debounce_ms", "debounce-ms"),
    ],
)
def test_the_same_settings(tmp_path, saved):
    assert loaded(tmp_path, saved) == loaded(tmp_path, CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Café", "€5 Bar", "Bœuf à Noël", "bÉ%1§cÉ", "coding: cp1252 é"])
def test_a_short_file_keeps_its_accents(tmp_path, name, encoding):
    assert loaded(tmp_path, f'name = "{name}"'.encode(encoding)).venue.name == name


def test_a_line_that_an_older_editor_adds_spoils_no_other(tmp_path):
    saved = 'name = "Café"\n'.encode() + "# à régler\n".encode("cp1252")
    assert loaded(tmp_path, saved).venue.name == "Café"


def test_with_no_file_nothing_is_loaded_to_read_one(tmp_path):
    code = "import sys, shutbox.cli.play as p; p.settings_file(None, {}, None); print(*sys.modules)"
    code = f"from shutbox import places as s; s.config = lambda: s.Path('absent'); {code}"
    assert b"charset" not in subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ('"off"', None),
        ("false", None),
        ("8000", Address("127.0.0.1", 8000)),
        ('":8000"', Address("127.0.0.1", 8000)),
        ('"http://0.0.0.0:80/"', Address("0.0.0.0", 80)),
        ('"[::1]:8099"', Address("::1", 8099)),
    ],
)
def test_addresses(tmp_path, typed, address):
    assert loaded(tmp_path, f"http = {typed}").http == address


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[game]\nrules = "clasic"', r"\[game\] rules: .* did you mean \"classic\""),
        ("[game]\nflaps = 13", "flaps: 13 will not do; .* 1 to 12"),
        ("[game]\nflaps = [4, 4]", "flap 4 twice"),
        ("[game]\nplayers = true", "players: True will not do"),
        ("[game]\nplayers = 2.5", "players: 2.5"),
        ('[game]\nlimit = "1.000"', "limit: '1.000'"),
        ("[game]\nplayers = 2\nPlayers = 3", "players: is given twice"),
        ("[game]\nflaps = [8]\ndice = 1", "no throw can lower"),
        ('[game]\nrules = "twelve"', "needs 12 flaps, but the box has 9"),
        ("players = 2", r"players: belongs under \[game\]"),
        ('[board]\nlanguage = "fr"', "belongs at the top"),
        ("[borad]", 'did you mean "board"'),
        ("game = 3", "this is a table"),
        ("[board]\ndebounce = 20", 'did you mean "debounce_ms"'),
        ("[board]\nswitches = [4, 5, 6, 7, 8, 9, 10, 11, 11]", "GPIO11 is used twice"),
        ("[board]\nbuzzer = 12", "switches: is missing"),
        ('[board]\nprofile = "pi-9"\nroll = 1', "GPIO1 .* reserved"),
        ('[board]\nprofile = "pi-9"\nroll = 3', "GPIO3 .* screen"),
        ('[board]\nprofile = "pi-9"\nroll = 28', "not on the Pi's header"),
        ('[board]\nprofile = "pi-9"\nleds = [16]', "leds: has 1 pins"),
        ('[board]\nprofile = "pi-12"\nleds = { data = 19 }', "needs data, clock and latch"),
        ("[board]\nbroken = 10", "names flap 10, but the box has 9"),
        ('[game]\nrules = "evens"\n[board]\nbroken = [2, 4, 6, 8]', "leaves no move"),
        ('http = "localhost"', "HOST:PORT"),
        ("[game]\nrules = pub", r"line 2.*\n.*rules = pub"),
        ("```toml\n[game]\nrules = pub\n```", r"line 3.*\n.*rules = pub"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 70_000, "over 64 KiB"),
    ],
    ids=lambda text: text[:40],
)
def test_what_is_wrong_is_named(tmp_path, text, said):
    with pytest.raises(WrongSettings, match=said):
        loaded(tmp_path, text)


def test_every_problem_is_listed_at_once_and_stays_text(tmp_path):
    text = '"\\u001b[2J" = 1\n[game]\ndice = 4\nscore = "summ"\n[board]\ntumble_ms = -1'
    with pytest.raises(WrongSettings) as refusal:
        loaded(tmp_path, text)
    assert len(str(refusal.value).splitlines()) == 6
    assert "\x1b" not in str(refusal.value)

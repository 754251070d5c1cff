"""What the card image does as root, and what the box then shows. tests/pi starts the real thing."""

import hashlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from screen.reading import all_words
from support.systems import only_on_linux
from support.virtual_box import VirtualBox

from shutbox.box.pages import page_state
from shutbox.components import load
from shutbox.components.card import CardSettings, first_day
from shutbox.components.card.news import post_the_news
from shutbox.components.wifi.radio import Hotspot
from shutbox.referee.commands import Invite, PostQrCard
from shutbox.referee.view import Invitation
from shutbox.service import card as preparing
from shutbox.storage import password

pytestmark = only_on_linux("is for the card image")

AS_SHIPPED = Path(__file__).parents[2] / "tools/image/boot/shutbox-settings.txt"


@pytest.fixture
def card(tmp_path, mocker):
    card = SimpleNamespace(**{name: tmp_path / name for name in ("boot", "data", "notes", "games")})
    for folder in vars(card).values():
        folder.mkdir()
    card.settings, card.makers = tmp_path / "settings.toml", card.boot / preparing.MAKERS
    (factory := tmp_path / "factory").write_text('[board]\nprofile = "pi-9"\ndisplay = "ssd1309"\n')
    card.makers.write_bytes(AS_SHIPPED.read_bytes())
    mocker.patch.multiple(
        preparing, BOOT=card.boot, DATA=card.data, NOTES=card.notes, FACTORY=factory
    )
    mocker.patch.multiple("shutbox.places", SERVICE_CONFIG=card.settings, SERVICE_DATA=card.games)
    mocker.patch("shutbox.places.BOOT_PARTITION", [card.boot])
    mocker.patch("shutbox.storage.password._hashed", lambda typed, salt: typed)  # scrypt is slow
    for root_only in "shutil.chown", "os.sync", "shutbox.service.control.run":
        mocker.patch(root_only)
    return card


def facts(card):
    return dict(line.split("=") for line in (card.data / "facts").read_text().splitlines())


def test_the_first_start_makes_a_password_once_and_notes_what_the_next_needs(card):
    preparing.prepare()
    made_up = (card.notes / "password").read_text()
    (card.notes / "password").unlink()
    preparing.prepare()
    assert (card.boot / "first-password.txt").read_text().split()[-1] == made_up
    assert (password.kept(card.games), [*card.notes.iterdir()]) == (made_up, [])
    digest = hashlib.sha256(card.settings.read_bytes() + card.makers.read_bytes()).hexdigest()
    assert facts(card) == {"DIGEST": digest, "LAMP": "25", "PORT": "8099"}


def test_a_password_of_the_makers_own_is_shown_nowhere(card):
    (card.boot / "shutbox-password.txt").write_text("my own words\r\n")
    preparing.prepare()
    assert (password.kept(card.games), [*card.notes.iterdir()]) == ("my own words", [])
    assert [*card.boot.iterdir()] == [card.makers]


def test_only_what_the_maker_changes_takes_effect_and_a_line_taken_out_is_undone(card):
    shipped = card.makers.read_text()
    typed = shipped.replace('# profile = "pi-9"', "Profile = “pico-12”").replace(
        "# country", "country"
    )
    card.makers.write_text(typed, "utf-16")
    preparing.prepare()
    assert (load(card.settings).wiring.size, facts(card)["COUNTRY"]) == (12, "GB")
    assert "LAMP" not in facts(card)
    card.settings.write_text(card.settings.read_text().replace('"GB"', '"FR"'))  # the owner
    card.makers.write_text(shipped.replace("# country", "country"))
    preparing.prepare()
    settings = load(card.settings)
    assert (settings.wiring.profile, settings.of(CardSettings).country) == ("pi-9", "FR")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [('country = "France"', "no country's code"), ("[board]\nprofile = pi-12", "not valid TOML")],
)
def test_a_file_that_will_not_do_changes_nothing_and_says_why_until_it_is_mended(
    card, typed, cause
):
    card.makers.write_text(typed)
    preparing.prepare()
    assert cause in (card.boot / "shutbox-refused.txt").read_text()
    assert (load(card.settings).wiring.size, "DIGEST" in facts(card)) == (9, False)
    assert (card.notes / "refused").exists()
    card.makers.write_text('country = "uk"')
    preparing.prepare()
    assert (facts(card)["COUNTRY"], (card.boot / "shutbox-refused.txt").exists()) == ("GB", False)


@pytest.mark.parametrize("end", [lambda box: box.wait(600), VirtualBox.score_43])
def test_the_first_password_is_on_the_screen_alone_and_only_until_people_play(card, box, end):
    (card.notes / "password").write_text("mmmm-wwww-mmmm")
    post_the_news(box.box, card.notes)
    box.submit(Invite(Invitation("10.42.0.1:8099", "123456", "http://10.42.0.1:8099/table")))
    box.submit(PostQrCard("wifi", Hotspot("shutbox-1234", "guests-key").card))
    television = first_day.page(box.view)
    assert "mmmm-wwww-mmmm" in all_words(box.view)
    assert "mmmm" not in f"{television} {page_state(box.view)} {box.said}"
    assert all(each in television for each in ("guests-key", "http://10.42.0.1:8099/owner"))
    end(box)
    box.lift()
    assert "mmmm" not in all_words(box.view)


def test_a_damaged_card_shows_the_guests_no_password_and_says_what_is_wrong(card, box):
    (card.notes / "damaged").touch()
    preparing.prepare()
    post_the_news(box.box, card.notes)
    assert (box.notices, box.qr_cards) == (("Card damaged: games are lost at power-off",), ())

"""How the file, the presets, the profiles and the flags combine."""

import pytest

from shutbox.components import load
from shutbox.game import PRESETS, Rules
from shutbox.settings.board import doubts, faults
from shutbox.settings.effective import as_toml, effective
from shutbox.wiring import PROFILES

OWN_PINS = {"switches": [2, 3, *range(4, 11)], "leds": [*range(16, 25)], "roll": 27}


@pytest.fixture
def settings(tmp_path):
    def read(flags={}, fit_box=False, **file):  # noqa: B006
        (tmp_path / "box.toml").write_text(as_toml(file))
        return load(tmp_path / "box.toml", flags, fit_box)

    return read


def test_the_files_rule_keys_belong_to_the_files_rules(settings):
    venue = settings({"rules": "pub"}, game={"rules": "pairs", "dice": 3, "stake": 5}).venue
    assert venue.table.rules == Rules(match="pot", fewer_dice=["seven"], stake=5)
    assert venue.games["pairs"] == Rules(move="pair", dice=3, stake=5)
    assert venue.menu == ("pub", "three-rounds", "best-of-3", "elimination")


def test_a_pub_game_without_a_pot_is_not_won_by_shutting(settings):
    assert not settings(game={"rules": "pub", "match": "round"}).venue.table.rules.shut_wins


def test_a_real_box_is_pi_9_and_the_simulator_takes_the_smallest_that_fits(settings):
    assert settings().wiring == PROFILES["pi-9"]
    assert settings({"rules": "ten"}, fit_box=True).wiring == PROFILES["pi-10"]


def test_pins_without_a_profile_are_all_that_the_box_has(settings):
    wiring = settings(board=OWN_PINS).wiring
    assert (wiring.roll_led, wiring.buzzer, wiring.display) == (None, None, "none")


def test_the_profile_flag_drops_the_files_pins_only(settings):
    wiring = settings({"profile": "pi-12"}, board={**OWN_PINS, "invert": [3]}).wiring
    assert (wiring.switches, wiring.invert) == (PROFILES["pi-12"].switches, {3})


def test_a_broken_flap_is_left_out_of_every_game(settings):
    venue = settings(board={"broken": [2, 4, 6, 8]}).venue
    assert venue.table.rules.flaps == venue.games["pub"].flaps == {1, 3, 5, 7, 9}
    assert "evens" not in venue.games


def test_the_port_flag_means_a_pico_and_a_port_in_the_file_alone_gets_a_warning(settings):
    assert settings({"port": "COM3"}, board={"profile": "pi-12"}).wiring.profile == "pico-12"
    assert "not used by a gpio board" in settings(board={"port": "COM3"}).warnings[0]


def test_a_menu_entry_that_does_not_fit_gets_a_warning(settings):
    (warning,) = settings(game={"menu": ["twelve", "pub"]}).warnings
    assert "twelve does not fit" in warning


def test_the_serial_consoles_pins_only_get_a_warning(settings):
    (warning,) = settings(board={"profile": "pi-9", "roll": 14}).warnings
    assert "GPIO14" in warning


@pytest.mark.parametrize("profile", PROFILES)
def test_built_in_profiles_are_beyond_doubt(profile):
    assert [*faults(PROFILES[profile]), *doubts(PROFILES[profile])] == []


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("board", [{"profile": "pi-12"}, {"profile": "pi-12", "buzzer": "none"}])
def test_effective_settings_read_back_as_themselves(settings, rules, board):
    shown = effective(settings(game={"rules": rules}, board=board))
    assert effective(settings(**shown)) == shown
    assert settings(**shown).venue.table.rules == PRESETS[rules]

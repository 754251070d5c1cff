"""From the released commit, in mid-match, on a guest that is set up like Raspberry Pi OS."""

from types import SimpleNamespace

import pytest
from tools.vm.box import SETTINGS, Box, moves, released, standing, until
from tools.vm.guest import Guest

pytestmark = pytest.mark.xdist_group("upgrade")  # they share one guest, and run in order

OWN_SETTINGS = '# Ours\n[game]\nrules = "three-rounds"\nplayers = 2\n[board]\n'
# The worst failure: it leaves the games in a format that the old box cannot use, then dies.
SABOTAGE = """
import sqlite3, sys
if "play" in sys.argv:
    games = sqlite3.connect(sys.argv[sys.argv.index("--data") + 1] + "/games.sqlite")
    games.execute("PRAGMA user_version = 999")
    sys.exit("This version is broken.")
"""


@pytest.fixture(scope="module")
def old():
    with Guest(released()) as guest:
        box = Box(guest)
        box.started()  # a restart in mid-boot can fail
        box.restart(OWN_SETTINGS)
        box.play_a_turn()
        before = standing(box.play_to_a_throw())
        yield SimpleNamespace(box=box, standing=before, turns=box.exported())


@pytest.fixture(scope="module")
def upgraded(old):
    old.box.guest.copy_project("/home/owner/new")
    status, said = old.box.install("new")
    assert status == 0, said
    return old.box


def assert_nothing_is_lost(old):
    state = old.box.started()
    assert (standing(state), state["notices"]) == (old.standing, [])
    assert old.box.guest.read(SETTINGS) == [OWN_SETTINGS.encode()]
    assert [{key: turn[key] for key in old.turns[0]} for turn in old.box.exported()] == old.turns


def program(guest):
    return guest.run("ls /opt/shutbox/versions; readlink -f /usr/local/bin/shutbox").split()


def test_a_failed_upgrade_leaves_the_old_box_with_its_games(old):
    box, guest = old.box, old.box.guest
    unit = guest.run("systemctl cat shutbox")
    guest.copy_project("/home/owner/broken")
    main = "/home/owner/broken/host/shutbox/__main__.py"
    guest.write(main, SABOTAGE.encode() + guest.read(main)[0])
    # Compiling takes most of pip's time, and this version is thrown away.
    status, said = box.as_owner("cd broken && sudo PIP_COMPILE=0 sh install.sh")
    assert (status, "This version is broken." in said) == (1, True), said
    assert_nothing_is_lost(old)
    assert guest.run("systemctl cat shutbox") == unit
    assert program(guest) == ["/opt/shutbox/bin/shutbox"]


def test_an_upgrade_keeps_the_settings_the_games_and_the_waiting_throw(old, upgraded):
    assert_nothing_is_lost(old)
    version, command = program(upgraded.guest)
    assert command == f"/opt/shutbox/versions/{version}/bin/shutbox"
    assert version in upgraded.guest.run(f"cat /proc/{upgraded.service('MainPID')}/cmdline")
    assert version in upgraded.guest.run(
        f"/opt/shutbox/versions/{version}/bin/python -c 'import shutbox; print(shutbox.__file__)'"
    )
    upgraded.play_a_turn()
    assert len(upgraded.exported()) == len(old.turns) + 1


def test_an_upgrade_opens_nothing(upgraded):
    upgraded.started()
    assert "0.0.0.0:8099" not in upgraded.guest.run("ss --listening --tcp --numeric")
    assert "shutbox" not in upgraded.guest.run("find /etc -path '/etc/polkit-1/*'")


def test_an_upgraded_box_plays_on_lgpio_if_told_to(upgraded):
    upgraded.restart(OWN_SETTINGS + 'driver = "lgpio"')
    assert "_lgpio" in upgraded.guest.run(f"cat /proc/{upgraded.service('MainPID')}/maps")
    until(upgraded.leds, set().union(*moves(upgraded.play_to_a_throw())).__eq__, seconds=30)
    turns = len(upgraded.exported())
    upgraded.play_a_turn()
    assert len(upgraded.exported()) == turns + 1

"""The checks that need no hands, and the service."""

import contextlib
import re
import signal
from dataclasses import replace
from importlib.metadata import requires
from types import SimpleNamespace

import pytest
from support.systems import IS_WINDOWS, IS_WINE, OWNERS, not_on_windows
from support.virtual_pico import list_ports

from shutbox import places
from shutbox.doctor import machine
from shutbox.errors import Failure
from shutbox.screen.lobby import qr_code
from shutbox.screen.sprite import NOTHING
from shutbox.selftest.walk import Step
from shutbox.service.control import STOPS
from shutbox.wiring import PROFILES

CRASH = 0xC0000005 - 2**32 if IS_WINDOWS else 9  # Windows takes it for the exit status


@not_on_windows("has no table of mounts")
@pytest.mark.parametrize(
    ("mount", "words"),
    [
        ("tmpfs {data} tmpfs rw 0 0", "is in memory"),
        ("overlayroot / overlay rw,lowerdir=/ro 0 0", "is on an overlay"),
        ("/dev/sda1 {data} ext4 ro,relatime 0 0", "read-only disk"),
        ("/dev/sda1 {data} ext4 rw,errors=remount-ro 0 0", "outlive a reboot"),
        ("tmpfs {data}2 tmpfs rw 0 0", "outlive a reboot"),
        ("o / overlay rw 0 0\n/dev/sda1 {data} ext4 rw 0 0", "outlive a reboot"),
    ],
)
def test_whether_games_would_outlive_a_reboot(clinic, mount, words):
    clinic.data = clinic.data / "my games"
    line = mount.format(data=str(clinic.data).replace(" ", r"\040"))
    clinic.mounts.write_text(f"{clinic.mounts.read_text()}{line}\n")
    status, out, _ = clinic.doctor("--only", "machine")
    assert (status, words in out, clinic.data.exists()) == ("outlive" not in words, True, False)


def test_a_nearly_full_disk(clinic, mocker):
    mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=3_000_000))
    assert "only 3 MB free" in clinic.doctor("--only", "machine").out


def test_only_the_service_need_write_in_its_own_folder(clinic, mocker):
    mocker.patch("os.access", return_value=False)
    with pytest.raises(Failure, match="cannot be written"):
        machine.storage(clinic.data)
    mocker.patch.object(places, "SERVICE_DATA", clinic.data)
    assert "outlive" in machine.storage(clinic.data)


@OWNERS
@pytest.mark.parametrize(("members", "words"), [([], "adduser .USER gpio"), (["pi"], "log out")])
def test_a_missing_group_is_named(clinic, mocker, members, words):
    machine.DEVICES.mkdir()
    (machine.DEVICES / "gpiochip0").touch()
    mocker.patch("os.access", return_value=False)
    mocker.patch("getpass.getuser", return_value="pi")
    group = SimpleNamespace(gr_name="gpio", gr_gid=997, gr_mem=members)
    mocker.patch("grp.getgrgid", return_value=group)
    with pytest.raises(Failure, match=words):
        machine.groups(PROFILES["pi-9"])


def test_no_pi_and_no_pico(clinic, mocker, monkeypatch):
    mocker.patch("shutbox.boards.pins.DEVICES", clinic.data)
    mocker.patch("gpiozero.Device.pin_factory", None)
    list_ports(monkeypatch, list)
    for flags, words in (
        ([], "not a Raspberry Pi"),
        (["--board", "serial"], "No Pico"),
        (["--board", "serial", "--port", f"/dev/no-{clinic.data.name}"], "There is no"),
    ):
        status, out, _ = clinic.bare_doctor(*flags)
        assert (status, words in out) == (1, True)


@pytest.mark.parametrize("profile", ["pi-9", "pico-9"])
def test_a_screen_that_does_not_answer(clinic, profile):
    clinic.build(profile)
    connect = clinic.rig.connect

    def without_screen(wiring):
        hardware = connect(wiring)
        clinic.rig.panel.connected = False
        return hardware

    clinic.rig.connect = without_screen
    status, out, _ = clinic.doctor("--only", "screen")
    assert (status, "No screen answers" in out, "y or n" in out) == (1, True, False)


def test_wrong_settings_and_a_part_that_they_lack(clinic):
    clinic.set({"display": "none"})
    status, out, _ = clinic.doctor("--only", "screen")
    assert (status, "The settings list no screen" in out) == (1, True)
    clinic.set({"invert": [11]})
    assert clinic.doctor().status == 2


def test_with_no_terminal_nothing_is_asked_and_the_service_plays_on(clinic):
    clinic.has_person.return_value = False
    for clinic.service_runs.return_value in False, True:
        status, out, _ = clinic.doctor()
        assert (status, "needs a person" in out, "No switch is worn" in out) == (0, True, True)
    assert (clinic.walks.called, clinic.paused.called) == (False, False)


def test_the_service_is_paused_only_with_leave(clinic, mocker):
    clinic.service_runs.return_value = True
    mocker.patch("click.confirm", return_value=False)
    assert "so that was not checked" in clinic.doctor().out
    assert not clinic.paused.called


@pytest.mark.parametrize("stop", [signal.SIGINT, *STOPS])
def test_stopping_darkens_the_leds_and_then_resumes_the_service(clinic, mocker, request, stop):
    was = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, was))
    resumed = []

    @contextlib.contextmanager
    def paused():
        try:
            yield
        finally:
            resumed.append(clinic.rig.bench.looks.lamps)

    def mischief(prompt):
        if prompt.step is Step.RAISE and prompt.number == 3:
            assert clinic.rig.bench.looks.lamps
            signal.raise_signal(stop)

    clinic.build(inverted=[1])
    clinic.builder.mischief = mischief
    clinic.service_runs.return_value, clinic.paused.side_effect = True, paused
    mocker.patch("click.confirm", return_value=True)
    status, out, _ = clinic.doctor()
    assert (status, resumed, clinic.mend(out)) == (0, [set()], {"invert": [1]})


@pytest.mark.parametrize(("mounted", "set_to"), [(180, 0), (0, 180)])
def test_a_screen_that_is_upside_down_is_offered_rotate(clinic, mounted, set_to):
    clinic.build(board={"rotate": set_to})
    clinic.rig.built = replace(clinic.rig.built, rotate=mounted)
    status, out, _ = clinic.doctor("--only", "screen")
    assert (status, clinic.mend(out)) == (1, {"rotate": mounted})
    assert clinic.doctor("--only", "screen").status == 0


def test_libraries_that_do_not_load_are_named_however_they_fail(
    clinic, mocker, monkeypatch, tmp_path
):
    (tmp_path / "numpy.py").write_text("raise ImportError('libopenblas.so.0: no such file')")
    (tmp_path / "segno.py").write_text(f"import os; os.kill(os.getpid(), {CRASH})")
    (tmp_path / "anyascii.py").write_text("half a file (")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    if IS_WINE:  # where pyserial's list of ports, which it imports, does not load
        others = [row for row in machine.LIBRARIES if row[1] != "mpremote"]
        mocker.patch.object(machine, "LIBRARIES", others)
    mocker.stop(clinic.libraries)
    status, out, _ = clinic.doctor("--only", "machine")
    assert (status, "ImportError: libopenblas.so.0" in out, "it crashes" in out) == (1, True, True)
    assert "--force-reinstall numpy segno anyascii\n" in out


def test_windows_is_not_asked_for_the_library_of_a_pis_screen(mocker):
    mocker.patch.object(machine, "sys", platform="win32")
    mocker.patch.object(machine, "_why_unloadable", {"smbus2": "No module named 'fcntl'"}.get)
    assert machine.libraries() == "Every library loads."


def test_a_library_that_the_doctor_itself_needs_is_named_too(clinic, mocker):
    clinic.libraries.side_effect = Failure("babel does not load")
    mocker.patch("shutbox.cli.doctor.Report", side_effect=ImportError("half installed"))
    status, _, err = clinic.doctor("--only", "machine")
    assert (status, err) == (1, "babel does not load\n")


def test_every_dependency_is_checked_or_is_loaded_before_any_check():
    needed = [line for line in requires("shutbox") if "extra ==" not in line]
    names = {re.match(r"[\w.-]+", line)[0] for line in needed}
    checked = {package for _module, package, _use in machine.LIBRARIES}
    assert names - checked == {"click", "platformdirs", "gpiod"}  # the last by `pin_library`


def test_a_broken_qr_library_leaves_the_screen_without_a_qr_code(mocker):
    assert qr_code.__wrapped__("http://box/", 64, 64) != NOTHING
    mocker.patch.dict("sys.modules", {"segno": None})
    assert qr_code.__wrapped__("http://box/", 64, 64) == NOTHING

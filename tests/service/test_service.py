"""The service's files and steps. No test runs systemctl: `dev.py vm` does that."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support.sample import SAMPLE
from support.systems import only_on_linux

from shutbox import places
from shutbox.boards import spi
from shutbox.components import load
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.components.wifi import WifiSettings, pi_os
from shutbox.doctor import machine as doctor
from shutbox.errors import Failure
from shutbox.service import control, setup, trial
from shutbox.service.watchdog import Watchdog
from shutbox.settings import last_good, secrets
from shutbox.storage import password
from shutbox.wiring.lamps import strip

OLD_GAMES = next(Path(__file__).parents[1].rglob("games-1.sqlite"))

pytestmark = only_on_linux("has systemd")


class Machine:
    """Has systemd. A unit that starts calls `on_start`, and fails if that returns False."""

    def __init__(self):
        self.ran, self.states = [], {}
        self.on_start = lambda unit: True
        self._really_run = subprocess.run

    def run(self, command, check=False, text=False, **options):
        if command[0] in ("cp", sys.executable):
            return self._really_run(command, check=check, text=text, **options)
        self.ran.append(" ".join(command))
        status, said = 0, ""
        match command:
            case "systemctl", "is-active", unit:
                said = self.states.get(unit, "inactive")
            case "systemctl", "start" | "restart", *_, unit:
                status = int(self.on_start(unit) is False)
                self.states[unit] = "failed" if status else "active"
            case "systemctl", "stop" | "disable", *_, unit:
                self.states.pop(unit, None)
            case "journalctl", *_:
                said = "Its last words."
        return subprocess.CompletedProcess(command, status, said if text else said.encode(), "")


@pytest.fixture
def machine(mocker, tmp_path):
    """Its /etc, /run and /var/lib are the test's own."""
    mocker.patch.object(places, "SERVICE_CONFIG", tmp_path / "etc" / "settings.toml")
    mocker.patch.object(places, "SERVICE_DATA", tmp_path / "lib" / "shutbox")
    mocker.patch.object(setup, "UDEV", tmp_path / "etc")
    mocker.patch.object(setup, "WIFI_RULE", tmp_path / "polkit" / setup.WIFI_RULE.name)
    mocker.patch.object(setup, "PROBE_NAMES", tmp_path / "dnsmasq" / setup.PROBE_NAMES.name)
    mocker.patch.object(pi_os, "ROOT", tmp_path / "root")
    (tmp_path / "run").mkdir()
    for name in "UNIT", "SETTINGS":
        mocker.patch.object(trial, name, tmp_path / "run" / getattr(trial, name).name)
    mocker.patch.object(trial, "SECONDS", 0)
    for check, answer in ("can_be_installed", True), ("is_root", True), ("closed_folder", None):
        mocker.patch.object(setup, check, return_value=answer)
    fake = Machine()
    mocker.patch("subprocess.run", fake.run)
    return fake


@pytest.fixture
def commands(machine):
    return machine.ran


@pytest.fixture
def systemd():
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as own,
    ):
        own.bind(f"{short}/notify")
        own.settimeout(20)
        yield own


def test_systemd_finds_no_fault_in_the_unit(tmp_path, needs):
    (tmp_path / control.UNIT).write_text(setup.unit())
    verify = [needs("systemd-analyze", "sudo apt install systemd"), "verify", "--man=no"]
    done = subprocess.run([*verify, tmp_path / control.UNIT], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_serial_ports_are_allowed_by_number_as_their_drivers_may_load_later():
    majors = {"ttyS": "4", "ttyACM": "166", "ttyUSB": "188", "ttyAMA": "204", "i2c": "89"}
    majors["spidev"] = "153"
    allowed = re.findall(r"^DeviceAllow=char-(\S+) rw$", setup.unit(), re.MULTILINE)
    assert set(allowed) == {"gpiochip", *majors.values()}


def test_plain_debian_is_given_the_groups_and_rules_that_a_pi_has(shutbox, commands, mocker):
    mocker.patch("grp.getgrnam", side_effect=KeyError)
    assert shutbox("service", "install").status == 0
    assert {"groupadd --system gpio", "groupadd --system i2c"} <= set(commands)
    assert "SupplementaryGroups=gpio i2c spi dialout" in places.SERVICE_UNIT.read_text()
    rules = "".join(path.read_text() for path in setup.UDEV.glob("*.rules"))
    assert set(re.findall(r'GROUP="(\w+)"', rules)) == {"gpio", "i2c", "spi", "dialout"}


def test_whoever_installs_may_then_run_the_doctor(shutbox, commands, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "nobody")
    shutbox("service", "install")
    assert "usermod --append --groups gpio,i2c,spi,dialout nobody" in commands


def test_a_box_that_does_not_start_is_not_called_installed_and_well(shutbox, machine):
    machine.on_start = lambda unit: False
    done = shutbox("service", "install")
    assert (done.status, "starts at boot" in done.out, "last words" in done.err) == (1, False, True)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def dies(games):
    (games / "games.sqlite").write_text("A format that the old box cannot open.")
    return False


def sets_the_games_aside(games):
    (games / "games.sqlite").rename(games / "games.damaged-1.sqlite")


def plays_on_without_the_games(games):
    (games / "games.sqlite").write_text("Half migrated. " * 100)


def loses_its_terminal(games):
    signal.raise_signal(signal.SIGHUP)


@pytest.mark.parametrize(
    "new_box", [dies, sets_the_games_aside, plays_on_without_the_games, loses_its_terminal]
)
def test_a_failed_trial_leaves_the_old_box_running_and_every_file_as_it_was(
    shutbox, machine, tmp_path, new_box
):
    shutbox("service", "install")
    shutil.copy(OLD_GAMES, places.SERVICE_DATA / "games.sqlite")
    (tmp_path / "mine.toml").write_text("[game]\nplayers = 2")
    before = files_in(tmp_path)

    def on_start(unit):
        if unit != control.UNIT:
            return new_box(Path(re.search("--data (.+)", trial.UNIT.read_text())[1]))
        return True

    machine.on_start = on_start
    assert shutbox("service", "install", "--config", tmp_path / "mine.toml").status != 0
    assert (files_in(tmp_path), machine.states) == (before, {control.UNIT: "active"})

    machine.on_start = lambda unit: True
    assert shutbox("service", "install", "--config", tmp_path / "mine.toml").status == 0
    assert ("players = 2" in places.config().read_text(), control.is_running()) == (True, True)


def test_a_dry_run_shows_the_unit_and_the_rule_and_changes_nothing(shutbox, commands, tmp_path):
    done = shutbox("service", "install", "--dry-run")
    assert {"Restart=always", "StartLimitIntervalSec=0", "User=shutbox"} <= set(done.out.split())
    assert "ID_MM_DEVICE_IGNORE" in done.out
    assert (done.status, commands, (tmp_path / "etc").exists()) == (0, [], False)


def test_installing_and_uninstalling_keep_every_settings_file(shutbox, commands, tmp_path):
    assert shutbox("service", "install").status == 0
    assert (places.config(), places.data()) == (places.SERVICE_CONFIG, places.SERVICE_DATA)
    assert commands.index("systemctl daemon-reload") < commands.index(
        "systemctl enable shutbox.service"
    )

    (tmp_path / "mine.toml").write_text("[game]\nplayers = 2")
    shutbox("service", "install", "--config", tmp_path / "mine.toml")
    shutbox("service", "install")
    assert "players = 2" in shutbox("check").out

    shutbox("service", "uninstall")
    assert "systemctl disable --now shutbox.service" in commands
    left = sorted(path.name for path in (tmp_path / "etc").iterdir())
    assert left == ["settings.old-1.toml", "settings.toml"]


@pytest.mark.parametrize(
    ("check", "answer", "said"),
    [
        ("is_root", False, "sudo"),
        ("can_be_installed", False, "systemd"),
        ("closed_folder", "/home/me", "/opt"),
    ],
)
def test_what_stands_in_the_way_is_said_before_anything_changes(
    shutbox, commands, check, answer, said
):
    getattr(setup, check).return_value = answer
    done = shutbox("service", "install")
    assert (done.status, said in done.err, commands) == (1, True, [])


def test_a_first_install_opens_the_pages_and_prints_a_password(shutbox, commands):
    printed = re.search(r"password is (\S+)", shutbox("service", "install").out)[1]
    assert password.matches(password.kept(places.SERVICE_DATA), printed)
    settings = load(places.config())
    assert (str(settings.http), settings.of(WifiSettings).hotspot) == ("0.0.0.0:8099", True)
    assert "password is" not in shutbox("service", "install").out
    assert "NetworkManager" in setup.WIFI_RULE.read_text()
    assert "address=/captive.apple.com/203.0.113.1\n" in setup.PROBE_NAMES.read_text()


def test_an_upgrade_opens_nothing(shutbox, commands):
    shutbox("service", "install")
    places.config().write_text(SAMPLE)
    assert shutbox("service", "install").status == 0
    assert places.config().read_text() == SAMPLE
    assert not setup.WIFI_RULE.exists()
    assert not setup.PROBE_NAMES.exists()


ZERO_2 = {"proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0\0", "etc/rpi-issue": ""}
NETPLANS = "run/NetworkManager/system-connections/netplan-wlan0-home.nmconnection"
HOME = "[wifi]\nssid=home\n\n[wifi-security]\nkey-mgmt=wpa-psk\npsk=id=100% s3cret \n"
IMAGERS = f"[connection]\nid=netplan-wlan0-home\ntype=wifi\nuuid=1234\n\n{HOME}"


def lay_out(files):
    for name, text in files.items():
        (path := pi_os.ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def added_by_installing(shutbox, files, *options):
    lay_out(files)
    before = files_in(pi_os.ROOT)
    done = shutbox("service", "install", *options)
    assert (done.status, "s3cret" in done.out) == (0, False)
    after = files_in(pi_os.ROOT)
    assert before.items() <= after.items()
    return sorted(after.keys() - before.keys())


def test_a_zero_2_is_kept_off_wpa3(shutbox, commands):
    (options,) = added_by_installing(shutbox, ZERO_2)
    assert options.read_text().endswith("\noptions brcmfmac feature_disable=0x2282000\n")
    assert options.name > "rpi-brcmfmac.conf"  # the last one counts


@pytest.mark.parametrize(
    "files",
    [
        ZERO_2 | {"proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0"},
        {"proc/device-tree/model": "Raspberry Pi Zero 2 W"},  # on plain Debian
        ZERO_2 | {"proc/cmdline": "quiet brcmfmac.feature_disable=0x2000"},
        ZERO_2 | {"etc/NetworkManager/system-connections/home": "key-mgmt=sae\n"},
        {NETPLANS: IMAGERS.replace("type=wifi", "type=ethernet")},
        {NETPLANS: IMAGERS.replace("netplan-wlan0-home", "shutbox-owners-wifi")},  # for Forget
        {NETPLANS: ""},
    ],
)
def test_any_other_machines_wifi_is_left_as_it_is(machine, files):
    lay_out(files)
    assert setup.keeping_the_wifi() == []


def test_imagers_wifi_gets_one_private_spare_and_its_link_is_not_touched(shutbox, commands):
    assert added_by_installing(shutbox, {NETPLANS: IMAGERS}, "--dry-run") == []
    (spare,) = added_by_installing(shutbox, {})
    assert spare.parent == pi_os.ROOT / "etc/NetworkManager/system-connections"
    own = r"\[connection]\nid=shutbox-spare-\w+\nuuid=[-\w]{36}\nautoconnect-priority=-1\n"
    assert re.fullmatch(f"{own}type=wifi\n\n{re.escape(HOME)}", spare.read_text())
    assert (spare.stat().st_mode & 0o777, added_by_installing(shutbox, {})) == (0o600, [])
    assert not re.search("nmcli|netplan|NetworkManager|modprobe", " ".join(commands))


def test_an_image_answers_probes_and_takes_nothing_from_its_builder(shutbox, commands):
    assert added_by_installing(shutbox, ZERO_2 | {NETPLANS: IMAGERS}, "--for-image") == []
    assert setup.PROBE_NAMES.exists()


LOGIN = '[mqtt]\nbroker = "a"\nusername = "me"\n'


def test_an_install_leaves_the_password_only_in_its_own_file(shutbox, machine, tmp_path):
    (mine := tmp_path / "mine.toml").write_text(f'{LOGIN}password = "s3cret"')
    assert "s3cret" not in shutbox("service", "install", "--config", mine, "--dry-run").out
    shutbox("service", "install", "--config", mine)
    kept = secrets.file_of(places.config())
    assert load(places.config()).of(MqttSettings).password == "s3cret"
    assert f"chown --no-dereference shutbox: {kept}" in machine.ran

    places.config().write_text(f'{LOGIN}password = "s3cret too"')  # as an earlier version left it
    (places.data() / last_good.FILE).write_text("")
    on_trial = {}
    machine.on_start = lambda unit: on_trial.update(files_in(tmp_path) if "trial" in unit else {})
    assert shutbox("service", "install", "--config", mine).status == 0
    assert b"s3cret" not in on_trial[trial.SETTINGS]
    assert [path.parent for path in on_trial if path.name == last_good.FILE] == [places.data()]
    assert {path for path, text in files_in(tmp_path).items() if b"s3cret" in text} == {mine, kept}
    assert load(places.config()).of(MqttSettings).password == "s3cret"

    for broker, sent in ('"b"', ""), ('"a"', "s3cret"):
        mine.write_text(LOGIN.replace('"a"', broker))
        shutbox("service", "install", "--config", mine)
        assert load(places.config()).of(MqttSettings).password == sent


def test_wrong_settings_are_not_installed(shutbox, commands, tmp_path):
    (tmp_path / "mine.toml").write_text("[game]\nplayers = 20")
    assert (shutbox("service", "install", "--config", tmp_path / "mine.toml").status, commands) == (
        2,
        [],
    )


def test_a_paused_service_is_started_again_whatever_happens(commands):
    with pytest.raises(KeyboardInterrupt), control.paused():
        raise KeyboardInterrupt
    assert ["stop" in commands[0], "start" in commands[1]] == [True, True]


def test_the_watchdog_is_fed_three_times_in_its_patience(systemd, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    watchdog = Watchdog(iter(range(25)).__next__)
    for _ in range(25):
        watchdog.feed()
    assert [systemd.recv(99) for _ in range(3)] == [b"READY=1\nWATCHDOG=1", *[b"WATCHDOG=1"] * 2]
    systemd.setblocking(False)
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


def test_a_watchdog_that_is_meant_for_another_process_is_not_fed(systemd, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
    for pid in os.getppid(), os.getpid():
        monkeypatch.setenv("WATCHDOG_PID", str(pid))
        Watchdog().feed()
    assert systemd.recv(99) == b"READY=1\nWATCHDOG=1"
    systemd.setblocking(False)
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


def test_the_games_own_loop_feeds_it(systemd, program):
    env = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "30000"}
    program(["play"], board={"display": "none"}, env={"GPIOZERO_PIN_FACTORY": "mock", **env})
    assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1\nWATCHDOG=1", b"WATCHDOG=1"]


def test_a_strip_switches_spi_on_and_fixes_the_clock_until_the_box_has_none(
    machine, mocker, tmp_path
):
    def install(profile):
        (settings := tmp_path / "mine.toml").write_text(f'[board]\nprofile = "{profile}"')
        setup.take(setup.installing(settings))
        return config.read_text()

    mocker.patch.object(places, "BOOT_PARTITION", [tmp_path])
    mocker.patch.object(strip, "SPI_DEVICE", device := tmp_path / "spidev0.0")
    (config := tmp_path / "config.txt").write_text(own := "#core_freq_min=1\n[cm4]\notg_mode=1\n")
    for fault in "SPI, which is switched off", "core clock is not fixed":
        with pytest.raises(Failure, match=fault):
            doctor.spi()
        device.touch()
    assert install("pi-9-strip") == install("pi-12-strip")
    assert "core_freq_min=500\n[all]\ndtparam=spi=on\n" in config.read_text()
    assert doctor.spi().startswith("SPI is on")
    assert install("pico-9-strip") == own
    assert (
        spi.STEADY_CLOCK in (Path(__file__).parents[2] / "tools/image/boot/config.txt").read_text()
    )

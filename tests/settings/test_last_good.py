"""The service plays on its last good settings. At a terminal, wrong ones are refused."""

import pytest
from support.owner import log_in
from support.program import eventually

from shutbox.cli.play import settings_file
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.errors import WrongSettings
from shutbox.settings import secrets
from shutbox.settings.last_good import FILE, LastGood

GOOD = '[game]\nrules = "pub"\n[mqtt]\nbroker = "a"\nusername = "me"\npassword = "s3cret"\n'
TYPO = GOOD.replace("pub", "pubb")


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "box.toml").write_text(GOOD)
    return path


@pytest.fixture
def boot(box, path, tmp_path):
    def boot(unattended=True):
        last_good = LastGood(tmp_path / "data")
        file = settings_file(path, {}, None, last_good=last_good, unattended=unattended)
        file.connect(box.box.submit, box.box.say, box.clock, lambda: None)
        file.step()
        return file

    return boot


def unreadable(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_text(TYPO), lambda path: path.unlink(), unreadable]
)
def test_a_file_spoilt_while_the_box_was_off(box, boot, path, tmp_path, spoil):
    boot()
    spoil(path)
    with pytest.raises(WrongSettings):
        boot(unattended=False)
    file = boot()
    assert (file.current.venue.table.preset, file.current.of(MqttSettings).password) == (
        "pub",
        "s3cret",
    )
    assert (box.notices, "last good" in box.said[-1]) == (("The settings have a fault",), True)
    assert "s3cret" not in (tmp_path / "data" / FILE).read_text()
    file.go_back()
    assert (boot(unattended=False).current, box.notices) == (file.current, ())


def test_a_mended_file_is_taken_and_is_the_last_good_one(box, boot, path):
    boot()
    path.write_text(TYPO)
    box.box.workers.append(boot())
    path.write_text('[game]\nrules = "to-100"')
    box.wait(5)
    assert (box.table.preset, box.notices) == ("to-100", ())
    path.unlink()
    assert boot().current.venue.table.preset == "to-100"


def test_with_no_sound_copy_the_files_own_fault_is_told(boot, path, tmp_path):
    path.write_text(TYPO)
    with pytest.raises(WrongSettings, match="pubb"):
        boot()
    (tmp_path / "data").mkdir(exist_ok=True)
    (tmp_path / "data" / FILE).write_text("sound = 7")
    with pytest.raises(WrongSettings, match="pubb"):
        boot()


def test_a_newer_password_does_not_go_to_the_last_good_broker(boot, path):
    boot()
    secrets.keep(path, secrets.Secrets("new", ("mqtt://b:1883",)))
    path.write_text(TYPO)
    file = boot()
    assert file.current.of(MqttSettings).password == ""
    file.go_back()
    assert file.current.of(MqttSettings).password == ""


def test_going_back_on_a_full_disk_leaves_the_faulty_file_in_its_place(boot, path, mocker):
    boot()
    path.write_text(TYPO)
    file = boot()
    mocker.patch("os.fsync", side_effect=OSError("full"))
    with pytest.raises(OSError, match="full"):
        file.go_back()
    assert path.read_text() == TYPO


def test_an_unattended_box_plays_and_its_owner_can_go_back(program, shutbox):
    command, env = ["play", "--unattended"], {"GPIOZERO_PIN_FACTORY": "mock"}
    running = program(command, game={"rules": "pub"}, board={"display": "none"}, env=env)
    eventually((running.data / FILE).exists)
    running.stop()
    good = running.config.read_text()
    running.config.write_text(TYPO)
    for command in "check", "play":
        assert shutbox(command, "--config", running.config, "--data", running.data).status == 2

    running.start()
    assert running.state()["rules"] == "pub"
    eventually(lambda: "last good settings" in running.output)
    owner = log_in(running)
    assert b'"can_go_back": true' in running.request("/api/owner/rules", None, owner)[1]
    answers = [running.request("/api/owner/rules/last-good", {}, owner)[0] for _ in range(2)]
    assert (answers, running.config.read_text()) == ([200, 200], good)
    kept = running.config.with_name("box.old-1.toml").read_text()
    assert ("pubb" in kept, "s3cret" in kept) == (True, False)

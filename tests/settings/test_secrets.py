"""Passwords are kept apart from the settings, and go only where they were meant to."""

import os
import sys
from pathlib import Path

import pytest
from support.systems import OWNERS

from shutbox.components import load
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.components.webhooks.settings import WebhookSettings
from shutbox.errors import WrongSettings
from shutbox.settings import secrets
from shutbox.settings.editing import edited
from shutbox.settings.effective import effective
from shutbox.settings.file import SettingsFile
from shutbox.settings.secrets import EditedMeanwhile

HOOK = '[[webhooks]]\nevent = "thrown"\nurl = "{}"\n'


def login(broker="a", password=None):
    text = f'# Ann\'s\n[mqtt]\nbroker = "{broker}"\nusername = "me"\n'
    return (text if password is None else f'{text}password = "{password}"  # since May\n').encode()


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "etc" / "box.toml").parent.mkdir()
    path.write_bytes(login("a", "s3cret"))
    return path


@pytest.fixture
def started(box, path):
    def started(path=path):
        file = SettingsFile(path, load, load(path))
        file.connect(box.box.submit, box.box.say, box.clock, lambda: None)
        file.step()
        return file

    return started


def holding(path, secret="s3cret"):
    return sorted(each.name for each in path.parent.iterdir() if secret in each.read_text())


def restore(path, content):
    path.write_bytes(secrets.for_restore(content, path))
    return load(path).of(MqttSettings).password


def test_a_running_box_moves_the_password_and_keeps_the_comments(box, path, started):
    for name in "box.old-1.toml", ".shutbox-draft":
        path.with_name(name).write_bytes(path.read_bytes())
    file = started()
    assert holding(path) == ["box.toml.secrets"]
    assert holding(path, "# since May") == ["box.old-1.toml", "box.toml"]
    assert sys.platform == "win32" or secrets.file_of(path).stat().st_mode & 0o777 == 0o600
    assert (
        file.reload().of(MqttSettings).password == load(path).of(MqttSettings).password == "s3cret"
    )
    assert not any("have changed" in line for line in box.said)


@pytest.mark.parametrize("writes", range(3))
def test_a_power_cut_while_it_is_moved_does_not_lose_it(path, started, mocker, writes):
    def replace(draft, target, really=Path.replace, left=iter(range(writes))):  # noqa: B008
        if next(left, None) is None:
            raise KeyboardInterrupt
        return really(draft, target)

    cut = mocker.patch.object(Path, "replace", replace)
    with pytest.raises(KeyboardInterrupt):
        started()
    mocker.stop(cut)
    assert (started().current.of(MqttSettings).password, holding(path)) == (
        "s3cret",
        ["box.toml.secrets"],
    )


def test_settings_that_cannot_be_written_still_give_their_password(box, path, started, mocker):
    mocker.patch("tempfile.mkstemp", side_effect=PermissionError)
    assert (started().current.of(MqttSettings).password, holding(path)) == ("s3cret", ["box.toml"])
    assert any("A password stays" in line for line in box.said)


def test_check_changes_nothing(shutbox, path):
    assert "s3cret" not in shutbox("check", "--config", path).out
    assert [each.read_bytes() for each in path.parent.iterdir()] == [login("a", "s3cret")]


def test_an_edit_by_hand_means_what_it_would_with_the_password_in_the_file(path, started):
    started()
    for content, password in (
        (login("moved"), "s3cret"),
        (login("moved", "new"), "new"),
        (b"", ""),
        (login("stranger"), ""),
        (login("moved"), "new"),
        (login("moved", ""), ""),
        (login("moved"), ""),
    ):
        path.write_bytes(content)
        assert started().current.of(MqttSettings).password == password
    assert list(path.parent.iterdir()) == [path]


def test_two_files_in_one_folder_have_a_password_each(path, started):
    (other := path.with_suffix(".league")).write_bytes(login("a", "other"))
    started(), started(other)
    assert [load(each).of(MqttSettings).password for each in (path, other)] == ["s3cret", "other"]


def test_a_change_that_fails_leaves_the_password_as_it_was(path, started):
    file = started()
    with pytest.raises(EditedMeanwhile):
        file.replace(login("b", "new"), was=b"")
    with pytest.raises(WrongSettings):
        file.replace(edited(login("b", "new"), {"sound": 7}), was=file.content())
    assert load(path).of(MqttSettings).password == "s3cret"


@pytest.mark.parametrize("has_run", [True, False])
def test_a_restore_keeps_the_boxs_own_and_gives_it_to_no_other_broker(path, started, has_run):
    if has_run:
        started()
    assert restore(path, login("a", "old")) == restore(path, login("a", "")) == "s3cret"
    assert restore(path, login("b", "old")) == restore(path, login("mqtts://a")) == ""
    assert (started().current.of(MqttSettings).password, holding(path, '"old"')) == ("", [])
    assert restore(path, login("a")) == "s3cret"


def test_a_restore_undoes_a_slip_in_the_brokers_name(path, started):
    started()
    path.write_bytes(login("aa"))
    started()
    assert restore(path, login("a")) == "s3cret"


def test_a_box_with_none_takes_an_old_backups_for_that_broker_alone(path, started):
    path.write_bytes(login("a"))
    file = started()
    file.replace(secrets.for_restore(login("b", "s3cret"), path))
    assert (file.current.of(MqttSettings).password, holding(path)) == (
        "s3cret",
        ["box.toml.secrets"],
    )
    file.replace(login("a"))  # as when the games cannot be restored
    assert file.current.of(MqttSettings).password == ""


def test_a_webhooks_password_is_kept_for_its_own_host(path, started):
    path.write_text(HOOK.format(whole := "http://me:s3cret@lamp:81/on"))
    assert "s3cret" not in str(effective(started().current))
    assert (load(path).of(WebhookSettings).webhooks[0].url, holding(path)) == (
        whole,
        ["box.toml.secrets"],
    )
    urls = "http://me@lamp:81/off", "http://me@other:81/on", "http://lamp:81/on"
    restore(path, "".join(map(HOOK.format, urls)).encode())
    assert [hook.url for hook in load(path).of(WebhookSettings).webhooks] == [
        "http://me:s3cret@lamp:81/off",
        *urls[1:],
    ]


def test_another_users_secrets_are_told_of_and_left_alone(path, started, mocker):
    started()
    mocker.patch.object(secrets, "kept", side_effect=PermissionError(13, "Permission denied"))
    assert "Permission denied" in started().current.warnings[0]
    assert holding(path) == ["box.toml.secrets"]


@OWNERS
@pytest.mark.parametrize("owned", [".", "box.toml"])
def test_what_root_keeps_the_boxs_user_can_read(path, owned, mocker):
    def stat(each, really=Path.stat, **options):
        found, owner = really(each, **options), 1234 * (each == path.parent / owned)
        return os.stat_result((*found[:4], owner, owner, *found[6:]))

    mocker.patch("os.geteuid", return_value=0)
    mocker.patch.object(Path, "stat", stat)
    given = mocker.patch("os.lchown")
    restore(path, login("a"))
    assert given.call_args.args[1:] == (1234, 1234)

"""`dev.py`, the checkout and the console, as Windows and macOS have them."""

import ast
import errno
import io
import os
import socket
import subprocess
import sys
from pathlib import Path

import dev
import ifaddr
import pytest
from support.program import PATIENCE
from support.systems import not_on_windows
from tools import ctrl_c

from shutbox.keys.addresses import Address
from shutbox.web import network, server

WORDS = "Zoë’s dé Женя"
# Says them on its console, and prints what a person would then see there.
SAY = f"""
import ctypes, os, sys
from shutbox.box.run import BackgroundWriter

if sys.platform == "win32":
    import msvcrt
    console = open("CONOUT$", "w", encoding="utf-8")
else:
    screen, terminal = os.openpty()
    console = open(terminal, "w", encoding="utf-8")
BackgroundWriter._write({WORDS!a}, console)
if sys.platform == "win32":
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))
    seen, count = ctypes.create_unicode_buffer(40), ctypes.c_ulong()
    ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, seen, 39, 0, ctypes.byref(count))
    print(ascii(seen.value.strip()))
else:
    print(ascii(os.read(screen, 99).decode()))
"""


def test_the_console_shows_every_letter():
    with ctrl_c.start([sys.executable, "-c", SAY], stdout=subprocess.PIPE) as saying:
        assert saying.communicate(timeout=PATIENCE)[0].decode().strip() == ascii(WORDS)


def test_a_letter_that_a_pipe_lacks_stops_no_command(shutbox, tmp_path, mocker):
    mocker.patch.object(sys, "stdout", io.TextIOWrapper(piped := io.BytesIO(), "cp1252"))
    mocker.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a long password")))
    assert shutbox("owner", "password", "--data", tmp_path / "Zoë Ж").status == 0
    assert b"Zo\xeb \\u0416" in piped.getvalue()


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL], ids=["POSIX", "Windows"])
def test_an_export_ends_quietly_when_its_reader_leaves(shutbox, tmp_path, mocker, code):
    with (tmp_path / "pipe").open("wb") as pipe:
        out = mocker.patch("shutbox.cli.scores.sys").stdout
        out.fileno, out.buffer.writelines.side_effect = pipe.fileno, OSError(code, "gone")
        done = shutbox("export", "--data", tmp_path)
    assert (done.status, done.err) == (0, "")


def test_phones_are_sent_to_a_windows_laptops_wifi_and_not_to_its_virtual_machines(mocker):
    names = {"vEthernet (WSL)": 1, "VirtualBox Host-Only Network": 2, "Ethernet": 3, "Wi-Fi": 4}
    adapters = [
        ifaddr.Adapter(f"{{{number}}}", "A card", [ifaddr.IP(f"192.0.2.{number}", 24, name)])
        for name, number in names.items()
    ]
    mocker.patch("ifaddr.get_adapters", return_value=adapters)
    assert network.public_address(Address("0.0.0.0", 80)).host == "192.0.2.4"
    adapters.pop()
    assert network.public_address(Address("0.0.0.0", 80)).host == "192.0.2.3"


@not_on_windows("sets no such limit")
def test_the_pages_ask_for_more_files_than_macos_gives(mocker):
    mocker.patch("resource.getrlimit", return_value=(256, 10240))
    asked = mocker.patch("resource.setrlimit")
    (pages := server.Server(Address("127.0.0.1", 0))).listen()
    pages.listener.close()
    asked.assert_called_once_with(mocker.ANY, (1024, 10240))


def test_a_port_can_be_used_again_at_once_after_a_visit():
    (first := server.Server(Address("127.0.0.1", 0))).listen()
    with first.listener, socket.create_connection(first.address):
        first.listener.accept()[0].close()
    (second := server.Server(first.address)).listen()
    with second.listener:
        assert second.address == first.address


def test_an_old_python_can_read_dev_py():
    tree = ast.parse(Path(dev.__file__).read_bytes(), feature_version=(3, 8))
    notes = [
        getattr(node, key, None) for node in ast.walk(tree) for key in ("annotation", "returns")
    ]
    assert [note for note in notes if isinstance(note, ast.BinOp | ast.Subscript)] == []


def test_an_old_python_hands_over_to_a_newer_one_that_works_or_says_where_to_get_one(mocker):
    found = {"python3.11": "a switched-off shim", "python3.13": sys.executable}
    mocker.patch.object(dev, "sys", wraps=sys, version_info=(3, 9, 6), version="3.9.6 (default)")
    mocker.patch("shutil.which", found.get)
    mocker.patch("subprocess.run", lambda call, **_: mocker.Mock(returncode="shim" in call[0]))
    run = mocker.patch.object(dev, "run", return_value=7)
    assert dev.main("sim", "--no-browser") == 7
    assert run.call_args.args[0] == [sys.executable, dev.__file__, "sim", "--no-browser"]
    found.clear()
    with pytest.raises(SystemExit, match=r"3\.11 or later, and this is 3\.9\.6\.\nInstall one"):
        dev.main("sim")


def test_the_venv_finds_the_program_whatever_its_folder_is_called(tmp_path):
    (packages := tmp_path / WORDS / ".venv" / "Lib" / "site-packages").mkdir(parents=True)
    (paths := packages / "shutbox.pth").write_bytes(str(tmp_path / WORDS / "host").encode())
    dev.make_relative(paths)
    assert paths.read_bytes() == os.path.join("..", "..", "..", "host").encode()


def test_the_users_options_come_after_the_quick_sets_and_so_override_them(mocker):
    mocker.patch.multiple(dev, set_up=mocker.DEFAULT, get_programs=mocker.DEFAULT)
    run = mocker.patch.object(dev, "run", return_value=0)
    assert dev.main("test", "-m", "slow") == 0
    assert run.call_args.args[0][-4:] == ["-m", "not slow", "-m", "slow"]


def test_a_checkout_with_autocrlf_has_the_same_bytes(tmp_path, needs):
    git = [needs("git", "apt install git"), "-C", tmp_path, "-c", "core.autocrlf=true"]
    (tmp_path / ".gitattributes").write_bytes((dev.ROOT / ".gitattributes").read_bytes())
    (script := tmp_path / "install.sh").write_bytes(b"set -e\n")
    for command in ["init"], ["add", "."], ["checkout-index", "--all", "--prefix=clone/"]:
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert (tmp_path / "clone" / script.name).read_bytes() == b"set -e\n"


def test_every_workflow_passes_actionlint(needs):
    actionlint = needs("actionlint", "micromamba install -c conda-forge actionlint")
    workflows = sorted((dev.ROOT / ".github" / "workflows").glob("*.yml"))
    done = subprocess.run([actionlint, *workflows], capture_output=True)
    assert (len(workflows) > 1, done.returncode, done.stdout) == (True, 0, b"")

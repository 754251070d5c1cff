"""How install.sh keeps versions apart, with stand-ins for apt, pip and shutbox."""

import os
import subprocess
from pathlib import Path

import pytest
from support.systems import only_on_linux

pytestmark = only_on_linux("runs install.sh")

SCRIPT = Path(__file__).parents[2] / "install.sh"
# Each logs its call, and fails if that begins with $FAILING.
STAND_IN = """#!/bin/sh
call="$(basename "$0") $*"
echo "$call" >>"$LOG"
case $call in
"$FAILING"*) exit 1 ;;
"id -u") echo 0 ;;
python3*) mkdir "$4/bin"; cp "$0" "$4/bin/pip" ;;
pip*) cp "$0" "$(dirname "$0")/shutbox" ;;
"shutbox service"*) echo "$0" >"$SHUTBOX_UNIT" ;;
esac
"""


@pytest.fixture
def install(tmp_path):
    """Returns the exit status, and the calls that were made."""
    tools, log = tmp_path / "bin", tmp_path / "log"
    tools.mkdir()
    for name in "apt-get", "raspi-config", "python3", "id", "sync", "nmcli":
        (tools / name).write_text(STAND_IN)
        (tools / name).chmod(0o755)

    def run(*options, failing="nothing"):
        log.unlink(missing_ok=True)
        env = {"PATH": f"{tools}:{os.defpath}", "LOG": log, "FAILING": failing}
        env |= {"SHUTBOX_PREFIX": tmp_path / "opt", "SHUTBOX_BIN": tools}
        env |= {"SHUTBOX_UNIT": tmp_path / "unit"}
        status = subprocess.run(["sh", SCRIPT, *options], env=env).returncode
        return status, log.read_text().splitlines()

    return run


def programs(tmp_path):
    """Those on the disk, the one that the command leads to, and the service's."""
    on_disk = [path / "bin" / "shutbox" for path in (tmp_path / "opt" / "versions").iterdir()]
    in_the_unit = Path((tmp_path / "unit").read_text().strip())
    return on_disk, (tmp_path / "bin" / "shutbox").resolve(strict=True), in_the_unit


def test_an_upgrade_leaves_only_the_new_version(install, tmp_path):
    status, calls = install("--config", "mine.toml")
    assert status == 0
    assert {"raspi-config nonint do_i2c 0", "shutbox service install --config mine.toml"} < {*calls}
    _, old, _ = programs(tmp_path)
    assert install()[0] == 0
    _, new, _ = programs(tmp_path)
    assert (programs(tmp_path), old.exists()) == (([new], new, new), False)


def test_no_package_is_upgraded_as_that_could_cut_the_link(install):
    installs = [call for call in install()[1] if call.startswith("apt-get install")]
    assert "wpasupplicant" in installs[-1]
    assert all("--no-upgrade" in call for call in installs)


def test_network_manager_is_used_where_it_is_found_but_never_installed(install, tmp_path):
    assert "dnsmasq-base" in " ".join(install()[1])
    assert "avahi" not in " ".join(install()[1])  # an upgrade opens nothing
    for path in tmp_path / "unit", tmp_path / "bin" / "nmcli":
        path.unlink()
    calls = " ".join(install()[1])
    assert ("avahi" in calls, "network-manager" in calls) == (True, False)


@pytest.mark.parametrize("step", ["apt-get", "python3", "pip", "shutbox", "shutbox service"])
def test_an_upgrade_that_fails_at_any_step_leaves_only_the_old_version(install, tmp_path, step):
    install()
    before = programs(tmp_path)
    assert (install(failing=step)[0], programs(tmp_path)) == (1, before)


def test_the_command_is_installed_even_where_the_service_cannot_be(install, tmp_path):
    assert install(failing="shutbox service")[0] == 1
    assert (tmp_path / "bin" / "shutbox").exists()

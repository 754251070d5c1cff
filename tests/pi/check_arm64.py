"""The game and its storage, on the image's own Python, SQLite and libraries."""

import subprocess

from tools.image import stages

TESTS = "tests/game", "tests/storage"
LIBRARIES = "hypothesis", "openpyxl", "pillow", "pytest", "pytest-mock"
# What they write goes to memory, so the installed system stays as it is.
IN_THE_SYSTEM = """
mount --rbind /proc "$1/proc"; mount --rbind /dev "$1/dev"; mount -t tmpfs none "$1/tmp"
cp -r "$2" "$1/tmp/project"; cp -r "$3" "$1/tmp/wheels"
root=$1; shift 3
env -i PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 QEMU_CPU="$QEMU_CPU" chroot "$root" sh -ec "$*"
"""


def test_the_games_and_the_storages_tests_pass(tmp_path):
    project = stages.copied(stages.tracked("pyproject.toml", "tests", "tools"), tmp_path)
    commands = f"""cd /tmp/project; python=$(echo /opt/shutbox/versions/*/bin/python)
        export PIP_NO_INDEX=1 PIP_FIND_LINKS=/tmp/wheels
        $python -m pip install -q --no-compile --target /tmp/more {" ".join(LIBRARIES)}
        [ "$(uname -m)" = aarch64 ]
        PYTHONPATH=/tmp/more $python -m pytest -q -m 'not slow' --durations 10 {" ".join(TESTS)}"""
    folders = stages.installed() / "root", project, stages.wheels(*LIBRARIES)
    try:
        stages.with_arm64("sh", "-ec", IN_THE_SYSTEM, "sh", *folders, commands)
    except subprocess.CalledProcessError as error:
        raise AssertionError("They failed, as the output shows.") from error

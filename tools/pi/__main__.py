"""Builds the image if need be, and runs its checks. Options go to pytest: `-k power`."""

import os
import sys

import pytest
from tools.image import stages
from tools.vm import images

PACKAGES = {
    "qemu-system-aarch64": "qemu-system-arm",
    "ssh": "openssh-client",
}

if lack := images.lacking_programs(stages.PACKAGES | PACKAGES):
    sys.exit(lack)
stages.card()  # here, where its progress can be seen
options = (
    f"--noconftest -o python_files=check_*.py --numprocesses {min(os.cpu_count() or 1, 4)}"
    " --dist loadfile -v -rfEP --tb short --durations 10"
)
sys.exit(pytest.main([str(images.PROJECT / "tests" / "pi"), *options.split(), *sys.argv[1:]]))

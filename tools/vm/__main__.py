"""Builds the guest if need be, and runs its checks. Options go to pytest: `-k power`."""

import os
import sys

import pytest
from tools.vm import images

if lack := images.lacking():
    sys.exit(lack)
images.system()  # here, where their progress can be seen
images.supplies()
guests = min(os.cpu_count() or 1, 4)
options = (
    "--noconftest -p tools.vm.fixtures -o python_files=check_*.py"
    f" --numprocesses {guests} --dist loadgroup -v -rfEP --tb short --durations 10"
)
sys.exit(pytest.main([str(images.PROJECT / "tests" / "vm"), *options.split(), *sys.argv[1:]]))

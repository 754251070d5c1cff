import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_nothing_that_was_shown_is_lost_in_200_kills(folder):
    script = Path(__file__).with_name("power_cuts.py")
    done = subprocess.run([sys.executable, script, folder, "200"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    shown, *set_aside = done.stdout.split()
    assert (int(shown) > 100, set_aside) == (True, [])

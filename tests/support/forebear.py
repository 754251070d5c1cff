"""What is done once, in the process of which each program is a fork. It follows inside.py."""

import functools
import gc
import importlib

from shutbox.storage import password
from support import login

USED = "shutbox.cli.league", "shutbox.cli.sim", "shutbox.odds.analysis"

for name in "pytest", "support.program", *USED:
    importlib.import_module(name)
password._hashed = functools.cache(password._hashed)  # it is slow on purpose
password.matches(login.HASHED, login.PASSWORD)
gc.freeze()  # so that a fork need not copy it all

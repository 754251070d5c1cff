"""A `shutbox` command that ends by itself, run in this process."""

import sys
from typing import NamedTuple

import pytest

from shutbox.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def shutbox(mocker, capsys):
    for name in "on_stop", "gc":  # pytest keeps its own Ctrl+C and its collector
        mocker.patch(f"shutbox.cli.{name}")

    def run(*args):
        mocker.patch.object(sys, "argv", ["shutbox", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code, *capsys.readouterr())

    return run

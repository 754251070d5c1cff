"""A copy of the program that a test may change, and then run."""

import multiprocessing
import shutil
from pathlib import Path

import pytest

HOST = Path(__file__).parents[2] / "host"


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """The folder that has its `host`. Every program that the test starts is this one."""
    shutil.copytree(HOST, tmp_path / "copy" / "host")
    monkeypatch.syspath_prepend(tmp_path / "copy" / "host")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "copy" / "host"))
    monkeypatch.setattr("support.program._processes", lambda: multiprocessing.get_context("spawn"))
    return tmp_path / "copy"

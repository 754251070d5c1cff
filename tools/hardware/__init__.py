"""Draws `hardware/` from the profiles that the program runs on: `python3 dev.py hardware`."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "hardware"


def files() -> dict[str, str]:
    """Every generated file's text, by its path under `hardware/`."""
    from tools.hardware import electrics, quick

    return electrics.files() | quick.files()

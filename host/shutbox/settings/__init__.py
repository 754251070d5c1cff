"""The owner's settings: a TOML file and a few flags, checked and turned into frozen values."""

from pathlib import Path

from shutbox.keys.readers import Address
from shutbox.settings.load import Settings, load

SAMPLE = Path(__file__).with_name("sample.toml")

__all__ = ["SAMPLE", "Address", "Settings", "load"]

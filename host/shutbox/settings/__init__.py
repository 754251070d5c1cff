"""The owner's settings: a TOML file and a few flags, checked and turned into frozen values."""

from shutbox.settings.settings import Settings

__all__ = ["Settings"]

"""What the table is told, and why a command is refused. Neither is in words until it is shown."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Severity(Enum):
    NEWS = auto()
    WARNING = auto()  # the owner should see to it


class Notice(NamedTuple):
    key: str
    values: Mapping[str, object] = {}
    severity: Severity = Severity.WARNING

    @property
    def address(self) -> str:
        """People copy it, so it must not be broken or have a full stop after it."""
        return str(self.values.get("address", ""))


class Refused(ValueError):
    """A command that cannot be taken now. Nothing has changed."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.why = Notice(key, values)
        self.culprit = ""  # which name of a list, if `why` does not say


class Invalid(Refused):
    """A command that could never be taken."""

"""A setting is declared once, with `setting`, as a field of the class that holds its value.

Checking the file, `check --json`, the sample file and the owner's form all follow from that.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, field, fields
from typing import Any, NamedTuple, TypeVar

from shutbox.keys.readers import Reader

T = TypeVar("T")
REQUIRED: Any = MISSING  # as a default


class Label(str):
    """English for the owner's page, which is translated when it is shown."""


class Control(NamedTuple):
    """How the owner's page changes a setting. With no label, a tab draws its own."""

    label: str = ""
    note: str = ""
    refusal: str = ""  # for a value that will not do
    choices: Callable[[], Mapping[str, str]] | None = None
    input: Mapping[str, object] = {}  # properties of the HTML element


def as_written(value: Any) -> Any:
    if isinstance(value, frozenset):
        return sorted(value)
    return list(value) if isinstance(value, tuple) else value


class Key(NamedTuple):
    read: Reader
    about: str = ""  # its comment in the sample file, which leaves out a key that has none
    table: str = ""  # none for the top of the file
    name: str = ""  # that of its field, unless it is given
    example: str = ""  # shown commented out, in place of the default; or whole [tables]
    show: Callable[[Any], Any] = as_written  # for `check`, which leaves out None
    needs_restart: bool = False
    outlasts_restore: bool = False  # as do those at the top that need a restart
    owner: Control | None = None
    inner: Mapping[str, str] = {}  # for tables: their keys, and where to say that these belong


def setting(default: T, read: Reader, about: str = "", **more: Any) -> T:
    """`more` are the other fields of a `Key`."""
    return field(default=default, metadata={"key": Key(read, about, **more)})


def game_setting(default: T, read: Reader, about: str, label: str = "", **more: Any) -> T:
    """One under [game]. The owner's page may change all of those."""
    return setting(default, read, about, table="game", owner=Control(label), **more)


def keys_of(holder: Any) -> dict[str, Key]:
    """Those that a class declares, by the names of its fields."""
    declared = {each.name: each.metadata["key"] for each in fields(holder) if each.metadata}
    return {name: key._replace(name=key.name or name) for name, key in declared.items()}

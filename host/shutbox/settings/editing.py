"""Changing some keys of a settings file, and leaving its comments and the rest as they are."""

import json
import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit

from shutbox.keys.readers import plain
from shutbox.settings.document import decoded, mended


def edited(content: bytes, changes: Mapping[str, Any]) -> bytes:
    """`changes` has the file's shape. None removes a key or a table."""
    text = decoded(content)
    document = tomlkit.parse(_as_it_is_read(text.replace("\r\n", "\n")))
    # A new [header] would capture any dotted keys that came after it.
    _change(document, changes, any(key and key.is_dotted() for key, _item in document.body))
    return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n").encode()


def _as_it_is_read(text: str) -> str:
    """Curly quotes in comments stay, unless the whole file came through a word processor."""
    text = text if text.endswith("\n") or not text else f"{text}\n"
    try:
        tomllib.loads(text)
    except ValueError:
        return f"{mended(text)}\n"
    return text


def _change(table: Any, changes: Mapping[str, Any], in_braces: bool) -> None:
    in_braces |= isinstance(table, tomlkit.items.InlineTable)
    for key, value in changes.items():
        typed = next((each for each in table if plain(each, "-") == plain(key, "-")), key)
        if value is None:
            table.pop(typed, None)
        elif not isinstance(value, dict):
            table[typed] = _written(value)
        elif typed in table:
            _change(table[typed], value, in_braces)
        else:
            new = tomlkit.inline_table() if in_braces else tomlkit.table(key == "games")
            _change(new, value, in_braces)
            table[typed] = new


def _written(value: object) -> object:
    """What reading would mend or refuse, such as a curly quote in a name, is escaped."""
    if isinstance(value, list):
        return list(map(_written, value))
    if not isinstance(value, str):
        return value
    text = value.encode(errors="replace").decode()
    return tomlkit.value("".join(map(_escaped, json.dumps(text, ensure_ascii=False))))


def _escaped(letter: str) -> str:
    return letter if letter.isprintable() and mended(letter) == letter else f"\\U{ord(letter):08x}"

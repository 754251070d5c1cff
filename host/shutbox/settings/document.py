"""Reading a TOML file as editors really save it."""

import codecs
import json
import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from shutbox.errors import WrongSettings

LARGEST_FILE = 64 * 1024
# What word processors and web pages put in place of what was typed.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u00a0\u202f\u2009\u3000", " ")
    | dict.fromkeys("\u2010\u2011\u2013", "-")
    | dict.fromkeys("\ufeff\u200b\x1a", "")
)
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)  # copied along with an example
_BOOLEAN = re.compile(r"^([^#\n\"']*=\s*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_MAY_BE_SECRET = re.compile(r"pas|pwd|psw|@|url", re.IGNORECASE)


class WrongFile(WrongSettings):
    """It also says where the fault is, for those who do not read its English."""

    def __init__(self, message: str, places: Collection[tuple[str, str]] = (), line: int = 0):
        """Each of the `places` is a table and a key."""
        super().__init__(message, {key for _table, key in places})
        self.places = [place(*each) for each in places]
        self.line = line


def place(table: str, key: str) -> str:
    return f"[{table}] {key}" if table else key


def read_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WrongSettings(
            f"{path} cannot be read: {error.strerror}.\n"
            "Give --config the path of a settings file, or leave it out."
        ) from error


def read_document(path: Path, content: bytes | None = None) -> dict[str, Any]:
    """`content` stands in for the file's own."""
    data = read_content(path) if content is None else content
    if len(data) > LARGEST_FILE:
        raise WrongSettings(f"{path} is over 64 KiB.\nCheck that it is the settings file.")
    text = mended(decoded(data))
    try:
        return tomllib.loads(text + "\n")
    except (ValueError, RecursionError) as error:
        line = int(found[1]) if (found := re.search(r"line (\d+)", str(error))) else 0
        raise WrongFile(
            f"{path} is not valid TOML: {error}{_quoted_line(text, line)}\n"
            'Write each key once, as in `rules = "pub"`, `players = 2` or `invert = [3, 7]`.',
            line=line,
        ) from error


def mended(text: str) -> str:
    text = "\n".join(text.translate(_TYPOGRAPHY).splitlines())
    return _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), _FENCE.sub("", text))


def _from_windows(bad: Any) -> tuple[str, int]:
    """Bytes that are not Unicode were saved by an older Windows editor."""
    return bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end


codecs.register_error("windows", _from_windows)


def decoded(data: bytes) -> str:
    # JSON's guess is exact for a text that begins in ASCII. A statistical one misreads short files.
    return data.decode(json.detect_encoding(data), "windows")


def _quoted_line(text: str, line: int) -> str:
    lines = text.split("\n")[line - 1 :] if line else []
    if not lines or _MAY_BE_SECRET.search(lines[0]) or not re.search(r"^\s*\[|\w\s*[=:]", lines[0]):
        return ""  # with no key, it may be the rest of a password's line
    return f"\n    {lines[0].strip()[:80]!r}"

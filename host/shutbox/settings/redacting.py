"""Taking the passwords out of a settings file's text, however faulty, and leaving the rest."""

import re
import tomllib
from collections.abc import Iterable, Iterator

from shutbox.settings.document import decoded, mended

NOTE = "# The password is kept apart. To change it, write it here again."

_NAME = r"(?<![a-z])(?:pas+[word]{2,5}|pass(?:e|phrase)?|pwd|psw)"  # misspelt too
_LONG = r'''"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'[\s\S]*?(?:'{3,5}|\Z)'''
_STRING = rf"""{_LONG}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?"""
_TOKEN = re.compile(
    rf"""(?P<comment>#.*)|(?P<key>(?:(?:[\w-]+|{_STRING})(?:[ \t]*\.[ \t]*)?)++)"""
    rf"""(?:[ \t]*=[ \t]*(?P<value>{_STRING}|[^\s,#{{}}\[\]]+)?)?"""
)
_LIST = re.compile(rf"\[(?:{_STRING}|[^\]])*+\]?")
_IS_NAME = re.compile(rf"""{_NAME}[ "']*$""", re.I)
# In a comment, a colon counts only before one word: "password: ask Ann" is no secret.
_IN_COMMENT = re.compile(
    rf"""{_NAME}["']?[ \t]*(?:=|:(?=[ \t]*+(?:["']|\S{{1,500}}+\s*$)))[ \t]*+({_STRING}|.*\S)""",
    re.I,
)
_IN_A_MESS = re.compile(
    rf"""(?:{_NAME}["']?[ \t]*[=:]|^[ \t]*{_NAME}\b)[ \t]*+"""
    rf"""((?:{_LONG}).*|\n\s*["'].*|.*\S)""",
    re.I | re.M,
)
_LOGIN = re.compile(
    r"""(?:://|broker["']?[ \t]*=[ \t]*["'](?!\w+://))[^/?#\s:\[]{0,500}"""
    r"""(:(?:[^/?#\s]{1,500}|(?![0-9]*[/?#"'\s])[^"\n]{1,500}))@""",
    re.I,
)
_HARMLESS = '""', "''", '"its password"'  # the sample file's comment

Cut = tuple[int, int, str]  # from, to, and what takes its place


def without_secrets(content: bytes) -> bytes:
    """The same bytes if it has none."""
    text = decoded(content)
    # As it is read, but with each letter in its place.
    same = {ord(letter): _as_read(letter) for letter in set(text)}
    read = text.translate(same)
    cuts = _in_toml(read) if _is_toml(text) else _in_a_mess(read)
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(cuts):
        if start >= done:
            pieces += text[done:start], new
        done = max(done, end)
    left = "".join([*pieces, text[done:]])
    return content if left == text else left.encode(errors="replace")


def without_login(url: str) -> str:
    """Its username stays."""
    found = _LOGIN.search(url)
    return url[: found.start(1)] + url[found.end(1) :] if found else url


def _as_read(letter: str) -> str:
    return "\n" if letter.splitlines() == [""] else mended(letter) or " "


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(f"{mended(text)}\n")
    except (ValueError, RecursionError):
        return False
    return True


def _in_toml(text: str) -> Iterator[Cut]:
    passwords, comments, note = set[str](), [], "" if NOTE in text else NOTE
    for token in _TOKEN.finditer(text):
        key, value, (start, end) = token["key"], token["value"], token.span()
        if token["comment"]:
            comments.append(token)
        elif _IS_NAME.search(key) and (several := not value and _LIST.match(text, end)):
            yield _whole_key(text, start, several.end(), note)
        elif _IS_NAME.search(key) and value and value not in ('""', "''"):
            passwords.add(value.strip("\"'\n"))
            yield _whole_key(text, start, end, note)
        elif not (value and key.strip("\"'").lower().endswith(("body", "title", "name"))):
            yield from _logins(text, start, end)
    repeated = _any_of(passwords)
    for start, end in (each.span() for each in comments):
        yield from _logins(text, start, end)
        yield from _values(_IN_COMMENT.finditer(text, start, end), '""')
        yield from _values(repeated.finditer(text, start, end), "...")


def _whole_key(text: str, start: int, end: int, note: str) -> Cut:
    """Between braces, one comma goes with it. On a line of its own, its comment stays."""
    before = text[:start].rstrip(" \t")
    if comma := re.compile(r"[ \t]*,[ \t]*").match(text, end):
        return start, comma.end(), ""
    if before.endswith(","):
        return len(before) - 1, end, ""
    return start, end, "" if before.endswith("{") else note


def _in_a_mess(text: str) -> Iterator[Cut]:
    """Where a value ends is not known, so the rest of its line goes too. The fault stays."""
    yield from _logins(text, 0, len(text))
    found = [each for each in _IN_A_MESS.finditer(text) if each[1] not in _HARMLESS]
    yield from _values(found, "...")
    repeated = _any_of({each[1].split(" #")[0].strip("\"' \n") for each in found})
    for comment in re.finditer("#.*", text):
        yield from _values(repeated.finditer(text, *comment.span()), "...")


def _any_of(passwords: Iterable[str]) -> re.Pattern[str]:
    """A very short one would be found where it was never meant."""
    words = [re.escape(each) for each in passwords if len(each) > 3 and each not in NOTE]
    return re.compile(rf"(?<!\w)({'|'.join(words) or '(?!)'})(?!\w)")


def _logins(text: str, start: int, end: int) -> Iterator[Cut]:
    return _values(_LOGIN.finditer(text, start, end), "")


def _values(found: Iterable[re.Match[str]], new: str) -> Iterator[Cut]:
    return ((*each.span(1), new) for each in found if each[1] not in _HARMLESS)

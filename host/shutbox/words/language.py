"""Translation. English is in the code, and each other language is one .po file beside this.

The language belongs to the view. Whoever draws one says `with speaking(view.language)`.
"""

import contextlib
import gettext
import io
import locale
import os
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted(path.stem for path in _FOLDER.glob("*.[pm]o")))

_spoken = ContextVar("language", default="en")


def speak(language: str) -> None:
    """For the rest of this thread, and the threads that it starts."""
    _spoken.set(language)


@contextlib.contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken() -> str:
    return _spoken.get()


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    ahead = _FOLDER / f"{language}.mo"  # only the static site has these, as it has no Babel
    catalogue = ahead.read_bytes() if ahead.exists() else compiled(language)[0]
    return gettext.GNUTranslations(io.BytesIO(catalogue))


@cache
def compiled(language: str) -> tuple[bytes, dict[str, str]]:
    """For gettext, and for the pages. It is read from source, so that it cannot go stale."""
    from babel.messages import mofile, pofile  # here, so that English never pays for Babel

    with (_FOLDER / f"{language}.po").open("rb") as source:
        catalog = pofile.read_po(source)
    binary = io.BytesIO()
    mofile.write_mo(binary, catalog)
    plain = {each.id: str(each.string) for each in catalog if each.id and isinstance(each.id, str)}
    return binary.getvalue(), plain


def for_pages() -> dict[str, object]:
    """The translations that pages can look up."""
    language = spoken()
    words = compiled(language)[1] if language in LANGUAGES[1:] else {}
    return {"language": language, "words": words}


def of_this_machine() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    language = (next(filter(None, names), None) or locale.getlocale()[0] or "")[:2].lower()
    return language if language in LANGUAGES else "en"


def _(message: str) -> str:
    return _catalogue(spoken()).gettext(message)


def ngettext(one: str, several: str, count: int) -> str:
    return _catalogue(spoken()).ngettext(one, several, count)


class Sentence(str):
    """English that is translated, and filled in, each time that it is called."""

    def __call__(self, **values: object) -> str:
        return _(self).format(**values) if values else _(self)


def all_of(items: Iterable[object]) -> str:
    return _joined(items, _("{some} and {last}"))


def one_of(items: Iterable[object]) -> str:
    return _joined(items, _("{some} or {last}"))


def _joined(items: Iterable[object], template: str) -> str:
    *some, last = map(str, items)
    return template.format(some=", ".join(some), last=last) if some else last

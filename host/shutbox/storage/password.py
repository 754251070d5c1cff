"""The owner's password. The box keeps only a slow hash of it, beside the games."""

import hashlib
import secrets
import unicodedata
from pathlib import Path

from shutbox.files import write_whole

FILE = "owner-password"
LENGTHS = range(8, 201)
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none can be taken for another
_SCHEME = "scrypt-16384-8-5"  # one of OWASP's settings: 16 MiB, which any Pi can spare


def made_up() -> str:
    """59 bits, in three groups that are easy to copy."""
    return "-".join("".join(secrets.choice(_PLAIN_LETTERS) for _ in range(4)) for _ in range(3))


def will_do(password: str) -> bool:
    return len(_as_typed(password)) in LENGTHS and _as_typed(password).isprintable()


def keep(folder: Path, password: str) -> None:
    write_whole(folder / FILE, _hashed(password, secrets.token_hex(16)).encode(), 0o600)


def kept(folder: Path) -> str:
    """The hash, or nothing if no password is set."""
    try:
        return (folder / FILE).read_text("ascii", "ignore").strip()
    except OSError:
        return ""


def matches(hashed: str, guess: str) -> bool:
    salt = hashed.removeprefix(f"{_SCHEME}$").partition("$")[0]
    return secrets.compare_digest(_hashed(guess, salt), hashed)


def _hashed(password: str, salt: str) -> str:
    typed = _as_typed(password).encode(errors="replace")
    key = hashlib.scrypt(typed, salt=salt.encode(), n=16384, r=8, p=5, dklen=32)
    return f"{_SCHEME}${salt}${key.hex()}"


def _as_typed(password: str) -> str:
    """Keyboards differ in how they make an accent, and a phone's adds a space after a word."""
    return unicodedata.normalize("NFKC", password).strip()

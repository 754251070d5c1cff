"""The part of a Pi's card that any laptop can open, and so the way to set a lost password."""

import os
from pathlib import Path

from shutbox import places
from shutbox.errors import Failure, WrongSettings
from shutbox.settings.document import decoded
from shutbox.storage import password

PASSWORD = "[Ss]hutbox-[Pp]assword*"  # Notepad may add a second .txt
REFUSED = "shutbox-refused.txt"
LARGEST_PASSWORD = 4096  # bytes


def password_file() -> Path | None:
    return next((path for boot in places.BOOT_PARTITION for path in boot.glob(PASSWORD)), None)


def take_the_password(path: Path, folder: Path) -> None:
    with path.open("r+b") as file:
        try:
            keep_as_typed(folder, decoded(typed := file.read(LARGEST_PASSWORD)))
        except Failure as failure:  # whoever wrote the file has no other way to find out
            path.with_name(REFUSED).write_text(f"{path.name}: {failure}\n", encoding="utf-8")
            raise
        file.seek(0)
        file.write(bytes(len(typed)))  # a deleted file is easily brought back
        file.flush()
        os.fsync(file.fileno())
    path.unlink()
    path.with_name(REFUSED).unlink(missing_ok=True)


def keep_as_typed(folder: Path, typed: str) -> None:
    if not password.will_do(typed):
        raise WrongSettings(
            "That password will not do, so nothing has changed.\n"
            f"Give one line of plain text, of {password.LENGTHS[0]} to "
            f"{password.LENGTHS[-1]} characters."
        )
    try:
        password.keep(folder, typed)
    except OSError as error:
        raise Failure(
            f"The password cannot be kept in {folder}: {error.strerror}.\n"
            "Run this with sudo, or check that the disk has room."
        ) from error

import os
import sys
from functools import partial
from pathlib import Path

import click

from shutbox.cli import options
from shutbox.errors import Failure, WrongSettings
from shutbox.settings.document import decoded
from shutbox.storage import password as passwords

BOOT_PARTITIONS = Path("/boot/firmware"), Path("/boot")
ON_THE_CARD = "[Ss]hutbox-[Pp]assword*"  # Notepad may add a second .txt
REFUSED = "shutbox-refused.txt"
LARGEST_INPUT = 4096


@click.group()
def owner() -> None:
    """Look after the owner's page."""


@owner.command()
@click.option("--from-card", is_flag=True, help="Take it from the card's shutbox-password.txt.")
@partial(options.of_stored_games, may_be_new=True)
def password(folder: Path, from_card: bool) -> None:
    """Set the owner's password, and log every phone out."""
    is_new = not folder.exists()
    if from_card:
        _take_from_the_card(folder)
    elif sys.stdin.isatty():
        _keep(folder, click.prompt("New password", hide_input=True, confirmation_prompt=True))
    else:
        _keep(folder, decoded(sys.stdin.buffer.read(LARGEST_INPUT)))
    click.echo(f"The owner's password is set, for the box that keeps its games in {folder}.")
    if is_new:
        click.echo("No box has used that folder yet. If yours has played, check --data.", err=True)


@owner.command()
@options.of_stored_games
def fingerprint(folder: Path) -> None:
    """Print the SHA-256 fingerprint that a browser should show for the owner's page."""
    from shutbox.web import certificate  # here, as it loads OpenSSL

    path = folder / certificate.FILE
    try:
        pem = certificate.kept(folder)
    except FileNotFoundError as error:
        raise Failure(
            f"There is no key in {folder}.\n"
            "Start the box with its pages open to the network: it makes one, and prints this."
        ) from error
    except OSError as error:
        raise Failure(f"{path} cannot be read: {error.strerror}.\nRun this with sudo.") from error
    if not pem:
        raise Failure(f"{path} is damaged.\nRestart the box: it makes a new key, and prints this.")
    click.echo(certificate.fingerprint(pem))


def _keep(folder: Path, typed: str) -> None:
    if not passwords.will_do(typed):
        raise WrongSettings(
            "That password will not do, so nothing has changed.\n"
            f"Give one line of plain text, of {passwords.LENGTHS[0]} to "
            f"{passwords.LENGTHS[-1]} characters."
        )
    try:
        passwords.keep(folder, typed)
    except OSError as error:
        raise Failure(
            f"The password cannot be kept in {folder}: {error.strerror}.\n"
            "Run this with sudo, or check that the disk has room."
        ) from error


def _take_from_the_card(folder: Path) -> None:
    path = next((path for boot in BOOT_PARTITIONS for path in boot.glob(ON_THE_CARD)), None)
    if not path:
        raise Failure("The card has no shutbox-password.txt.\nPut one on its boot partition.")
    with path.open("r+b") as file:
        try:
            _keep(folder, decoded(typed := file.read(LARGEST_INPUT)))
        except Failure as failure:  # whoever wrote the file has no other way to find out
            path.with_name(REFUSED).write_text(f"{path.name}: {failure}\n", encoding="utf-8")
            raise
        file.seek(0)
        file.write(bytes(len(typed)))  # a deleted file is easily brought back
        file.flush()
        os.fsync(file.fileno())
    path.unlink()
    path.with_name(REFUSED).unlink(missing_ok=True)

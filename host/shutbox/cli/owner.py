import sys
from functools import partial
from pathlib import Path

import click

from shutbox.cli import options
from shutbox.errors import Failure
from shutbox.service import boot_partition
from shutbox.service.boot_partition import LARGEST_PASSWORD, keep_as_typed
from shutbox.settings.document import decoded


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
        if not (path := boot_partition.password_file()):
            raise Failure("The card has no shutbox-password.txt.\nPut one on its boot partition.")
        boot_partition.take_the_password(path, folder)
    elif sys.stdin.isatty():
        keep_as_typed(
            folder, click.prompt("New password", hide_input=True, confirmation_prompt=True)
        )
    else:
        keep_as_typed(folder, decoded(sys.stdin.buffer.read(LARGEST_PASSWORD)))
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

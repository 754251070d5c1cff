import tempfile
from pathlib import Path

import click

from shutbox import places
from shutbox.cli import options
from shutbox.components import SECTIONS
from shutbox.errors import Failure
from shutbox.service import card, setup
from shutbox.settings.effective import sample

dry_run = click.option("--dry-run", is_flag=True, help="Show the steps, and change nothing.")


@click.group()
def service() -> None:
    """Start the box at boot, under systemd."""


def _sample_file() -> Path:
    folder = click.get_current_context().with_resource(tempfile.TemporaryDirectory())
    (path := Path(folder, "settings.toml")).write_text(sample(SECTIONS), "utf-8")
    return path


@service.command()
@options.config
@dry_run
@click.option("--for-image", is_flag=True, help="In a chroot: start nothing, and make no password.")
def install(config: Path | None, dry_run: bool, for_image: bool) -> None:
    """Set up the service with a copy of the settings, and start it."""
    kept = (path for path in (places.SERVICE_CONFIG, places.config()) if path.exists())
    settings = config or next(kept, None) or _sample_file()
    options.warn(options.settings_from(settings, {}))
    if folder := setup.closed_folder():
        why = (
            f"The service's own user could not reach this shutbox, as {folder} is private.\n"
            "Install it in /opt instead: run `sudo sh install.sh` in the project's folder."
        )
        if not dry_run:
            raise Failure(why)
        click.echo(f"Warning: {why}", err=True)
    _take(setup.installing(settings, for_image), dry_run, for_image)
    if not dry_run:
        click.echo(
            f"The box now starts at boot. Its settings are in {places.SERVICE_CONFIG}, "
            "and `journalctl -fu shutbox` shows what it says."
        )


@service.command()
@dry_run
def uninstall(dry_run: bool) -> None:
    """Stop and remove the service. The settings and the games stay."""
    _take(setup.uninstalling(), dry_run)
    if not dry_run:
        click.echo(f"Removed. {places.SERVICE_CONFIG} and {places.SERVICE_DATA} are kept.")


@service.command(hidden=True)
def prepare_card() -> None:
    """What the card image runs at its first start, and when the settings change."""
    card.prepare()


def _take(steps: list[setup.Step], dry_run: bool, for_image: bool = False) -> None:
    if dry_run:
        click.echo("\n".join(f"# {step.shown}" for step in steps))
        return
    if not (for_image or setup.can_be_installed()):
        raise Failure(
            "This machine does not run systemd, which the service needs.\n"
            "Have `shutbox play` started at login instead."
        )
    if not setup.is_root():
        raise Failure("Only root may change services.\nRun the same command with sudo.")
    try:
        setup.take(steps)
    except OSError as error:
        raise Failure(f"{error}\nCheck that the disk is not full or read-only.") from error

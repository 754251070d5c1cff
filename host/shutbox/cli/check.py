import json
from pathlib import Path
from typing import Any

import click

from shutbox import places
from shutbox.cli import options
from shutbox.components import SECTIONS
from shutbox.components.backup import restoring
from shutbox.settings.effective import as_toml, effective, sample


@click.command()
@options.of_a_box
@options.port
@options.as_json
@click.option(
    "--sample", "wants_sample", is_flag=True, help="Print a commented settings file to start from."
)
def check(
    config: Path | None, data: Path | None, as_json: bool, wants_sample: bool, **flags: Any
) -> None:
    """Check the settings, and show them as they take effect."""
    if wants_sample:
        click.echo(sample(SECTIONS), nl=False)
        return
    restoring.settle(data or places.data(), config or places.config())
    settings = options.settings_from(config, flags)
    options.warn(settings)
    if as_json:
        click.echo(json.dumps(effective(settings), indent=2))
        return
    path = config or places.config()
    source = f"{path} is valid" if path.exists() else f"There is no {path}, so defaults apply"
    click.echo(f"# {source}. In effect:\n{as_toml(effective(settings))}")

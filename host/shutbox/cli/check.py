import json
from pathlib import Path
from typing import Any

import click

from shutbox import places
from shutbox.cli import options
from shutbox.components.backup import restoring
from shutbox.settings import SAMPLE
from shutbox.settings.effective import as_toml, effective


@click.command()
@options.of_a_box
@options.port
@options.as_json
@click.option("--sample", is_flag=True, help="Print a commented settings file to start from.")
def check(
    config: Path | None, data: Path | None, as_json: bool, sample: bool, **flags: Any
) -> None:
    """Check the settings, and show them as they take effect."""
    if sample:
        click.echo(SAMPLE.read_text(encoding="utf-8"), nl=False)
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

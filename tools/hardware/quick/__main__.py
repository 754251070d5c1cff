"""`python3 dev.py template`: the paper template for the maker's own box."""

from pathlib import Path

import click
from tools.hardware.mechanics.box import Impossible
from tools.hardware.mechanics.options import length, save
from tools.hardware.quick import STRIP_PROFILES
from tools.hardware.quick.template import Row, pages


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option(
    "--profile",
    type=click.Choice(list(STRIP_PROFILES)),
    required=True,
    help="Your computer and number of flaps.",
)
@length("--pitch", "From one flap's left edge to the next one's.", required=True)
@click.option("--per-metre", type=int, metavar="N", default=60, help="The strip's pixels.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default="cut",
    help="Where to write, counted from the project's folder.",
)
def template(profile: str, pitch: float, per_metre: int, out: Path) -> None:
    """Draw where your box's switches and pixels go. hardware/quick.md says how to use it."""
    try:
        row = Row(STRIP_PROFILES[profile], pitch, per_metre)
    except Impossible as error:
        raise click.UsageError(str(error)) from None
    files = pages(row)
    click.echo(
        f"Wrote to {save(out, files)}: {', '.join(files)}. Print from a browser, at 100 %.\n"
        f"Cut the strip to {row.length} pixels. "
        f"Each flap's pixel is within {row.worst:.1f} mm of its middle.\n"
        f"Write this under [board]:\n{row.setting}"
    )


if __name__ == "__main__":
    template(prog_name="python3 dev.py template")

from pathlib import Path

import click
from tools.site.build import write_site

from shutbox.errors import Failure


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the static site to DIR, in place of any earlier one. Other files there are kept."""
    try:
        write_site(folder)
    except Failure as failure:
        raise click.ClickException(str(failure)) from failure
    except OSError as error:
        raise click.ClickException(f"{error}\nGive a folder that you may write to.") from error
    click.echo(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")


site(prog_name="dev.py site")

"""Readable output. Cells are always plain text, so a player's name is never taken for markup."""

from collections.abc import Sequence


class Share(float):
    """Shown as a percentage."""


class Tables:
    def __init__(self) -> None:
        from rich.console import Console  # here, so that --json does not wait for it

        self._console = Console(markup=False, emoji=False, highlight=False)

    def heading(self, text: str) -> None:
        self._console.print(text, style="bold")

    def line(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def table(self, titles: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        from rich import box
        from rich.table import Table

        table = Table(box=box.SIMPLE_HEAD)
        for column, title in enumerate(titles):
            is_words = any(isinstance(row[column], str) for row in rows)
            table.add_column(title, justify="left" if is_words else "right", overflow="fold")
        for row in rows:
            table.add_row(*map(_cell, row))
        self._console.print(table)


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, Share):
        return f"{value:.2%}"
    return f"{value:.2f}" if isinstance(value, float) else str(value)

"""A box that runs from the card image: its first day, its wiring and its country."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shutbox.box.component import Component, Parts
from shutbox.keys import setting
from shutbox.keys.readers import or_empty, shown, text
from shutbox.settings.reading import Section

NOTES = Path("/run/shutbox-card")  # that the card's start leaves for the box; only a card has it
FIRST_PASSWORD, REFUSED = "password", "refused"


def countries() -> list[str]:
    from importlib.resources import files

    lines = files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text("utf-8").splitlines()
    return [line[:2] for line in lines if not line.startswith("#")]


def _country(value: Any) -> str:
    if (code := text(value).upper().replace("UK", "GB")) not in countries():
        raise ValueError(f'{shown(value)} is no country\'s code; give two letters, such as "FR"')
    return code


@dataclass(frozen=True)
class CardSettings(Section):
    country: str = setting(
        "",
        or_empty(_country),
        "for the Wi-Fi, on the card image only",
        example='"FR"',
        outlasts_restore=True,
    )


class Card(Component):
    section = CardSettings

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.is_in_use = not parts.is_simulated and NOTES.is_dir()
        if self.is_in_use:
            from shutbox.components.card.news import post_the_news

            post_the_news(parts.box, NOTES)

    def routes(self) -> list[Any]:
        from shutbox.components.card.first_day import routes

        return routes(self.parts) if self.is_in_use else []

    def owner_routes(self) -> list[Any]:
        from shutbox.components.card.routes import routes

        return routes(self.parts.settings) if self.is_in_use else []

"""A component is a feature that the game can be played without. components/ lists them."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from shutbox.settings.reading import Section

if TYPE_CHECKING:  # every command loads the components for their settings, and needs no more
    from aiohttp.web import RouteDef

    from shutbox.box.box import Box
    from shutbox.settings.file import SettingsFile
    from shutbox.storage.store import SqliteStore
    from shutbox.wiring import Wiring
    from shutbox.wiring.board import Board


class Parts(NamedTuple):
    """Of a box that is about to run."""

    box: "Box"
    store: "SqliteStore"
    settings: "SettingsFile"
    clock: Callable[[], float]
    is_simulated: bool = False
    probe: "Callable[[Wiring], Board] | None" = None  # another board, if the wires are not real


class Component:
    """Its folder's `static/` is served as `/static/FOLDER/`. A `tab.js` there is an owner's tab."""

    section: ClassVar[type[Section]] = Section
    links: ClassVar[dict[str, str]] = {}  # the phones' ways to its pages: each path, and its label
    is_in_use = True  # else it has no tab

    def __init__(self, parts: Parts) -> None:
        """Here it adds its workers to the box, and subscribes its outputs."""
        self.parts = parts

    @property
    def static(self) -> Path:
        return Path(inspect.getfile(type(self))).with_name("static")

    def routes(self) -> "list[RouteDef]":
        """Like the next, it is called in the web thread, which is where aiohttp should load."""
        return []

    def owner_routes(self) -> "list[RouteDef]":
        """Under `/api/owner`, behind the login."""
        return []

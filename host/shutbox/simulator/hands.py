"""What the simulator's page sees of the bench, and the longer gestures that it asks for."""

import asyncio
import base64
from collections.abc import Awaitable, Callable
from functools import partial

from shutbox.box.box import Box
from shutbox.referee.commands import ChooseDice, EndMatch, Rematch
from shutbox.referee.view import Phase, View
from shutbox.simulator.growing_box import GrowingBox
from shutbox.table.commands import Command
from shutbox.table.notice import Refused
from shutbox.words import troubles

PATIENCE, GLANCE = 4.0, 0.02  # seconds: for the box to follow a gesture, and between looks at it


def picture_of(simulated: GrowingBox) -> dict[str, object]:
    picture = simulated.picture
    return {"pages": base64.b64encode(picture.pages).decode(), "dim": picture.dim}


def looks_of(simulated: GrowingBox) -> dict[str, object]:
    looks = simulated.bench.looks
    lists = {
        "down": sorted(looks.down),
        "lamps": sorted(looks.lamps),
        "has_leds": bool(simulated.bench.wiring.leds),
    }
    return looks._asdict() | lists | {"plugged": simulated.is_plugged}


class Gestures:
    """What takes a player several movements, or a hold that a screen reader cannot make."""

    def __init__(self, box: Box, simulated: GrowingBox) -> None:
        self._box, self._simulated = box, simulated
        self._one_at_a_time = asyncio.Lock()
        self.by_name: dict[str, Callable[[], Awaitable[None]]] = {
            "new-match": partial(self._start_over, EndMatch()),
            "rematch": partial(self._start_over, Rematch(now=True)),
            "menu": self._open_menu,
            "other-dice": self._change_dice,
        }

    async def make(self, name: str) -> None:
        """Raises Refused."""
        async with self._one_at_a_time:
            await self.by_name[name]()

    async def _start_over(self, command: Command) -> None:
        self._box.submit(command)
        await self._until(lambda view: not view.menu)  # where a raised flap would pick an item
        bench = self._simulated.bench
        for flap in bench.looks.down:
            bench.set_flap(flap, False)

    async def _open_menu(self) -> None:
        view, bench = self._box.view(), self._simulated.bench
        if view.phase is Phase.OFFLINE:
            raise Refused(troubles.NOT_NOW())
        if view.menu:
            return
        bench.set_roll(True)
        try:
            await self._until(lambda view: view.menu)
        finally:
            bench.set_roll(False)
        await asyncio.sleep(bench.wiring.debounce_ms / 1000 + 2 * GLANCE)  # before the next press

    async def _change_dice(self) -> None:
        if not (dice := self._box.view().other_dice):
            raise Refused(troubles.NOT_NOW())
        self._box.submit(ChooseDice(dice))

    async def _until(self, is_so: Callable[[View], object]) -> None:
        for _look in range(round(PATIENCE / GLANCE)):
            if is_so(self._box.view()):
                return
            await asyncio.sleep(GLANCE)
        raise Refused(troubles.NOT_NOW())

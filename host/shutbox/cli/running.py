"""What `play` and `sim` share: a box on a board, with its outputs, running until a signal."""

import contextlib
import gc
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from shutbox.boards.board import Board
from shutbox.boards.oled import Display, Oled
from shutbox.boards.wiring import Wiring
from shutbox.box import Box
from shutbox.console import Console
from shutbox.dice import DiceCup
from shutbox.doctor.caretaker import Caretaker
from shutbox.doctor.easel import Easel
from shutbox.doctor.gate import gate_to
from shutbox.game import Rules
from shutbox.ledger.ledger import Ledger
from shutbox.referee.referee import Referee
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.screen.painter import Painter
from shutbox.service.watchdog import Watchdog
from shutbox.settings import Settings
from shutbox.terminal import on_stop


@dataclass(frozen=True)
class Running:
    box: Box
    console: Console
    ledger: Ledger

    def run(self) -> None:
        gc.freeze()  # what start-up made stays, so no collection need look at it while a flap waits
        gc.enable()
        self.box.run(Watchdog().feed)


def hardware(wiring: Wiring) -> tuple[Board, Display | None]:
    """Each kind of board loads only its own library."""
    if wiring.kind == "serial":
        from shutbox.boards.serial.board import SerialBoard
        from shutbox.boards.serial.ports import Ports

        board = SerialBoard(wiring, Ports(wiring.port))
        return board, board if wiring.has_screen else None
    from shutbox.boards.gpio import GpioBoard
    from shutbox.boards.pins import choose_factory

    display = Oled(wiring.display, rotate=wiring.rotate) if wiring.has_screen else None
    return GpioBoard(wiring, choose_factory(wiring)), display


@contextlib.contextmanager
def opened(
    settings: Settings,
    board_for: Callable[[Rules], Board],
    display: Display | None,
    data: Path,
    loaded: tuple[int, ...] | None,
) -> Iterator[Running]:
    """`board_for` is told the rules that will be played first, which may be a stored match's."""
    with contextlib.ExitStack() as closing:
        console = closing.enter_context(contextlib.closing(Console()))
        ledger = closing.enter_context(contextlib.closing(Ledger(data.absolute(), console.say)))
        house = replace(settings.house, practice=bool(loaded))
        keeper = Scorekeeper(ledger.open(), waits_for_disk=True)
        board = board_for(
            (keeper.sheet if keeper.sheet and keeper.is_playing else house).table.rules
        )
        box = Box(Referee(house, DiceCup(loaded or ()).throw, time.monotonic(), keeper), board)
        on_stop(box.stop)
        box.viewers.append(console.show)
        box.reporters.append(console.report)
        box.savers.append(ledger.save)

        caretaker = Caretaker(data.absolute(), settings.wiring.broken, box.post, console.say)
        box.watchers.append(caretaker)
        box.reporters.append(caretaker.report)
        closing.callback(caretaker.close)
        easel = Easel(display) if display else None

        closing.callback(lambda: box.board.close())
        board.open(gate_to(box, settings.wiring, easel, data.absolute(), console.say))

        from shutbox.coach.coach import Coach  # only now: the first LED does not wait for it

        coach = closing.enter_context(contextlib.closing(Coach(box, bool(settings.http))))
        box.viewers.append(coach.show)
        ledger.attach(box, coach.expectations)
        ledger.start()
        coach.start()
        caretaker.start()
        if easel:
            closing.callback(_painting(box, easel, console).close)
        yield Running(box, console, ledger)


def _painting(box: Box, display: Display, console: Console) -> Painter:
    def on_status(trouble: str | None) -> None:
        box.screen_works(trouble is None)
        console.screen_status(trouble)

    painter = Painter(display, on_status)
    box.viewers.append(painter.show)
    console.instructs = False
    painter.start()
    return painter

"""The boards that a box can be wired to, and its screen."""

from shutbox.wiring import Wiring
from shutbox.wiring.board import Board, Display


def hardware(wiring: Wiring) -> tuple[Board, Display | None]:
    """Each kind of board loads only its own library."""
    if wiring.kind == "serial":
        from shutbox.boards.serial.board import SerialBoard
        from shutbox.boards.serial.ports import Ports

        board = SerialBoard(wiring, Ports(wiring.port))
        return board, board if wiring.has_screen else None
    from shutbox.boards.gpio import GpioBoard
    from shutbox.boards.oled import Oled
    from shutbox.boards.pins import choose_factory

    display = Oled(wiring.display, rotate=wiring.rotate) if wiring.has_screen else None
    return GpioBoard(wiring, choose_factory(wiring)), display

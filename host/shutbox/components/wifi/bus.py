"""Calls on the system's D-Bus, where names stay bytes and no password is on a command line.

jeepney loads at the first call, in the caller's thread, so that the LEDs do not wait for it.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from shutbox.components.wifi.radio import RadioError

PATIENCE = 30  # seconds for an answer
_DBUS = "org.freedesktop.DBus"


class Bus:
    """One program on the bus. Its members are named without the program's own name in front."""

    def __init__(self, program: str) -> None:
        self._program = program
        self._connection: Any = None

    def call(self, path: str, method: str, signature: str = "", *arguments: object) -> Any:
        return self._ask(self._program, path, *self._split(method), signature, *arguments)

    def get(self, path: str, name: str) -> Any:
        properties = f"{_DBUS}.Properties"
        return self._ask(self._program, path, properties, "Get", "ss", *self._split(name))[1]

    @contextlib.contextmanager
    def hearing(self, path: str, signal: str) -> Iterator[Callable[[float], Any]]:
        """Gives a function that waits so many seconds for the next signal, or returns None."""
        from jeepney import MatchRule

        interface, member = self._split(signal)
        rule = MatchRule(type="signal", path=path, interface=interface, member=member)
        with self._connected() as connection, connection.filter(rule, bufsize=100) as heard:

            def hear(seconds: float) -> Any:
                with contextlib.suppress(TimeoutError):
                    return connection.recv_until_filtered(heard, timeout=seconds).body

            self._ask(_DBUS, "/", _DBUS, "AddMatch", "s", rule.serialise())
            try:
                yield hear
            finally:
                self._ask(_DBUS, "/", _DBUS, "RemoveMatch", "s", rule.serialise())

    def _split(self, name: str) -> list[str]:
        return f"{self._program}.{name}".rsplit(".", 1)

    def _ask(
        self, program: str, path: str, interface: str, method: str, signature: str, *values: object
    ) -> Any:
        """The first value of the answer, if it has any."""
        with self._connected() as connection:
            from jeepney import DBusAddress, DBusErrorResponse, MessageType, new_method_call

            call = new_method_call(DBusAddress(path, program, interface), method, signature, values)
            answer = connection.send_and_get_reply(call, timeout=PATIENCE)
        if answer.header.message_type is MessageType.error:
            raise RadioError(str(DBusErrorResponse(answer)))
        return answer.body[0] if answer.body else None

    @contextlib.contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            from jeepney.io.blocking import open_dbus_connection

            self._connection = self._connection or open_dbus_connection("SYSTEM", False, PATIENCE)
            yield self._connection
        except TimeoutError as error:
            raise RadioError(f"{self._program} does not answer.") from error
        except (OSError, ImportError) as error:
            self._connection = None
            raise RadioError(f"D-Bus: {error}") from error

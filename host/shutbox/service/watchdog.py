"""Tells systemd that the game's loop is still turning. Outside systemd it does nothing."""

import contextlib
import os
import socket
import sys
import time
from collections.abc import Callable
from math import inf


class Watchdog:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        # A program that a service starts inherits these, and must not answer in its parent's name.
        is_ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        path = os.environ.get("NOTIFY_SOCKET", "") if is_ours else ""
        self._address = "\0" + path[1:] if path.startswith("@") else path
        patience = os.environ.get("WATCHDOG_USEC", "")
        self._every = int(patience) / 3e6 if patience.isdigit() else inf
        self._clock = clock
        self._fed_at: float | None = None

    def feed(self) -> None:
        """Call it at every pass. The first also says that the box has started."""
        now = self._clock()
        if self._fed_at is None or now - self._fed_at >= self._every:
            self._notify(b"READY=1\nWATCHDOG=1" if self._fed_at is None else b"WATCHDOG=1")
            self._fed_at = now

    def _notify(self, message: bytes) -> None:
        if self._address and sys.platform != "win32":  # which has no such socket
            with (
                contextlib.suppress(OSError),
                socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
            ):
                systemd.setblocking(False)
                systemd.sendto(message, self._address)

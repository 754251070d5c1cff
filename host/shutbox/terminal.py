"""Signals, standard output and standard error, for a box that must outlive its terminal.

A pipe may fill, a terminal may be paused or hung up, and a stream may be closed from the start.
None of that may hold up a flap, or keep the program from ending.
"""

import contextlib
import io
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import TextIO

MOST_WAITING = 1000  # writes; later ones are dropped
LAST_WORDS = 0.5  # seconds that a stream gets at the end to take what waits


def on_stop(stop: Callable[[], None]) -> None:
    """Calls `stop` at Ctrl+C, at a request to end, and when the terminal hangs up."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        stops.append(signal.SIGBREAK)
    else:
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or printing from the background could pause
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # under nohup, play on
            stops.append(signal.SIGHUP)
    for each in stops:
        signal.signal(each, lambda *_: stop())


class BackgroundWriter(io.TextIOBase):
    """Writes to a stream's file from a thread of its own, and never waits or raises."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._waiting: queue.Queue[str | None] = queue.Queue(MOST_WAITING)
        self._thread = threading.Thread(target=self._run, name="terminal", daemon=True)
        self._thread.start()

    def write(self, text: str) -> int:
        if not isinstance(text, str):  # click asks in this way whether a stream takes bytes
            raise TypeError("write() takes text")
        with contextlib.suppress(queue.Full):
            self._waiting.put_nowait(text)
        return len(text)

    def finish(self) -> None:
        with contextlib.suppress(queue.Full):
            self._waiting.put(None, timeout=LAST_WORDS)
            self._thread.join(LAST_WORDS)

    def _run(self) -> None:
        for text in iter(self._waiting.get, None):
            if self._stream:
                with contextlib.suppress(OSError, ValueError):
                    self._write(text, self._stream)

    @staticmethod
    def _write(text: str, stream: TextIO) -> None:
        try:
            file = stream.fileno()
        except io.UnsupportedOperation:  # it is in memory, and cannot stall
            stream.write(text)
            return
        # Unbuffered: a write stuck on a full pipe must not hold the stream's lock at exit.
        data = text.encode(stream.encoding, "replace")
        while data:
            data = data[os.write(file, data) :]

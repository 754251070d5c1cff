"""A screen that the doctor can borrow from the game, and draw on without waiting for it."""

import contextlib
import queue
import threading

from shutbox.boards.oled import Display, Picture


class Easel:
    """To the game's painter, it is the Display."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._painting: Picture | None = None
        self._cover: Picture | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._nudges: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="easel", daemon=True)

    def show(self, picture: Picture) -> None:
        with self._lock:
            self._painting = picture
            self._display.show(self._cover or picture)

    def cover(self, picture: Picture | None) -> None:
        """Never blocks. None gives the screen back."""
        self._cover = picture
        self._nudges.put(None)
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        self._closed = True
        if self._lock.acquire(timeout=1):  # a hung bus must not keep the program from ending
            try:
                self._display.close()
            finally:
                self._lock.release()

    def _run(self) -> None:
        sent = None
        while True:
            self._nudges.get()
            # The painter, or the doctor's own check, is the one to tell of a missing screen.
            with self._lock, contextlib.suppress(OSError):
                picture = self._cover or self._painting
                if picture and picture is not sent and not self._closed:
                    self._display.show(sent := picture)

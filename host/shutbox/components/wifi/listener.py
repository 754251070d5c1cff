"""A very small HTTP server for the probes: one thread, which sleeps until it is asked."""

import contextlib
import re
import selectors
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from shutbox.box.run import start_thread
from shutbox.components.wifi.probes import Answer

MOST_CONNECTIONS = 32
LONGEST_REQUEST = 8192  # bytes
PATIENCE = 10.0  # seconds for a whole request
PAUSE = 0.005  # after each pass, so that a flood cannot keep the processor from the game

_REQUEST = re.compile(r"(GET|HEAD) (/[^? ]*)\S* HTTP/1\.[01]\r\n")
_HOST = re.compile(r"\r\nhost:[ \t]*(\S*)", re.IGNORECASE)


@dataclass
class _Asking:
    phone: str
    until: float
    said: bytes = b""


class Listener:
    def __init__(self, address: tuple[str, int], answer: Callable[[str, str, str], Answer]) -> None:
        """`answer` is given the phone's address, the host and the path. Raises OSError."""
        self._answer = answer
        self._asking: dict[socket.socket, _Asking] = {}  # the oldest first
        with contextlib.ExitStack() as opened:
            self._socket = opened.enter_context(socket.create_server(address))
            self._socket.setblocking(False)
            self._stop, self._stopped = map(opened.enter_context, socket.socketpair())
            self._selector = opened.enter_context(selectors.DefaultSelector())
            for each in self._socket, self._stopped:
                self._selector.register(each, selectors.EVENT_READ)
            self._opened = opened.pop_all()
        self._thread = start_thread("portal", self._serve)

    def close(self) -> None:
        self._stop.close()
        self._thread.join()

    def _serve(self) -> None:
        with self._opened:
            while self._stopped not in (ready := self._wait()):
                for link, asking in list(self._asking.items()):
                    is_over = link in ready and self._hear(link, asking)
                    if is_over or time.monotonic() >= asking.until:
                        self._drop(link)
                if self._socket in ready:
                    self._accept()
                time.sleep(PAUSE)
            for link in list(self._asking):
                self._drop(link)

    def _wait(self) -> list[object]:
        oldest = next(iter(self._asking.values()), None)
        seconds = oldest.until - time.monotonic() if oldest else None
        return [key.fileobj for key, _events in self._selector.select(seconds)]

    def _accept(self) -> None:
        try:
            link, (phone, _port) = self._socket.accept()
        except OSError:  # it has left already, or the process is out of files for now
            return
        link.setblocking(False)
        self._asking[link] = _Asking(phone, time.monotonic() + PATIENCE)
        self._selector.register(link, selectors.EVENT_READ)
        if len(self._asking) > MOST_CONNECTIONS:  # silent ones must not keep a phone out
            self._drop(next(iter(self._asking)))

    def _hear(self, link: socket.socket, asking: _Asking) -> bool:
        """Whether it is done with. Any answer fits the kernel's buffer, so sending never waits."""
        try:
            asking.said += (more := link.recv(LONGEST_REQUEST - len(asking.said)))
            if b"\r\n\r\n" not in asking.said:
                return not more or len(asking.said) >= LONGEST_REQUEST
            link.send(self._reply(asking.phone, asking.said.decode("latin-1")))
        except OSError:
            pass
        return True

    def _reply(self, phone: str, request: str) -> bytes:
        asked, host = _REQUEST.match(request), _HOST.search(request)
        status, headers, body = (
            self._answer(phone, host[1] if host else "", asked[2]) if asked else Answer(400, {})
        )
        headers = headers | {"Cache-Control": "no-store", "Connection": "close"}
        if status != HTTPStatus.NO_CONTENT:
            headers["Content-Length"] = str(len(body.encode()))
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        sent = body if asked and asked[1] == "GET" else ""
        return f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{head}\r\n{sent}".encode()

    def _drop(self, link: socket.socket) -> None:
        self._selector.unregister(link)
        del self._asking[link]
        link.close()

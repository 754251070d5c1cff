"""A plain file server on loopback, for the site's tests and its benchmark."""

import contextlib
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from math import inf
from pathlib import Path
from typing import Any


class FileServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, bytes_a_second: float = inf) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked: list[str] = []
        self.missing: tuple[str, ...] = ()  # no path that ends in one of these is found
        self._rate, self._line = bytes_a_second, threading.Lock()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def wait_to_send(self, size: int) -> None:
        with self._line:  # all connections share it
            time.sleep(size / self._rate)

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: FileServer

    def do_GET(self) -> None:
        self.server.asked.append(self.path)
        with contextlib.suppress(ConnectionError):
            self.send_error(404) if self.path.endswith(self.server.missing) else super().do_GET()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        while chunk := source.read(32_768):
            self.server.wait_to_send(len(chunk))
            outputfile.write(chunk)

    def log_message(self, format: str, *args: Any) -> None:
        pass

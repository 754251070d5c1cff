"""The web server's socket and thread. aiohttp loads in that thread, so the LEDs do not wait."""

import contextlib
import errno
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from shutbox.errors import Failure
from shutbox.settings import Address
from shutbox.web.network import local_address

if TYPE_CHECKING:
    from shutbox.web.app import Site

KERNEL_BUFFER = 16 * 1024  # each way; left alone, it grows to megabytes for one who never reads
UNHEARD_SECONDS = 30  # before giving up on a phone that left the Wi-Fi without a word


class Server:
    def __init__(self, address: Address, hosts: tuple[str, ...] = ()) -> None:
        self.names = {address.host, *hosts}
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        try:
            self.listener = socket.create_server(address, family=family, backlog=256)
        except (OSError, UnicodeError) as error:
            raise Failure(_why_not(address, error)) from error
        self.listening = Address(*self.listener.getsockname()[:2])  # numeric, even if given a name
        self.address = Address(address.host, self.listening.port)
        _limit(self.listener)

    @property
    def url(self) -> str:
        return f"http://{local_address(self.address)}/"

    def start(self, make_site: Callable[[], "Site"]) -> None:
        """Serves until the program ends."""
        threading.Thread(
            target=lambda: make_site().serve(self.listener), name="web", daemon=True
        ).start()

    def open_in_browser(self) -> None:
        import webbrowser  # a real box has no use for it

        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()


def _limit(listener: socket.socket) -> None:
    """Every connection inherits these."""
    for buffer in socket.SO_SNDBUF, socket.SO_RCVBUF:
        listener.setsockopt(socket.SOL_SOCKET, buffer, KERNEL_BUFFER)
    with contextlib.suppress(AttributeError, OSError):  # only Linux has it
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNHEARD_SECONDS * 1000)


def _why_not(address: Address, error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        other = Address(address.host, address.port % 65535 + 1)
        return (
            f"Port {address.port} is in use, perhaps by another shutbox.\n"
            f"Stop that program, or choose another port: --http {other}"
        )
    return (
        f"The pages cannot be served at {address}: {error}\n"
        "Give --http an address of this machine and a port above 1023, as 127.0.0.1:8099."
    )

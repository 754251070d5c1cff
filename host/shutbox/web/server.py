"""The web server's socket and thread. aiohttp loads in that thread, so the LEDs do not wait."""

import contextlib
import errno
import socket
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from shutbox.errors import Failure
from shutbox.language import _
from shutbox.settings import Address
from shutbox.web.network import local_address

if TYPE_CHECKING:
    from shutbox.box import Box
    from shutbox.console import Console
    from shutbox.web.app import Site

RETRY = 5
KERNEL_BUFFER = 16 * 1024  # each way; left alone, it grows to megabytes for one who never reads
UNHEARD_SECONDS = 30  # before giving up on a phone that left the Wi-Fi without a word

Tell = Callable[[str, str], None]  # a notice for the screen, or "" for none; a line for the console


def tell_the_table(box: "Box", console: "Console") -> Tell:
    def tell(notice: str, line: str) -> None:
        console.say(line)
        box.post("pages", notice)

    return tell


class Server:
    def __init__(self, address: Address, hosts: tuple[str, ...] = ()) -> None:
        self.address, self.names = address, {address.host, *hosts}
        self._is_listening = False

    def listen(self) -> None:
        """For a caller that is useless without its page. Otherwise `start` keeps trying."""
        address = self.address
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        try:
            self.listener = socket.create_server(address, family=family, backlog=256)
        except (OSError, UnicodeError) as error:
            raise Failure(_why_not(address, error)) from error
        self.listening = Address(*self.listener.getsockname()[:2])  # numeric, even if given a name
        self.address, self._is_listening = Address(address.host, self.listening.port), True
        _limit(self.listener)

    @property
    def url(self) -> str:
        return f"http://{local_address(self.address)}/"

    def start(self, make_site: Callable[[], "Site"], tell: Tell) -> None:
        """Serves until the program ends. No failure leaves the thread, but through `tell`."""
        threading.Thread(target=self.run, args=[make_site, tell], name="web", daemon=True).start()

    def run(self, make_site: Callable[[], "Site"], tell: Tell) -> None:
        told = ""
        while not self._is_listening:
            try:
                self.listen()
            except Failure as failure:
                if told != str(failure):
                    told = str(failure)
                    retrying = _("Play goes on without the pages, which are tried every {count} s.")
                    notice = (
                        _("No pages: port in use")
                        if _is_taken(failure.__cause__)
                        else _("No pages: no address")
                    )
                    tell(notice, f"{told}\n{retrying.format(count=RETRY)}")
                time.sleep(RETRY)
        if told:
            tell("", _("The pages are back."))
        try:
            make_site().serve(self.listener)
        except Exception as error:
            self.listener.close()  # or browsers would wait for ever
            why = _("The pages have failed: {error}. Play goes on. Run `shutbox doctor`.")
            tell(_("The pages have failed"), why.format(error=repr(error)))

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


def _is_taken(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno == errno.EADDRINUSE


def _why_not(address: Address, error: Exception) -> str:
    if _is_taken(error):
        cause = _("Port {port} is in use, perhaps by another shutbox.")
        cure = _("Stop that program, or choose another port: --http {other}")
    else:
        cause = _("The pages cannot be served at {address}: {error}")
        cure = _("Give --http an address of this machine and a port above 1023, as 127.0.0.1:8099.")
    other = Address(address.host, address.port % 65535 + 1)
    return f"{cause}\n{cure}".format(port=address.port, other=other, address=address, error=error)

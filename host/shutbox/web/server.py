"""The web server's socket and thread. aiohttp loads in that thread, so the LEDs do not wait."""

import contextlib
import errno
import socket
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from shutbox.box.box import Box
from shutbox.box.run import start_thread
from shutbox.errors import Failure
from shutbox.keys.addresses import Address
from shutbox.referee.commands import Post
from shutbox.table.notice import Notice
from shutbox.web.network import local_address, unmapped
from shutbox.words import notices, troubles

if TYPE_CHECKING:
    import asyncio

RETRY = 5
KERNEL_BUFFER = 16 * 1024  # each way; left alone, it grows to megabytes for one who never reads
WIDE_BUFFER = 256 * 1024  # for the owner's files
UNHEARD_SECONDS = 30  # before giving up on a phone that left the Wi-Fi without a word
OPEN_FILES = 1024


class Served(Protocol):
    def serve(self, listener: socket.socket) -> None: ...


class Server:
    def __init__(self, address: Address, hosts: tuple[str, ...] = ()) -> None:
        self.address, self.names = address, {address.host, *hosts}
        self._is_listening = False

    def listen(self) -> None:
        """For a caller that is useless without its page. Otherwise `start` keeps trying."""
        address = self.address
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        takes_both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        try:
            self.listener = socket.create_server(
                address, family=family, backlog=256, dualstack_ipv6=takes_both
            )
        except (OSError, UnicodeError) as error:
            raise Failure(_why_not(address, error)) from error
        # Numeric, even if given a name.
        self.listening = Address(*unmapped(self.listener.getsockname())[:2])
        self.address, self._is_listening = Address(address.host, self.listening.port), True
        _limit(self.listener)
        _allow_files()

    @property
    def url(self) -> str:
        return f"http://{local_address(self.address)}/"

    def start(self, make_site: Callable[[], Served], box: Box) -> None:
        """Serves until the program ends. A failure is told to the box, and goes no further."""
        start_thread("web", self.run, make_site, box)

    def run(self, make_site: Callable[[], Served], box: Box) -> None:
        def tell(notice: str, line: str) -> None:
            box.say(line)
            box.submit(Post("pages", Notice(notice) if notice else None))

        told = ""
        while not self._is_listening:
            try:
                self.listen()
            except Failure as failure:
                if told != str(failure):
                    told = str(failure)
                    is_taken = _is_taken(failure.__cause__)
                    notice = notices.PORT_IN_USE if is_taken else notices.NO_ADDRESS
                    tell(notice, f"{told}\n{troubles.RETRYING_PAGES(count=RETRY)}")
                time.sleep(RETRY)
        if told:
            tell("", troubles.PAGES_ARE_BACK())
        try:
            make_site().serve(self.listener)
        except Exception as error:
            self.listener.close()  # or browsers would wait for ever
            tell(notices.PAGES_FAILED, troubles.PAGES_HAVE_FAILED(error=repr(error)))

    def open_in_browser(self) -> None:
        import webbrowser  # a real box has no use for it

        start_thread("browser", webbrowser.open, self.url)  # some return only when they are closed


def _limit(listener: socket.socket) -> None:
    """Every connection inherits these."""
    for buffer in socket.SO_SNDBUF, socket.SO_RCVBUF:
        listener.setsockopt(socket.SOL_SOCKET, buffer, KERNEL_BUFFER)
    with contextlib.suppress(AttributeError, OSError):  # only Linux has it
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNHEARD_SECONDS * 1000)


def _allow_files() -> None:
    """macOS starts a program with 256, which viewers could take and leave the games none."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:
            with contextlib.suppress(ValueError):  # the owner has forbidden it
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most))


def widen(link: "asyncio.Transport | None") -> None:
    """The usual buffers would make a large file crawl."""
    if link and not link.is_closing():
        for buffer in socket.SO_SNDBUF, socket.SO_RCVBUF:
            link.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, buffer, WIDE_BUFFER)


def _is_taken(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno == errno.EADDRINUSE


def _why_not(address: Address, error: Exception) -> str:
    if not _is_taken(error):
        cause = troubles.CANNOT_SERVE(address=address, error=error)
        return f"{cause}\n{troubles.CHOOSE_ANOTHER_ADDRESS()}"
    cure = troubles.CHOOSE_ANOTHER_PORT(other=Address(address.host, address.port % 65535 + 1))
    return f"{troubles.PORT_IS_TAKEN(port=address.port)}\n{cure}"

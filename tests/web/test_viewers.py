"""A crowd of viewers on loopback, some of whom never read."""

import asyncio
import contextlib
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.afar import TRUSTING

from shutbox.keys.addresses import Address
from shutbox.web import certificate
from shutbox.web.app import Site
from shutbox.web.connections import HANDSHAKE, greediest
from shutbox.web.server import Server
from shutbox.web.stream import MOST_VIEWERS, PATIENCE_SECONDS


class Crowd:
    def __init__(self, address):
        self.address, self.links = address, []

    async def connect(self, route=None, holds=None, source="127.0.0.1"):
        link = socket.socket()
        self.links.append(link)
        link.setblocking(False)
        link.bind((source, 0))
        if holds:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, holds)
        await asyncio.get_running_loop().sock_connect(link, self.address)
        if route:
            link.send(f"GET {route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        return link

    async def viewer(self, holds=None, source="127.0.0.1"):
        link = await self.connect("/api/events", holds, source)
        assert b" 200 " in await read(link, until=b"event: beat")
        return link

    async def status(self, route):
        return int((await read(await self.connect(route), until=b"\r\n\r\n")).split()[1])


async def read(link, until=None):
    """Up to those bytes, or else to the end."""
    heard = b""
    with contextlib.suppress(ConnectionResetError):
        while not (until and until in heard):
            if not (more := await asyncio.get_running_loop().sock_recv(link, 65536)):
                break
            heard += more
    assert not until or until in heard
    return heard


async def skip(seconds):
    """Moves the server's clock on, and lets it do what has fallen due."""
    loop = asyncio.get_running_loop()
    loop.time = lambda really=loop.time: really() + seconds
    await asyncio.sleep(0.01)


@pytest.fixture
def server():
    server = Server(Address("127.0.0.1", 0))
    server.listen()
    return server


@pytest.fixture
def site(server, box):
    return Site(server, box.box)


@pytest.fixture
def with_crowd(server, site):
    crowd = Crowd(server.address)

    async def run(test):
        serving = asyncio.create_task(site.serving(server.listener))
        async with asyncio.timeout(120):
            await test(crowd)
        serving.cancel()

    def on_the_servers_kind_of_loop(test):
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run(test))

    # In a thread, because Playwright may have a loop running in this one.
    with ThreadPoolExecutor() as pool, server.listener:
        yield lambda test: pool.submit(on_the_servers_kind_of_loop, test).result()
    for link in crowd.links:
        link.close()


def post(box, notice):
    box.post("test", notice)
    box.wait(0)


def test_those_who_never_read_are_dropped_and_the_others_keep_up(box, with_crowd):
    async def test(crowd):
        stalled = [await crowd.viewer(holds=8192) for _ in range(50)]
        reading = [await crowd.viewer() for _ in range(150)]
        for turn in range(20):
            post(box, f"{'word ' * 800} turn {turn}.")
            await asyncio.gather(*(read(link, b"turn %d." % turn) for link in reading))
        assert await crowd.status("/api/state") == 200
        await skip(PATIENCE_SECONDS)
        for link in stalled:
            assert len(await read(link)) < 64 * 1024  # all that was held for it
        post(box, "last orders")
        await asyncio.gather(*(read(link, b"last orders") for link in reading))

    with_crowd(test)


def test_one_viewer_too_many_gets_503_until_another_leaves(with_crowd):
    async def test(crowd):
        viewers = [await crowd.viewer() for _ in range(MOST_VIEWERS)]
        assert await crowd.status("/api/events") == 503
        assert await crowd.status("/api/state") == 200
        viewers[0].close()
        while await crowd.status("/api/events") == 503:
            await asyncio.sleep(0.01)

    with_crowd(test)


def test_one_address_cannot_lock_the_television_out(box, with_crowd):
    async def test(crowd):
        greedy = [await crowd.viewer() for _ in range(MOST_VIEWERS)]
        television = await crowd.viewer(source="127.0.0.2")
        phones = [await crowd.viewer(source="127.0.0.3") for _ in range(20)]  # behind one router
        assert await crowd.status("/api/events") == 503
        post(box, "still here")
        for link in television, *phones, *greedy[:-21]:
            await read(link, b"still here")
        for link in greedy[-21:]:
            assert b"still here" not in await read(link)

    with_crowd(test)


def test_one_address_cannot_push_out_the_connection_of_another(with_crowd, mocker):
    mocker.patch("shutbox.web.connections.MOST_CONNECTIONS", 10)

    async def test(crowd):
        phone = await crowd.connect(source="127.0.0.2")
        silent = [await crowd.connect() for _ in range(100)]
        assert [await read(link) for link in silent[:91]] == [b""] * 91
        phone.send(b"GET /api/state HTTP/1.1\r\nHost: localhost\r\n\r\n")
        await read(phone, b"200 OK")

    with_crowd(test)


@pytest.mark.parametrize(
    ("addresses", "leaves"),
    [
        (["fd00:1::1", "fd00:1::1", "fd00:2::1", "fd00:2::2", "fd00:2::3"], 2),
        (["fe80::1%eth0", "fe80::2%eth0", "fe80::2%eth0"], 1),
        (["10.0.0.1", "10.0.0.2", "10.0.0.3", "10.0.1.1", "10.0.1.1"], 3),
    ],
)
def test_the_addresses_of_one_ipv6_network_count_together(addresses, leaves):
    links = [asyncio.Transport({"peername": (address, 1)}) for address in addresses]
    assert greediest(links) is links[leaves]


def test_silent_connections_make_way_and_viewers_do_not(box, with_crowd, mocker):
    mocker.patch("shutbox.web.connections.MOST_CONNECTIONS", 10)

    async def test(crowd):
        viewer = await crowd.viewer()
        silent = [await crowd.connect() for _ in range(30)]
        assert await crowd.status("/api/state") == 200
        assert [await read(link) for link in silent[:22]] == [b""] * 22
        post(box, "still here")
        await read(viewer, b"still here")

    with_crowd(test)


def test_only_the_latest_of_what_changed_is_sent_and_a_beat_fills_the_silence(
    box, with_crowd, mocker
):
    mocker.patch("shutbox.web.stream.HEARTBEAT_SECONDS", 0.5)

    async def test(crowd):
        viewer = await crowd.viewer()
        for count in range(100):
            post(box, f"count {count}")
        heard = await read(viewer, b"count 99") + await read(viewer, b"event: beat")
        assert heard.count(b"event: ") - heard.count(b"event: beat") == 1

    with_crowd(test)


@pytest.fixture
def encrypted(site):
    context = certificate.context(certificate.made())

    async def encryption():
        return context

    site.encryption = encryption


@pytest.mark.usefixtures("encrypted")
@pytest.mark.parametrize("bound", ["MOST_CONNECTIONS", "MOST_ENCRYPTED"])
def test_unfinished_handshakes_count_and_make_way_for_the_owner(with_crowd, mocker, bound):
    mocker.patch(f"shutbox.web.connections.{bound}", 10)

    async def test(crowd):
        link = await crowd.connect(source="127.0.0.2")
        reader, owner = await asyncio.open_connection(sock=link, ssl=TRUSTING, server_hostname="")
        stalled = []
        for _ in range(40):
            stalled.append(await crowd.connect())
            stalled[-1].send(HANDSHAKE)
        assert [await read(link) for link in stalled[:31]] == [b""] * 31
        owner.write(b"GET /api/words HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"200 OK" in await reader.readline()
        owner.transport.abort()

    with_crowd(test)


@pytest.mark.usefixtures("encrypted")
def test_silence_is_closed_before_a_handshake_and_within_one(with_crowd, mocker):
    mocker.patch("shutbox.web.connections.IDLE_SECONDS", 0.2)

    async def test(crowd):
        silent, stalled = await crowd.connect(), await crowd.connect()
        stalled.send(HANDSHAKE)
        assert (await read(silent), await read(stalled)) == (b"", b"")

    with_crowd(test)

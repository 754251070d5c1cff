"""Keeping the number of connections within bounds, and sharing the places fairly."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from ipaddress import ip_network

from aiohttp import web

MOST_CONNECTIONS = 384  # every viewer, and room for requests; well under a process's 1024 files
AT_ONCE = 32  # taken from the kernel's queue, so a flood passes the bound by little, and briefly


async def serve_within_bounds(
    listener: socket.socket, server: web.Server, is_viewer: Callable[[object], bool]
) -> None:
    loop = asyncio.get_running_loop()

    def make_room() -> None:
        links = [each.transport for each in server.connections if each.transport]
        links = [link for link in links if not link.is_closing()]
        for _ in range(len(links) - MOST_CONNECTIONS):
            others = [link for link in links if not link.is_closing() and not is_viewer(link)]
            # The oldest goes, not the newest: silent ones must not keep a phone out.
            greediest(others).abort()

    def connect() -> asyncio.Protocol:
        loop.call_later(0, make_room)  # by then, the new connection counts
        return server()

    async with await loop.create_server(connect, sock=listener, backlog=AT_ONCE) as serving:
        listener.listen(MOST_CONNECTIONS)  # asyncio has cut the queue to AT_ONCE
        await serving.serve_forever()


def peer(link: asyncio.Transport) -> str:
    return str((link.get_extra_info("peername") or [""])[0])


def greediest(links: Sequence[asyncio.Transport]) -> asyncio.Transport:
    """The first link of the address that has most, in the network that has most."""
    peers = [peer(link) for link in links]
    by_address, by_network = Counter(peers), Counter(map(_network, peers))
    address = max(by_address, key=lambda each: (by_network[_network(each)], by_address[each]))
    return links[peers.index(address)]


@lru_cache(2 * MOST_CONNECTIONS)
def _network(address: str) -> str:
    """One IPv6 machine may take any number of addresses, but all in one /64."""
    if ":" not in address:
        return address
    return str(ip_network((address.partition("%")[0], 64), strict=False))

"""How fast the table's code may be guessed.

A limit must turn away right codes too, or it would slow nobody. Each address has an allowance of
its own, so one guesser delays only itself. Many addresses also meet a shared one, from which a
phone that was right last time is exempt.
"""

from dataclasses import dataclass
from math import inf

MOST_CLIENTS = 1024


@dataclass
class Allowance:
    """`burst` at once, then one `every` so many seconds."""

    burst: int = 5
    every: float = 20
    was_right: bool = False
    _whole_at: float = -inf

    def wait(self, now: float) -> float:
        return max(self._whole_at - now - (self.burst - 1) * self.every, 0)

    def spend(self, now: float) -> None:
        self._whole_at = max(self._whole_at, now) + self.every


class Guesses:
    def __init__(self) -> None:
        self._clients: dict[str, Allowance] = {}  # by address, the longest unseen first
        self._shared = Allowance(burst=30, every=2)

    def __len__(self) -> int:
        return len(self._clients)

    def wait(self, address: str, now: float) -> float:
        """Seconds until a code from this address may be looked at."""
        own = self._clients.get(address, Allowance())
        return max(own.wait(now), 0 if own.was_right else self._shared.wait(now))

    def count(self, address: str, is_right: bool, now: float) -> None:
        own = self._clients[address] = self._clients.pop(address, Allowance())
        if not is_right:
            own.spend(now)
            self._shared.spend(now)
        own.was_right = is_right
        if len(self._clients) > MOST_CLIENTS:
            del self._clients[next(iter(self._clients))]

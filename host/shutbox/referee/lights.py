"""Each signal's pattern, and the buzzer's tunes. Only legal moves ever stand still."""

from enum import Enum, auto
from functools import lru_cache
from math import inf
from typing import Generic, TypeVar

from shutbox.game.pieces import NO_FLAPS, Dice, Flaps
from shutbox.wiring.board import Meaning, Signal

# These flaps for so many seconds, then the next step, round and round.
Pattern = tuple[tuple[Flaps, float], ...]
FLASH = 0.345  # seconds; nothing lights a flap more than three times in one


@lru_cache(maxsize=32)
def pattern_of(signal: Signal) -> Pattern:
    flaps, move, row = signal.flaps, signal.move, sorted(signal.flaps)
    match signal.meaning:
        case Meaning.BEST if move & flaps and flaps - move:
            # It is mostly lit, and beside lit flaps, so its wink cannot pass for wrong.
            return (flaps, 0.45), (flaps - move, 0.15)
        case Meaning.WRONG:
            return (flaps, FLASH / 2), (NO_FLAPS, FLASH / 2)
        case Meaning.RAISE:
            return (flaps, 0.6), (NO_FLAPS, 0.4)
        case Meaning.HOUSE if move:
            wink = (flaps - move, 0.15), (flaps, 0.15)
            return *wink, *wink, (flaps - move, inf)
        case Meaning.DICE:
            return _each_die(signal.dice, signal.seconds / len(signal.dice))
        case Meaning.ATTRACT:
            return *_one_by_one(row, 0.14), (NO_FLAPS, 2.5)
        case Meaning.TUMBLE:
            return _one_by_one(row[::3] + row[2::3] + row[1::3], max(0.06, FLASH / len(row)))
        case Meaning.SUSPENSE:  # the lid of SHUT, which does not quite close
            return *_closing_in(row, 0.5)[:-1], (NO_FLAPS, 0.7)
        case Meaning.SHUT:
            return (*_closing_in(row, 0.45), (NO_FLAPS, 0.1)) * 4
        case Meaning.WIN:  # every third light marches, like a fairground sign
            return tuple((frozenset(row[start::3]), FLASH / 3) for start in range(3)) * 6
        case Meaning.LAMP_TEST:  # each in turn shows crossed wires
            return *_one_by_one(row, 0.4), (flaps, 4.0)
        case Meaning.FAULTY:
            return (flaps, 0.25), (NO_FLAPS, 0.25)
    return ((flaps, inf),)


def length(signal: Signal) -> float:
    return sum(seconds for _flaps, seconds in pattern_of(signal))


def _each_die(dice: Dice, share: float) -> Pattern:
    """The flap of each face in turn, with a gap so that a double reads as two."""
    steps = [((frozenset({die}), share * 0.8), (NO_FLAPS, share * 0.2)) for die in dice]
    return *(step for pair in steps for step in pair), (NO_FLAPS, inf)


def _closing_in(row: list[int], seconds: float) -> Pattern:
    """Two lights, from the ends of the row to its middle, like a lid."""
    pairs = [frozenset({row[i], row[-1 - i]}) for i in range((len(row) + 1) // 2)]
    return tuple((pair, seconds / len(pairs)) for pair in pairs)


def _one_by_one(flaps: list[int], seconds: float) -> Pattern:
    return tuple((frozenset({flap}), seconds) for flap in flaps)


class Sound(Enum):
    TICK = auto()
    WRONG = auto()
    SHUT = auto()
    WIN = auto()
    SUSPENSE = auto()
    GROAN = auto()
    LEAD = auto()
    CHAMPION = auto()
    # The self-test's
    NEXT = auto()
    HEARD = auto()
    SIREN = auto()


# Hertz and seconds, for each note.
Tune = tuple[tuple[int, float], ...]

SILENCE: Tune = ((0, inf),)
# High notes, because a piezo disc is loudest between 2 and 4 kHz.
_G6, _C7, _E7, _G7, _C8 = 1568, 2093, 2637, 3136, 4186

TUNES: dict[Sound, Tune] = {
    Sound.TICK: ((_G7, 0.02), *SILENCE),
    Sound.WRONG: ((220, 0.12), (0, 0.04), (180, 0.2), *SILENCE),
    Sound.SHUT: (
        *((note, 0.11) for note in (_G6, _C7, _E7, _G7)),
        (0, 0.08),
        (_E7, 0.11),
        (_G7, 0.11),
        (_C8, 0.45),
        *SILENCE,
    ),
    Sound.WIN: ((_C7, 0.12), (_E7, 0.12), (_G7, 0.3), *SILENCE),
    Sound.SUSPENSE: (  # up an octave, ever faster
        *(
            beat
            for n in range(24)
            for beat in ((round(_G6 * 2 ** (n / 24)), 0.03), (0, 0.1 - n / 250))
        ),
        *SILENCE,
    ),
    Sound.GROAN: ((_G6, 0.2), (1480, 0.2), (1397, 0.2), (1319, 0.5), *SILENCE),
    Sound.LEAD: ((_C7, 0.08), (_G7, 0.2), *SILENCE),
    Sound.CHAMPION: (
        *(
            beat
            for note in (_G6, _G6, _G6, _C7, _E7, _C7, _E7)
            for beat in ((note, 0.14), (0, 0.04))
        ),
        (_G7, 0.4),
        (_C8, 0.8),
        *SILENCE,
    ),
    Sound.NEXT: ((_C7, 0.04), *SILENCE),
    Sound.HEARD: ((_G7, 0.12), *SILENCE),
    Sound.SIREN: ((_C7, 0.2), (_G7, 0.2), (0, 0.6)),
}


T = TypeVar("T")


class PatternPlayer(Generic[T]):
    """A pattern is (value, seconds) steps, played round and round from when it is first seen."""

    def __init__(self, rest: T) -> None:
        self.due = inf  # when the next step begins
        self._pattern: tuple[tuple[T, float], ...] = ((rest, inf),)
        self._step = 0

    def start(self, pattern: tuple[tuple[T, float], ...], now: float) -> None:
        self._pattern, self._step, self.due = pattern, 0, now + pattern[0][1]

    def follow(self, pattern: tuple[tuple[T, float], ...], now: float) -> T:
        if pattern != self._pattern:
            self.start(pattern, now)
        elif now >= self.due:
            self._step = (self._step + 1) % len(pattern)
            self.due = now + pattern[self._step][1]
        return pattern[self._step][0]

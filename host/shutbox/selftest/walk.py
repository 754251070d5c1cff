"""The walk through a box's parts, one prompt at a time. No I/O: the time comes with each call.

It is written as a script that yields whenever it waits. Switches come before LEDs, and no LED
ever points at the flap to lower: a builder would follow it, and two equal swaps would cancel out.
"""

from collections.abc import Callable, Collection, Generator, Iterator
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.selftest.bounce import BounceMeter, Inputs
from shutbox.selftest.findings import Fault, Finding, Notes, Part, diagnosis, paired, singles
from shutbox.wiring import Wiring
from shutbox.wiring.board import ROLL

LISTEN = 1.5  # seconds of hands off, in which chatter shows
READING = 0.3  # a press that begins sooner after a prompt is the last one's bounce
# With no keyboard, nobody can stop the walk, so it must end by itself.
JAMMED = 20.0
PATIENCE = 60.0
LONGEST = 600.0


class Step(Enum):
    LET_GO = auto()
    RAISE_ALL = auto()
    HANDS_OFF = auto()
    PRESS = auto()
    RELEASE = auto()
    LOWER = auto()
    RAISE = auto()
    WHICH_LED = auto()
    ROLL_LAMP = auto()
    SCREEN = auto()
    UPSIDE_DOWN = auto()
    BUZZER = auto()


YES_OR_NO = (Step.ROLL_LAMP, Step.SCREEN, Step.UPSIDE_DOWN, Step.BUZZER)


class Prompt(NamedTuple):
    step: Step
    since: float
    number: int = 0  # the flap, or the LED's output
    mistaken: int | None = None  # the flap, or ROLL, that the last try turned out to be


class Walk:
    def __init__(
        self, wiring: Wiring, parts: Collection[Part], alone: bool, closed: Inputs, now: float
    ) -> None:
        """`alone` is a box with no keyboard, whose ROLL was held to start this."""
        self.wiring, self.parts = wiring, parts
        self.prompt: Prompt | None = None  # None once it is over
        self.done: set[Part] = set()
        self.is_complete = False
        self.takes_taps = alone  # only from a button that is known to be the button
        self.meter = BounceMeter(closed)
        self.notes = Notes(self.meter.charts)
        self.alone, self._now, self._closed = alone, now, closed
        self._ends_at = now + LONGEST if alone else inf
        self._wakes_at = inf
        self._move: Inputs = frozenset()
        self._answer: Flaps | bool | None = None
        self._at_rest: Inputs = frozenset()
        self._script = self._through(parts)
        self._go_on()

    @property
    def findings(self) -> list[Finding]:
        return diagnosis(self.notes, self.wiring)

    def answer(self, answer: Flaps | bool) -> None:
        """The flaps whose LEDs are lit, or yes or no. No is also "nothing happened"."""
        self._answer = answer

    def tapped(self, pressed_at: float) -> None:
        prompt = self.prompt
        if not prompt or prompt.step in YES_OR_NO or pressed_at < prompt.since + READING:
            return
        if self.takes_taps or prompt.step is Step.RAISE_ALL:
            self.answer(False)

    def stop(self) -> None:
        self._script.close()
        self.prompt = None

    def step(self, now: float) -> float:
        """Does what is due, and says when more will be."""
        self._now = now
        for move in self.meter.take_moves(now):
            self._move, self._closed = move, self._closed ^ move
            self._go_on()
        self._move = frozenset()
        self._go_on()
        if now >= self._gives_up_at:
            self.stop()
        return min(self.meter.due, self._wakes_at, self._gives_up_at) if self.prompt else inf

    @property
    def _gives_up_at(self) -> float:
        prompt = self.prompt
        return min(prompt.since + PATIENCE, self._ends_at) if self.alone and prompt else inf

    def _go_on(self) -> None:
        if next(self._script, "over"):
            self.prompt = None

    # The script

    def _through(self, parts: Collection[Part]) -> Generator[None, None, None]:
        if self.alone:
            yield from self._ask(Step.LET_GO, lambda: ROLL not in self._closed, seconds=JAMMED)
            if ROLL in self._closed:
                self.notes.others.append(Finding(Fault.STUCK, ROLL))
                return
        if Part.BUTTON in parts or Part.FLAPS in parts:
            yield from self._ask(Step.RAISE_ALL)
            yield from self._ask(Step.HANDS_OFF, seconds=LISTEN)
            self._at_rest = self.notes.at_rest = self._closed
        for part, script in (
            (Part.BUTTON, self._button),
            (Part.FLAPS, self._flaps),
            (Part.LEDS, self._leds),
            (Part.SCREEN, self._screen),
            (Part.BUZZER, lambda: self._confirm(Step.BUZZER, Fault.NO_BUZZER)),
        ):
            if part in parts:
                yield from script()
                self.done.add(part)
        self.is_complete = True

    def _button(self) -> Iterator[None]:
        yield from self._switch(ROLL, Step.PRESS, Step.RELEASE)
        self.takes_taps = ROLL not in self._at_rest and self.notes.heard[ROLL] == {ROLL}
        if self.wiring.roll_led is not None:
            yield from self._confirm(Step.ROLL_LAMP, Fault.NO_ROLL_LAMP)

    def _flaps(self) -> Iterator[None]:
        for flap in range(1, self.wiring.size + 1):
            yield from self._switch(flap, Step.LOWER, Step.RAISE)

    def _switch(self, flap: int, there: Step, back: Step) -> Iterator[None]:
        owners = {input: owner for owner, input in singles(self.notes.heard).items()}
        mistaken = None
        while True:
            yield from self._ask(there, self._lowered, flap, mistaken)
            inputs = self._lowered()
            if len(inputs) != 1 or (mistaken := owners.get(min(inputs))) is None:
                break
        self.notes.heard[flap] = inputs
        if inputs and not (yield from self._comes_back(inputs, back, flap)):
            self.notes.stuck.add(flap)

    def _comes_back(self, inputs: Inputs, step: Step, flap: int) -> Generator[None, None, bool]:
        yield from self._ask(step, lambda: not inputs & self._away, flap)
        stuck = inputs & self._away
        self._at_rest ^= stuck
        return not stuck

    def _leds(self) -> Iterator[None]:
        lit, flaps = self.notes.lit, range(1, self.wiring.size + 1)
        # A lowered flap is an answer only once its switch is known.
        owners = {input: flap for flap, input in singles(self.notes.heard).items() if flap}
        for output in flaps:
            mistaken = None
            while output not in lit:
                yield from self._ask(
                    Step.WHICH_LED, lambda: self._lowered() & owners.keys(), output, mistaken
                )
                inputs = self._lowered().intersection(owners)
                typed = self._answer if isinstance(self._answer, frozenset) else NO_FLAPS
                seen = frozenset(owners[input] for input in inputs) or typed
                if len(seen) == 1 and seen in lit.values():
                    mistaken = min(seen)
                else:
                    lit[output] = seen
                for input in inputs:
                    yield from self._comes_back(frozenset({input}), Step.RAISE, owners[input])
            if self.alone:  # there, the LED over a dead switch could not be pointed at
                under = paired(singles(lit), flaps)[output]
                if not lit[output] and under not in owners.values():
                    del lit[output]

    def _screen(self) -> Iterator[None]:
        yield from self._ask(Step.SCREEN)
        if not self._answer:
            yield from self._ask(Step.UPSIDE_DOWN)
            fault = Fault.UPSIDE_DOWN if self._answer else Fault.NO_SCREEN
            self.notes.others.append(Finding(fault))

    def _confirm(self, step: Step, otherwise: Fault) -> Iterator[None]:
        yield from self._ask(step)
        if not self._answer:
            self.notes.others.append(Finding(otherwise))

    def _ask(
        self,
        step: Step,
        is_done: Callable[[], object] = bool,
        number: int = 0,
        mistaken: int | None = None,
        seconds: float = inf,
    ) -> Iterator[None]:
        """Until it is done, or the time is up, or, if it has no time, it is answered."""
        self.prompt = Prompt(step, self._now, number, mistaken)
        self._answer, self._move, self._wakes_at = None, frozenset(), self._now + seconds
        while not is_done() and self._now < self._wakes_at:
            if self._answer is not None and seconds == inf:
                return
            yield

    @property
    def _away(self) -> Inputs:
        return self._closed ^ self._at_rest

    def _lowered(self) -> Inputs:
        return self._move & self._away - ({ROLL} if self.takes_taps else set())


class Progress(NamedTuple):
    """How a walk stands, for those who show it."""

    prompt: Prompt | None  # None once it is over
    alone: bool
    takes_taps: bool
    knows_flaps: bool  # so that lowering one can answer a question
    finished: Walk | None  # by then it changes no more
    findings: tuple[Finding, ...]  # at the end, less those that the settings allow for

"""The mode in which the box tests its own switches and lamps, one prompt at a time."""

from math import inf

from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.referee.flaps import FlapRow
from shutbox.referee.lights import Sound
from shutbox.referee.modes import Lights, Mode, Verdict
from shutbox.referee.position import Position
from shutbox.referee.view import Ask, Cue, Phase
from shutbox.selftest.findings import Finding, Part
from shutbox.selftest.walk import READING, Progress, Prompt, Step, Walk
from shutbox.wiring.board import NO_SIGNAL, ROLL, Meaning, Signal

LOST_FOR_GOOD = 5.0  # seconds; a serial link mostly heals sooner
VERDICT_SHOWN, FOR_EACH_FINDING = 8.0, 2.0

_ALL_LIT = (Step.LET_GO, Step.RAISE_ALL, Step.RAISE, Step.RELEASE)
_ROLL_LIT = (Step.RAISE_ALL, Step.PRESS, Step.ROLL_LAMP)


class SelfTest(Mode):
    """The game stays as it was. To the pages the board is offline, and the prompt says why."""

    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.cue: Cue | None = None
        self.due = -inf
        self.is_over = False  # only a test with no keyboard ends by itself
        self._lost_at = self._verdict_at = self._ends_at = inf
        self._findings: tuple[Finding, ...] = ()

    @property
    def progress(self) -> Progress:
        walk = self.walk
        knows_flaps = Part.FLAPS in walk.done
        finished = None if walk.prompt else walk
        return Progress(
            walk.prompt, walk.alone, walk.takes_taps, knows_flaps, finished, self._findings
        )

    def hear(self, row: FlapRow, now: float) -> None:
        self.walk.meter.hear(row.closed, now)

    def board_answers(self, answers: bool, now: float) -> None:
        self._lost_at = inf if answers else min(self._lost_at, now)

    def tapped(self, pressed_at: float) -> None:
        self.walk.tapped(pressed_at)
        if pressed_at > self._verdict_at + READING:
            self._ends_at = pressed_at

    def step(self, now: float) -> None:
        walk = self.walk
        if now >= self._lost_at + LOST_FOR_GOOD:
            walk.stop()
        due = walk.step(now)
        if walk.prompt:
            self.cue = _cue_for(walk.prompt)
            self.due = min(due, self._lost_at + LOST_FOR_GOOD)
            return
        if self._verdict_at == inf:
            self._conclude(now)
        self.due = self._ends_at if walk.alone else inf
        self.is_over = now >= self.due

    def _conclude(self, now: float) -> None:
        walk = self.walk
        self._findings = tuple(f for f in walk.findings if not f.is_allowed_for(walk.wiring))
        self._verdict_at = now
        self._ends_at = now + VERDICT_SHOWN + FOR_EACH_FINDING * len(self._findings)
        self.cue = Cue(Sound.WIN if self._has_passed else Sound.WRONG, now) if walk.alone else None

    @property
    def _has_passed(self) -> bool:
        return self.walk.is_complete and not self._findings

    def judge(self, position: Position, row: FlapRow, down: Flaps) -> Verdict:
        return Verdict(Phase.OFFLINE)

    def ask(self, position: Position, row: FlapRow, verdict: Verdict) -> Ask:
        return Ask.FOLLOW_TEST

    def lights(self, position: Position, row: FlapRow) -> Lights:
        everything = flaps_up_to(position.size)
        if prompt := self.walk.prompt:
            if prompt.step is Step.WHICH_LED:
                return Signal(Meaning.TESTING, frozenset({prompt.number})), False
            lit = everything if prompt.step in _ALL_LIT else NO_FLAPS
            return Signal(Meaning.TESTING, lit), prompt.step in _ROLL_LIT
        if not self.walk.alone:
            return NO_SIGNAL, False
        if self._has_passed:
            return Signal(Meaning.TESTING, everything), False
        faulty = frozenset(finding.flap for finding in self._findings)
        return Signal(Meaning.FAULTY, faulty - {ROLL}), ROLL in faulty


def _cue_for(prompt: Prompt) -> Cue | None:
    if prompt.step is Step.HANDS_OFF:
        return None
    if prompt.step is Step.BUZZER:
        return Cue(Sound.SIREN, prompt.since)
    return Cue(Sound.HEARD if prompt.step in _ALL_LIT else Sound.NEXT, prompt.since)

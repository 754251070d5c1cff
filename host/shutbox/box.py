"""The one place that joins a board, the referee and the outputs, and owns the time.

A flap's edge reaches its LEDs in the board's own thread, under one short lock. Everything else
happens in `step`, which never waits: outputs take what they are handed and work elsewhere.
"""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from math import inf

from shutbox.boards.board import Board, Watcher
from shutbox.game import Rules
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.language import _
from shutbox.metronome import Metronome
from shutbox.odds.review import Review
from shutbox.referee.bulletin import Advice, Invitation
from shutbox.referee.referee import Referee
from shutbox.referee.sheet import Entry, LastTurn
from shutbox.referee.table import Choice, Refused
from shutbox.referee.view import Cue, View
from shutbox.tunes import SILENCE, TUNES

LONGEST_NAP = 0.5


class Box:
    def __init__(
        self, referee: Referee, board: Board, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.house = referee.house
        self.board = board
        self.viewers: list[Callable[[View], None]] = []
        self.reporters: list[Callable[[Entry], None]] = []
        self.savers: list[Callable[[list[Entry]], None]] = []
        self.watchers: list[Watcher] = []
        self._referee, self._clock = referee, clock
        self._lock = threading.Lock()
        self._wake: queue.SimpleQueue[None] = queue.SimpleQueue()  # safe in a signal handler
        self._stopping = False
        self._lights = Metronome(NO_FLAPS)
        self._buzzer = Metronome(0)
        self._cue: Cue | None = None
        self._shown: View | None = None
        self._is_unwanted: Callable[[str], bool] = lambda name: False

    def run(self, each_pass: Callable[[], None] = lambda: None) -> None:
        """Plays until `stop`."""
        while not self._stopping:
            nap = min(self.step() - self._clock(), LONGEST_NAP)
            each_pass()
            with contextlib.suppress(queue.Empty):
                self._wake.get(timeout=max(nap, 0))

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def wake(self) -> None:
        if self._wake.empty():
            self._wake.put(None)

    def step(self) -> float:
        """Does what is due, and says when more will be."""
        poll_at = self.board.poll(self._clock())
        with self._lock:
            now = self._clock()
            self._referee.tick(now)
            self._light(now)
            view, news = self._referee.view(now), self._referee.take_news()
            unsaved = self._referee.keeper.take_unsaved()
            self._sound(view.cue, now)
            due = min(self._referee.next_change(now), self._lights.due, self._buzzer.due)
        for save in self.savers if unsaved else ():
            save(unsaved)
        for entry in news:
            for report in self.reporters:
                report(entry)
        if view != self._shown:
            self._shown = view
            for show in self.viewers:
                show(view)
        return min(poll_at, due)

    def swap_board(self, board: Board) -> None:
        with self._lock:
            old, self.board = self.board, board
        old.close()
        self.board_lost("")
        board.open(self)

    def view(self) -> View:
        with self._lock:
            return self._referee.view(self._clock())

    def _light(self, now: float) -> None:
        pattern, roll_lamp = self._referee.lights(now)
        self.board.light(self._lights.follow(pattern, now), roll_lamp)

    def _sound(self, cue: Cue | None, now: float) -> None:
        if cue != self._cue:
            self._cue = cue
            self._buzzer.follow(SILENCE, now)  # so that the same tune starts over
        self.board.sound(self._buzzer.follow(TUNES[cue.sound] if cue else SILENCE, now))

    @contextlib.contextmanager
    def _refereeing(self) -> Iterator[float]:
        with self._lock:
            now = self._clock()
            yield now
            self._light(now)
        self.wake()

    # What the board reports

    def flaps_moved(self, down: Flaps) -> None:
        with self._lock:  # spelled out: this is the path that players can feel
            now = self._clock()
            self._referee.flaps_moved(down, now)
            self._light(now)
        for watcher in self.watchers:
            watcher.flaps_moved(down)

    def flaps_settled(self, steady: Flaps) -> None:
        with self._refereeing() as now:
            self._referee.flaps_settled(steady, now)
        for watcher in self.watchers:
            watcher.flaps_settled(steady)

    def roll_moved(self, pressed: bool) -> None:
        with self._lock:
            self._referee.roll_moved(self._clock())

    def roll_pressed(self) -> None:
        with self._refereeing() as now:
            self._referee.roll_pressed(now)

    def roll_released(self, seconds: float) -> None:
        with self._refereeing() as now:
            self._referee.roll_released(seconds, now)

    def board_found(self, size: int, down: Flaps) -> None:
        with self._refereeing() as now:
            self._referee.board_found(size, down, now)
        for watcher in self.watchers:
            watcher.board_found(size, down)

    def board_lost(self, trouble: str) -> None:
        with self._refereeing():
            self._referee.board_lost(trouble)

    # What the rest of the box reports

    def saved(self, count: int) -> None:
        with self._refereeing() as now:
            self._referee.keeper.saved(count)
            self._referee.tick(now)

    def post(self, topic: str, notice: str, seconds: float = inf) -> None:
        """A short line for the screen and the pages. An empty one takes the topic's down."""
        with self._refereeing() as now:
            self._referee.bulletin.post(topic, notice, now + seconds)

    def post_records(self, records: Mapping[Rules, int]) -> None:
        with self._refereeing():
            self._referee.bulletin.records = records

    def advise(self, advice: Advice) -> None:
        with self._refereeing():
            self._referee.bulletin.advice = advice

    def post_review(self, turn: LastTurn, review: Review) -> None:
        with self._refereeing():
            self._referee.bulletin.review = turn, review

    def invite(self, invitation: Invitation | None) -> None:
        with self._refereeing():
            self._referee.bulletin.invitation = invitation

    def forget(self, is_unwanted: Callable[[str], bool]) -> None:
        with self._refereeing() as now:
            self._is_unwanted = is_unwanted
            self._referee.forget(is_unwanted, now)

    def screen_works(self, works: bool) -> None:
        with self._refereeing():
            self._referee.has_screen = works

    # What the table asks

    def choose(self, choice: Choice) -> None:
        with self._refereeing() as now:
            self._referee.choose(choice, now)

    def give_hints(self, hints: bool) -> None:
        with self._refereeing() as now:
            self._referee.give_hints(hints, now)

    def name(self, seat: int, name: str) -> None:
        with self._refereeing() as now:
            if self._is_unwanted(name):
                raise Refused(_("Please choose another name."))
            self._referee.name(seat, name, now)

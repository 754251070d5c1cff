"""A whole box: a board, the referee, and all that shows or keeps the game.

`assemble` builds it, with no thread. From outside there are two doors: `submit` takes a command,
and `subscribe` adds an output. Whoever runs the box calls `step`, and that of each of its workers.
"""

import contextlib
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from random import SystemRandom
from typing import Protocol

from shutbox.box.coach import Coach
from shutbox.box.dispatch import Dispatcher
from shutbox.box.make_view import view_of
from shutbox.errors import Failure
from shutbox.game.pieces import FACES, NO_FLAPS, Dice, Flaps
from shutbox.odds.advice import Solver
from shutbox.referee.lights import SILENCE, TUNES, PatternPlayer, pattern_of
from shutbox.referee.scorekeeper import Scorekeeper
from shutbox.referee.sheet import Entry
from shutbox.referee.view import Cue, View
from shutbox.screen.painter import Painter
from shutbox.settings import Settings
from shutbox.table.commands import Command
from shutbox.table.notice import Refused
from shutbox.wiring.board import Board, Display, Lighting
from shutbox.words import notices
from shutbox.words.console import Console
from shutbox.words.language import speaking
from shutbox.worker import Store, Worker

# Gets each new view, with the events that led to it. It is called under the box's lock, so it
# must not wait for anything.
Output = Callable[[View, Sequence[Entry]], None]

log = logging.getLogger(__name__)


class FlapListener(Protocol):
    def board_found(self, down: Flaps) -> None: ...
    def flaps_moved(self, down: Flaps) -> None: ...
    def flaps_settled(self, steady: Flaps) -> None: ...


def assemble(
    settings: Settings,
    board: Board,
    store: Store | None = None,
    solver: Solver | None = None,
    *,
    display: Display | None = None,
    say: Callable[[str], None] = lambda line: None,
    says_names: bool = True,
    throw: Callable[[int], Dice] | None = None,
    clock: Callable[[], float] = time.monotonic,
    lock: contextlib.AbstractContextManager[object] | None = None,
) -> "Box":
    """`say` takes the console's lines. A box that several threads use needs a reentrant `lock`."""
    stored, pick = store.open() if store else None, SystemRandom().randrange
    keeper = Scorekeeper(settings.venue, stored, throw or fair_dice(), pick, clock())
    keeper.note(has_leds=bool(settings.wiring.leds), has_screen=bool(display))  # until it fails
    dispatcher = Dispatcher(keeper, settings.wiring, clock())
    box = Box(dispatcher, board, store, say, clock, lock or contextlib.nullcontext())
    box.subscribe(Console(say, says_names).show)
    coach = solver and Coach(solver, box.submit, bool(settings.http), clock)
    if coach:
        box.workers.append(coach)
        box.subscribe(coach.show)
    if store:
        store.connect(box.submit, say, coach.expectations if coach else lambda rules: None)
        box.workers.append(store)
        box.subscribe(store.show)
    if display:
        painter = Painter(display, box.submit, clock)
        box.workers.append(painter)
        box.subscribe(painter.show)
    return box


def fair_dice(loaded: Iterable[int] = ()) -> Callable[[int], Dice]:
    """Fair dice from the operating system, after any loaded faces have come up."""
    faces, chance = iter(loaded), SystemRandom()
    return lambda count: tuple(next(faces, 0) or chance.choice(FACES) for _die in range(count))


class Box:
    def __init__(
        self,
        dispatcher: Dispatcher,
        board: Board,
        store: Store | None,
        say: Callable[[str], None],
        clock: Callable[[], float],
        lock: contextlib.AbstractContextManager[object],
    ) -> None:
        self.say, self.lock = say, lock
        self.workers: list[Worker] = []
        self.wake: Callable[[], None] = lambda: None  # asks for a `step` soon; never waits
        self._board, self._store, self._clock, self._send = board, store, clock, dispatcher.send
        self._referee, self._bulletin = dispatcher.referee, dispatcher.bulletin
        self._keeper = self._referee.keeper
        self.flap_listeners: list[FlapListener] = []  # they hear once the LEDs are set
        self._outputs: list[Output] = []
        self._failing: set[Output] = set()
        self._lights, self._buzzer = PatternPlayer(NO_FLAPS), PatternPlayer(0)
        self._cue: Cue | None = None
        self._shown: View | None = None
        self._changes_at = -inf  # when the view must next be made anew

    def open(self) -> None:
        self._board.open(self)

    def close(self) -> None:
        """Leaves the LEDs dark. The workers are closed after it, by whoever steps them."""
        self._board.close()
        with self.lock:
            self._save()

    def lend_board(self, why: str) -> None:
        """Lets go of the pins, and is offline until `take_board_back`. Raises Refused."""
        with self._refereeing() as now, self._refusing_in_words():
            self._referee.take_the_box(now)
            self._referee.board_lost(why, now)
        self._board.close()  # not under the lock, for which the board's thread may be waiting
        self.board_lost(why)  # the board may have had a last word

    def take_board_back(self) -> None:
        try:
            self.open()
        except Failure as failure:
            self._board.close()
            self.board_lost(str(failure))

    # The two doors

    def submit(self, command: Command) -> None:
        """From any thread. Raises Refused, whose text is for the players."""
        with self._refereeing() as now:
            with self._refusing_in_words():
                self._send(command, now)
            self._referee.tick(now)

    @contextlib.contextmanager
    def _refusing_in_words(self) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            with speaking(self._keeper.position.next_table.language):
                refused.args = (notices.told(refused.why),)
            raise

    def subscribe(self, output: Output) -> None:
        """It gets the current view at once."""
        with self.lock:
            self._outputs.append(output)
            self._show(self.view(), (), [output])

    def view(self) -> View:
        with self.lock:
            return view_of(self._referee, self._bulletin, self._clock())

    # Time

    def step(self) -> float:
        """Does what is due, and says when more will be. It never waits."""
        poll_at = self._board.poll(self._clock())
        with self.lock:
            now = self._clock()
            if now >= self._changes_at:
                self._publish(now)
            self._light(now)
            self._sound(now)
            return min(poll_at, self._changes_at, self._lights.due, self._buzzer.due)

    def _publish(self, now: float) -> None:
        referee = self._referee
        referee.step(now)
        news = self._keeper.take_news()
        self._changes_at = min(referee.next_change(now), self._bulletin.next_change(now))
        view = view_of(referee, self._bulletin, now)
        if news or view != self._shown:
            self._shown = view
            self._show(view, news, self._outputs)
        self._save()  # only now does the store know whether the dice are in the air

    def _save(self) -> None:
        events, number = self._keeper.pending.take_unsaved()
        if events and self._store:
            self._store.save(events, number)

    def _show(self, view: View, news: Sequence[Entry], outputs: Iterable[Output]) -> None:
        with speaking(view.language):
            for output in outputs:
                try:
                    output(view, news)
                except Exception:
                    if output not in self._failing:
                        log.exception("An output failed. Play goes on.")
                    self._failing.add(output)
                else:
                    self._failing.discard(output)

    def _light(self, now: float) -> None:
        referee = self._referee
        signal, roll_lamp = referee.mode.lights(self._keeper.position, referee.row)
        self._board.light(self._lights.follow(pattern_of(signal), now), roll_lamp, signal)

    def _sound(self, now: float) -> None:
        position = self._keeper.position
        cue = position.cue if position.sound else None
        tune = TUNES[cue.sound] if cue else SILENCE
        if cue != self._cue:
            self._cue = cue
            self._buzzer.start(tune, now)
        self._board.sound(self._buzzer.follow(tune, now))

    @contextlib.contextmanager
    def _refereeing(self) -> Iterator[float]:
        with self.lock:
            now = self._clock()
            yield now
            self._changes_at = -inf
            self._light(now)
        self.wake()

    # What the board reports: see `Switches`

    def flaps_moved(self, down: Flaps) -> None:
        """In the board's own thread, since a hop to another would cost more than all of this."""
        with self.lock:
            now, referee = self._clock(), self._referee
            referee.row.moved(down, now)
            self._light(now)
            referee.mode.hear(referee.row, now)
            for listener in self.flap_listeners:
                listener.flaps_moved(down)
            self._changes_at = -inf

    def lighting_after(self, flap: int) -> Lighting | None:
        with self.lock:
            mode, position, row = self._referee.mode, self._keeper.position, self._referee.row
            signal, roll_lamp = lights = mode.lights(position, row.after(flap))
            if lights == mode.lights(position, row):
                return None
        return Lighting(pattern_of(signal)[0][0], roll_lamp, signal)

    def flaps_settled(self, steady: Flaps) -> None:
        with self._refereeing() as now:
            self._referee.flaps_settled(steady, now)
            for listener in self.flap_listeners:
                listener.flaps_settled(steady)

    def roll_moved(self, pressed: bool) -> None:
        with self._refereeing() as now:
            self._referee.row.roll_moved(pressed, now)
            self._referee.mode.hear(self._referee.row, now)

    def roll_pressed(self) -> None:
        with self._refereeing() as now:
            self._referee.roll_pressed(now)

    def roll_released(self, seconds: float) -> None:
        with self._refereeing() as now:
            self._referee.roll_released(seconds, now)

    def board_found(self, size: int, down: Flaps) -> None:
        with self._refereeing() as now:
            for listener in self.flap_listeners:
                listener.board_found(down)
            self._referee.board_found(size, down, now)

    def board_lost(self, trouble: str) -> None:
        with self._refereeing() as now:
            self._referee.board_lost(trouble, now)

"""The whole box on mock pins and a virtual clock, so that a test reads like play."""

from collections import deque
from dataclasses import replace
from math import inf

from shutbox.box.box import assemble
from shutbox.box.state import state_of
from shutbox.game import PRESETS
from shutbox.referee.commands import Post
from shutbox.referee.gestures import HOLD
from shutbox.referee.referee import CHOICE_SHOWN
from shutbox.settings import Settings
from shutbox.simulator.simulated_box import MockPi
from shutbox.table.commands import Name
from shutbox.table.notice import Notice, Severity
from shutbox.table.table import Table
from shutbox.table.venue import Venue
from shutbox.wiring import smallest_profile
from shutbox.words import language

WORKED_TURN = [((6, 5), (9, 2)), ((4, 3), (7,)), ((6, 2), (8,)), ((5, 4), (4, 5)), ((6, 1), (1, 6))]
WORKED_DICE = [face for dice, _ in WORKED_TURN for face in dice] + [5]
SHUTTING_TURN = [((6, 6), (9, 3)), ((6, 6), (8, 4)), ((6, 6), (7, 5)), ((5, 4), (6, 2, 1))]
MENU = ("classic", "pub", "twelve", "three-rounds")


class VirtualBox:
    """Unknown attributes are those of the view: `box.phase`, `box.lit`, `box.open`."""

    kind = "gpio"

    def __init__(
        self,
        rules="classic",
        players=1,
        down=(),
        board=None,
        menu=MENU,
        hints=False,
        practice=False,
        opponent="none",
        real_dice=False,
        **changes,
    ):
        self.now = 1000.0
        table = Table(rules, replace(PRESETS[rules], **changes), players, hints=hints)
        table = replace(table, language=language.spoken(), opponent=opponent, real_dice=real_dice)
        wiring = smallest_profile(self.kind, max(table.rules.flaps))
        wiring = replace(wiring, **{"tumble_ms": 0, **(board or {})})
        games, tumble = {**PRESETS, rules: table.rules}, wiring.tumble_ms / 1000
        venue = Venue(table, games, menu, wiring.broken, tumble, practice, language.LANGUAGES)
        self.settings, self.wiring = Settings(venue, wiring, language=table.language), wiring
        self.power_on(down)

    def power_on(self, down):
        self.hardware = self.build_hardware()
        self.bench = self.hardware.bench
        self.bench.looks = self.bench.looks._replace(down=frozenset(down))
        self.assemble(self.hardware.board, **self.extras())
        self.wait(0)

    def build_hardware(self):
        return MockPi(self.wiring, self.clock)

    def extras(self):
        """More for `assemble`: a store, a solver or a display."""
        return {}

    def components(self):
        """Starts those that the box has."""

    def assemble(self, board, **extras):
        self.faces, self.news, self.said, self.stalled = deque(), [], [], set()
        options = {"say": self.said.append, "throw": self.throw, "clock": self.clock}
        self.box = assemble(self.settings, board, **options, **extras)
        self.box.subscribe(lambda view, news: self.news.extend(news))
        self.components()
        self.box.open()

    def step(self):
        """The box, then each worker whose name is not in `stalled`, until they all rest."""
        woken = []
        due = self.box.step()
        self.box.wake = lambda: woken.append(True)
        for worker in self.box.workers:
            if worker.name not in self.stalled:
                due = min(due, worker.step())
        return self.step() if woken else due

    def pull_plug(self):
        """Returns the flaps that are down."""
        for worker in self.box.workers:
            if worker.name == "storage":
                worker._archive.close()  # with no last write
        return self.bench.looks.down

    def submit(self, command):
        self.box.submit(command)
        self.wait(0)

    def name(self, *names):
        for seat, name in enumerate(names, 1):
            self.submit(Name(seat, name))

    def post(self, topic, text, seconds=inf):
        self.submit(Post(topic, Notice(text), seconds))

    def post_address(self, label, address):
        notice = Notice(label + "{address}", {"address": address}, Severity.NEWS)
        self.submit(Post("pages", notice))

    def watch(self):
        """Gives a list, to which each new view is added."""
        views = []
        self.box.subscribe(lambda view, news: views.append(view))
        views.clear()
        return views

    def clock(self):
        return self.now

    def throw(self, count):
        return tuple(self.faces.popleft() for _ in range(count))

    def __getattr__(self, name):
        return getattr(self.view, name)

    @property
    def view(self):
        return self.box.view()

    @property
    def message(self):
        return self.state["message"]

    @property
    def notices(self):
        return tuple(self.state["notices"])

    @property
    def state(self):
        return state_of(self.view)

    @property
    def scores(self):
        return [list(player.scores) for player in self.match.players]

    def wait(self, seconds):
        until = self.now + seconds
        while (due := self.step()) <= until:
            self.now = max(due, self.now)
        self.now = until
        self.step()

    def idle(self, minutes):
        self.now += minutes * 60
        self.wait(0)

    def settle(self):
        self.wait(self.wiring.debounce_ms / 1000 + 0.02)

    def lower(self, *flaps):
        for flap in flaps:
            self.bench.set_flap(flap, True)
            self.settle()

    def lift(self, *flaps):
        """Raises these flaps, or all of them."""
        for flap in flaps or self.bench.looks.down:
            self.bench.set_flap(flap, False)
        self.settle()

    def press(self, seconds):
        self.bench.set_roll(True)
        self.wait(seconds)

    def let_go(self):
        self.bench.set_roll(False)
        self.settle()

    def tap(self, seconds=0.1):
        self.press(seconds)
        self.let_go()

    def roll(self, *faces):
        self.faces.extend(faces)
        self.tap()
        assert not self.faces, f"the tap did not throw {faces}: {self.message}"

    def play(self, turn):
        for dice, move in turn:
            self.roll(*dice)
            self.lower(*move)

    def tip(self, flap):
        """Moves a flap, and puts it back."""
        for _ in range(2):
            (self.lift if flap in self.bench.looks.down else self.lower)(flap)

    def open_menu(self):
        self.tap(HOLD + 0.1)
        assert self.phase == "menu"

    def pick(self, *ids):
        """Opens the menu if need be, and turns its pages until each item is there."""
        if not self.menu:
            self.open_menu()
        for wanted in ids:
            for _ in range(12):
                flaps = {id: flap for flap, id in self.menu.items}
                self.tip(flaps.get(wanted) or flaps["more"])
                if wanted in flaps:
                    break
            else:
                raise AssertionError(f"the menu has no {wanted}")

    def choose(self, *ids):
        """Picks, says yes if the menu asks, and waits for the screen to go back to the game."""
        self.pick(*ids)
        if self.menu:
            self.tap()
        self.wait(CHOICE_SHOWN)

    def score_43(self):
        self.play([((1, 1), (2,)), ((1, 1), ())])

    def score_42(self):
        self.play([((2, 1), (2, 1)), ((1, 1), ())])

    def watch_lamps(self, seconds):
        """Each different picture that the LEDs make, in order."""
        seen = [self.bench.looks.lamps]
        for _ in range(round(seconds / 0.01)):
            self.wait(0.01)
            if self.bench.looks.lamps != seen[-1]:
                seen.append(self.bench.looks.lamps)
        return seen

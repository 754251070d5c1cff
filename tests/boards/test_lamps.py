"""A kind of lamp is one class and one entry in a list."""

import pytest
from support.virtual_box import WORKED_TURN, VirtualBox

from shutbox.components import load
from shutbox.referee.commands import TestLamps as LampTest
from shutbox.settings.effective import effective
from shutbox.wiring import lamps
from shutbox.wiring.board import Meaning


class Sinks(tuple):
    """A toy: LEDs that light when their pins are low, and whose driver notes what they mean."""

    told = []  # noqa: RUF012

    @classmethod
    def read(cls, setting):
        return cls(setting["sinks"]) if isinstance(setting, dict) and "sinks" in setting else None

    def setting(self):
        return {"sinks": list(self)}

    def pins(self):
        return dict(enumerate(self, 1))

    def fault(self, size):
        return None

    def driver(self, wires):
        claim, write, _spi = wires
        pins = [*map(claim, self)]
        write(dict.fromkeys(pins, True))

        def light(lit, changed, signal):
            self.told.append((signal.meaning, lit))
            return {pins[flap - 1]: flap not in lit for flap in changed}

        return light

    def model(self):
        high = dict.fromkeys(self, True)

        def pin_changed(gpio, level):
            high[gpio] = level
            return frozenset(flap for flap, pin in self.pins().items() if not high[pin])

        return pin_changed


@pytest.fixture
def settings(monkeypatch, tmp_path):
    monkeypatch.setattr(lamps, "LAMPS", [Sinks, *lamps.LAMPS])
    file = tmp_path / "box.toml"
    file.write_text(f'[board]\nprofile = "pi-9"\nleds = {{ sinks = {[*range(16, 25)]} }}')
    return load(file)


@pytest.fixture
def box(settings):
    return VirtualBox(board={"leds": settings.wiring.leds})


def test_a_new_kind_is_read_shown_and_played_on(settings, box):
    assert effective(settings)["board"]["leds"] == {"sinks": [*range(16, 25)]}
    box.play(WORKED_TURN[:-1])
    box.roll(6, 1)
    assert box.watch_lamps(0.5) == [{1, 6}]
    box.lower(1, 6)
    box.roll(5)
    assert box.last_turn.score == 3


def test_its_driver_learns_what_the_lit_flaps_mean(box):
    assert Sinks.told[-1] == (Meaning.ATTRACT, {1})
    box.submit(LampTest())  # the same LED, with another meaning
    assert Sinks.told[-1] == (Meaning.LAMP_TEST, {1})
    box.roll(2, 1)
    assert Sinks.told[-1] == (Meaning.LEGAL, {1, 2, 3})
    box.lower(9)
    assert Sinks.told[-1] == (Meaning.WRONG, {9})
    box.lift(9)
    box.lower(3)
    box.play([((1, 1), (2,)), ((1, 1), ())])
    assert Sinks.told[-1] == (Meaning.RAISE, {2, 3})

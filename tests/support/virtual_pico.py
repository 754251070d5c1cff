"""The unchanged firmware and the real serial board, joined by a cable on a virtual clock."""

import importlib
import sys
import time
from math import inf
from types import SimpleNamespace

from serial import SerialException

from shutbox.boards.serial.board import SerialBoard
from shutbox.simulator.bench import Bench
from shutbox.simulator.chip import cpython, machine
from shutbox.simulator.oled import Panel
from shutbox.simulator.strip import from_bitstream
from support.virtual_box import VirtualBox

sys.modules.update(machine=machine, micropython=cpython.micropython)
sys.modules["neopixel"] = importlib.import_module("shutbox.simulator.chip.neopixel")
from shutbox_firmware import bridge, usb  # noqa: E402

TICK = 0.004
QUIET_STEPS = 3  # obeying a frame and ending a piece each take a step that shows nothing


def list_ports(monkeypatch, comports):
    """In place of pyserial's whole module, which loads the system's libraries."""
    monkeypatch.setitem(sys.modules, "serial.tools.list_ports", SimpleNamespace(comports=comports))


class Wire:
    """One direction of the cable. `damage` gets each write, and returns what arrives."""

    def __init__(self):
        self.bytes = bytearray()
        self.carried = []
        self.damage = bytes
        self.room = inf

    def write(self, data, start=0, count=None):
        data = bytes(data[start:][:count])
        assert len(self.bytes) + len(data) <= self.room, "a Pico would stall here"
        self.carried.append(data)
        self.bytes += self.damage(data)

    def read(self, count):
        data = bytes(self.bytes[:count])
        del self.bytes[:count]
        return data

    def readinto(self, buffer):
        buffer[0] = self.bytes.pop(0)
        return 1


class Poll:
    def register(self, wire, event):
        self._wire, self._event = wire, event

    def ipoll(self, _timeout):
        waiting = len(self._wire.bytes)
        return [self._wire] * (waiting > 0 if self._event == "in" else waiting < self._wire.room)


class Port:
    def __init__(self, pico):
        self._pico, self._name = pico, pico.name

    def _wire(self, wire):
        if self._pico.name != self._name or not self._pico.firmware:
            raise SerialException("device disconnected")
        return wire

    @property
    def in_waiting(self):
        return len(self._wire(self._pico.up).bytes) if self._pico.whole_reads else 0

    def read(self, count):
        return self._wire(self._pico.up).read(count)

    def write(self, data):
        if len(self._pico.down.bytes) > 4096:
            raise SerialException("Write timeout")
        self._wire(self._pico.down).write(data)

    def close(self):
        if self._pico.stalled:
            self._pico.down.bytes.clear()


class ThreadlessBoard(SerialBoard):
    def open(self, listener):
        self._listener = listener

    def close(self):
        self.say_goodbye()


class VirtualPico:
    """To the firmware it is the wires; to the serial board, the list of ports."""

    def __init__(self, wiring, clock):
        self.bench = Bench(wiring, self.ground)
        self.panel = Panel(wiring.display if wiring.has_screen else "ssd1306", lambda picture: None)
        self.board = ThreadlessBoard(wiring, self, clock)
        self.up, self.down = Wire(), Wire()
        self.firmware, self.name, self.grounded = None, 0, 0
        self.stalled = self.host_stalled = False
        self.whole_reads = True
        self.uptime, self._transfers = 0.0, 0
        self._clock, self._host_wakes_at = clock, 0

    def plug(self):
        """It comes back under a new name."""
        self.name += 1
        self.reset()

    def reset(self):
        machine.wires = self
        vars(time).update(
            cpython.time_on(lambda: self._clock() + self.uptime, lambda seconds: None)
        )
        streams = [SimpleNamespace(buffer=wire) for wire in (self.down, self.up)]
        usb.sys = SimpleNamespace(stdin=streams[0], stdout=streams[1])
        usb.select = SimpleNamespace(poll=Poll, POLLIN="in", POLLOUT="out")
        self.bench.power_off()
        self.grounded = sum(1 << pin for pin in self.bench.grounded)
        self.firmware = bridge.Bridge()

    def unplug(self):
        self.firmware = None
        self.up.bytes.clear()
        self.down.bytes.clear()
        self.bench.power_off()

    def run(self):
        """Until both ends have read all that there is."""
        for _ in range(5000):
            firmware_runs = self.firmware and not self.stalled
            host_runs = self._clock() >= self._host_wakes_at and not self.host_stalled
            if firmware_runs:
                self._step_firmware()
            if host_runs:
                heard = bool(self.up.bytes)
                self._host_wakes_at = self._clock() + self.board.step()
            if not (host_runs and (heard or (firmware_runs and self.down.bytes))):
                return
        raise AssertionError("the two ends never stop talking")

    def _step_firmware(self):
        """Until it has read all that there is, and then has nothing more to write."""
        quiet = 0
        for _ in range(100_000):
            before = len(self.down.bytes), len(self.up.carried), self._transfers
            self.firmware.step()
            same = before == (len(self.down.bytes), len(self.up.carried), self._transfers)
            quiet = quiet + 1 if same else 0
            if quiet == QUIET_STEPS:
                return
        raise AssertionError("the firmware never rests")

    def find(self):
        return [f"/dev/ttyACM{self.name}"] if self.firmware else []

    def open(self, name):
        self.up.bytes.clear()
        return Port(self)

    def ground(self, pin, closed):
        self.grounded = self.grounded & ~(1 << pin) | closed << pin
        if self.firmware and not self.stalled:
            self._step_firmware()

    def output(self, pin, level, hertz):
        self._transfers += 1
        self.bench.output_changed(pin, bool(level), hertz)

    def bitstream(self, pin, timing, data):
        self._transfers += 1
        self.bench.pulsed(pin, from_bitstream(data, timing))

    def i2c(self, address, data):
        self._transfers += 1
        self.panel.write_i2c_block_data(address, data[0], data[1:])

    def doze(self):
        pass


class SerialBox(VirtualBox):
    kind = "serial"

    def build_hardware(self):
        self.pico = VirtualPico(self.wiring, self.clock)
        return self.pico

    def power_on(self, down):
        super().power_on(down)
        self.pico.plug()
        self.wait(0.25)

    def wait(self, seconds):
        until = self.now + seconds
        while True:
            self.pico.run()
            if not self.pico.host_stalled:
                self.box.step()
            if self.now >= until:
                return
            self.now = min(self.now + TICK, until)

    def until(self, check, seconds):
        deadline = self.now + seconds
        while not check():
            assert self.now < deadline, f"not within {seconds} s: {self.view}"
            self.wait(TICK)

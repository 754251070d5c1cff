"""Run by MicroPython, in which any allocation raises MemoryError while the heap is locked."""

import time

import machine
import micropython

from shutbox_firmware import bridge, lamps, session, switches, usb


class Wires:
    grounded = lamps = pixels = 0

    def output(self, pin, level, hertz):
        self.lamps = self.lamps & ~(1 << pin) | level << pin

    def bitstream(self, pin, timing, data):
        self.lamps = (data[0] and 1 << 12) | (data[6] and 1 << 13) | (data[12] and 1 << 14)

    def i2c(self, address, data):
        self.pixels += len(data) - 1 if data[0] else 0

    def doze(self):
        pass


class Clock:
    ticks_diff = staticmethod(time.ticks_diff)
    now = 0

    def ticks_ms(self):
        return self.now

    def sleep_us(self, us):
        pass

    sleep_ms = sleep_us


wires = machine.wires = Wires()
clock = bridge.time = lamps.time = session.time = switches.time = usb.time = Clock()
board = bridge.Bridge()
board._recover = None  # so that a MemoryError is not survived
while not board._session:
    board.step()

now = _ = clock.now = wires.grounded = wires.pixels = 0  # a new name would allocate
micropython.heap_lock()
for now in range(400):  # flap 1 chatters, flap 3 falls, and ROLL is tapped
    clock.now = now
    wires.grounded = (now & 1) << 2 | (now > 50) << 4 | (100 <= now < 180) << 22
    for _ in range(5):
        board.step()
micropython.heap_unlock()
print("lamps", wires.lamps >> 12 & 7, "pixels", wires.pixels)

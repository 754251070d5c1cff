"""Plays square waves on one GPIO line: `tone.py REQUEST_FD PLACE_IN_THE_REQUEST`.

Each two bytes on standard input are a pitch in hertz, and 0 is silence. The character device has
no PWM, and a thread would stutter whenever the screen is drawn, so this is a process of its own.
It makes the one system call itself, as libgpiod cannot take over another process's request.
"""

import fcntl
import os
import select
import struct
import sys
import time

SET_VALUES = 0xC010B40F  # GPIO_V2_LINE_SET_VALUES_IOCTL, in linux/gpio.h


def play(request: int, place: int, pitches: int) -> None:
    line, level, hertz, due = 1 << place, 0, 0, 0.0
    while True:
        if select.select([pitches], [], [], max(due - time.monotonic(), 0) if hertz else None)[0]:
            if not (heard := os.read(pitches, 4096)):
                break
            hertz, due = int.from_bytes(heard[-2:]), time.monotonic()
        level = line & ~level if hertz else 0
        fcntl.ioctl(request, SET_VALUES, struct.pack("QQ", level, line))
        if hertz:
            due = max(due + 0.5 / hertz, time.monotonic())
    fcntl.ioctl(request, SET_VALUES, struct.pack("QQ", 0, line))


if __name__ == "__main__":
    play(int(sys.argv[1]), int(sys.argv[2]), sys.stdin.fileno())

"""Finding and opening serial ports, and what to tell the owner when that fails."""

import contextlib
import errno
import os
import select
import sys
import time

import serial

from shutbox.words import troubles

PICO_USB_ID = (0x2E8A, 0x0005)  # any Pico or Pico 2 that runs MicroPython
LONGEST_READ = 4096
WRITE_TIMEOUT = 0.2  # without one, pyserial waits for ever; with 0, it spins for ever

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)  # pyserial's own are OSErrors


class PortTrouble(Exception):
    """Its text gives the cause and the next step."""


class Ports:
    def __init__(self, setting: str) -> None:
        self._setting = setting

    def find(self) -> list[str]:
        """Left to search, only Picos: another device might act on what we write."""
        if self._setting != "auto":
            return [self._setting]
        from serial.tools.list_ports import comports

        # A device that is unplugged while it is being listed trips pyserial up.
        with contextlib.suppress(OSError, TypeError, ValueError):
            return sorted(port.device for port in comports() if (port.vid, port.pid) == PICO_USB_ID)
        return []

    def open(self, name: str) -> serial.Serial:
        try:
            port = serial.serial_for_url(name, 115200, do_not_open=True)
            port.exclusive, port.write_timeout = True, WRITE_TIMEOUT
            # Only POSIX remembers a `cancel_read` that comes just before the read. Windows
            # forgets it and a socket has none, so they must come up for air more often.
            port.timeout = 0.1 if hasattr(port, "pipe_abort_read_r") else 0.01
            port.open()
        except (*PORT_ERRORS, ValueError) as error:
            raise PortTrouble(_why_not(name, error)) from error
        return port


def read(port: serial.Serial) -> bytes:
    """What has come, as soon as anything has, or nothing after the timeout or `cancel_read`."""
    cancelled = getattr(port, "pipe_abort_read_r", None)
    if cancelled is None:
        data = port.read(1)
        while data and len(data) < LONGEST_READ and (waiting := port.in_waiting):
            if not (more := port.read(min(waiting, LONGEST_READ))):
                break
            data += more
        return data
    # Two system calls where pyserial would make six, with a flap waiting on them.
    device = port.fileno()
    ready = select.select([device, cancelled], [], [], port.timeout)[0]
    if cancelled in ready:
        os.read(cancelled, LONGEST_READ)
    if device not in ready:
        return b""
    try:
        data = os.read(device, LONGEST_READ)
    except BlockingIOError:
        return b""
    if not data:
        raise serial.SerialException("device disconnected")
    return data


def write(port: serial.Serial, data: bytes) -> None:
    """On POSIX one system call is nearly always enough. pyserial deals with the rest."""
    if data and hasattr(port, "pipe_abort_read_r"):
        try:  # noqa: SIM105
            data = data[os.write(port.fileno(), data) :]
        except BlockingIOError:
            pass
    if data:
        port.write(data)


def shut(port: serial.Serial) -> None:
    with contextlib.suppress(*PORT_ERRORS):
        if getattr(port, "out_waiting", 0):
            time.sleep(0.05)  # enough for a board that is reading
            port.reset_output_buffer()  # or Linux waits 30 s for one that is not
    with contextlib.suppress(*PORT_ERRORS):
        port.close()


def is_absent(error: BaseException | None) -> bool:
    """Windows gives no errno, only its own error's name in the text."""
    return getattr(error, "errno", None) == errno.ENOENT or "FileNotFoundError" in str(error)


def _why_not(port: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows, "access is denied" is how a port in use answers.
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):
        why = troubles.SERIAL_PORT_IN_USE()
    elif code == errno.EPERM:  # from systemd's device sandbox, whatever the user's groups
        why = troubles.PORT_OUTSIDE_SANDBOX()
    elif code == errno.EACCES:
        why = troubles.NOT_IN_DIALOUT()
    elif is_absent(error):
        why = troubles.WAITING_FOR_PORT()
    else:
        why = troubles.PORT_CANNOT_OPEN()
    return why.format(port=port, error=error)

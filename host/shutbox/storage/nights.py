"""Which night it is. A night ends at 6:00; a clock that nobody has set knows only power-on."""

import contextlib
import ctypes
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path

DAWN = timedelta(hours=6)
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_UNSYNCHRONISED_ERROR = 16_000_000  # µs; where Linux's bound on the clock's error gives up


def tonight() -> tuple[str, ...]:
    """The names under which tonight's turns are stored. New turns get the first."""
    if sys.platform != "linux":
        return nights_at(datetime.now(), True, "", timedelta.max)  # a laptop keeps its time
    boot = f"since power-on {_boot_id()}"
    uptime = timedelta(seconds=time.clock_gettime(time.CLOCK_BOOTTIME))
    return nights_at(datetime.now(), _is_synchronised(), boot, uptime)


def nights_at(now: datetime, synchronised: bool, boot: str, uptime: timedelta) -> tuple[str, ...]:
    if not synchronised:
        return (boot,)
    date = (now - DAWN).date()
    since_dawn = now - DAWN - datetime.combine(date, datetime.min.time())
    # Turns played before the network came up were played tonight too.
    return (str(date), boot) if uptime <= since_dawn else (str(date),)


def _boot_id() -> str:
    with contextlib.suppress(OSError):
        return _BOOT_ID.read_text().strip()
    return ""


def _is_synchronised() -> bool:
    """As `timedatectl` decides it: by `maxerror`, the fourth word of the kernel's `timex`."""
    timex = (ctypes.c_long * 64)()
    return bool(ctypes.CDLL(None).adjtimex(timex) >= 0 and timex[3] < _UNSYNCHRONISED_ERROR)

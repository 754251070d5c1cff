"""Which night it is. A clock that nobody has set knows only power-on."""

import contextlib
import sys
import time
from datetime import datetime, timedelta
from datetime import time as daytime
from pathlib import Path

from shutbox.settings.load import DAWN

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_UNSYNCHRONISED_ERROR = 16_000_000  # µs; where Linux's bound on the clock's error gives up


def tonight(dawn: timedelta = DAWN) -> tuple[str, ...]:
    """The names under which tonight's turns are stored. New turns get the first."""
    if sys.platform != "linux":
        return nights_at(datetime.now(), True, "", timedelta.max, dawn)
    boot = f"since power-on {_boot_id()}"
    uptime = timedelta(seconds=time.clock_gettime(time.CLOCK_BOOTTIME))
    return nights_at(datetime.now(), _is_synchronised(), boot, uptime, dawn)


def date_of(night: str) -> str:
    """Empty if the clock could not be trusted."""
    return night if night.replace("-", "").isdecimal() else ""


def time_of_day() -> daytime | None:
    """None while the clock cannot be trusted. A laptop keeps its time."""
    return datetime.now().time() if sys.platform != "linux" or _is_synchronised() else None


def nights_at(
    now: datetime, synchronised: bool, boot: str, uptime: timedelta, dawn: timedelta = DAWN
) -> tuple[str, ...]:
    if not synchronised:
        return (boot,)
    date = (now - dawn).date()
    since_dawn = now - dawn - datetime.combine(date, datetime.min.time())
    # Turns played before the network came up were played tonight too.
    return (str(date), boot) if uptime <= since_dawn else (str(date),)


def _boot_id() -> str:
    with contextlib.suppress(OSError):
        return _BOOT_ID.read_text().strip()
    return ""


def _is_synchronised() -> bool:
    """As `timedatectl` decides it: by `maxerror`, the fourth word of the kernel's `timex`."""
    import ctypes  # here, as a browser has no use for it

    timex = (ctypes.c_long * 64)()
    return bool(ctypes.CDLL(None).adjtimex(timex) >= 0 and timex[3] < _UNSYNCHRONISED_ERROR)

"""What a strip needs of a Pi: SPI switched on, and a steady core clock, which SPI follows."""

import re
from pathlib import Path

from shutbox import places
from shutbox.wiring import Wiring

MODEL = Path("/proc/device-tree/model")
STEADY_CLOCK = """\
[pi3]
core_freq=400
core_freq_min=400
[pi02]
core_freq=400
core_freq_min=400
[pi4]
core_freq=500
core_freq_min=500
[all]
"""
_BEGIN, _END = "# For shutbox's strip, until the next such line\n", "# End of shutbox's lines\n"


def is_needed(wiring: Wiring) -> bool:
    """A Pico makes its strip's signal by itself."""
    return bool(wiring.strip) and wiring.kind == "gpio"


def config_file() -> Path | None:
    """The firmware's."""
    paths = (boot / "config.txt" for boot in places.BOOT_PARTITION)
    return next(filter(Path.exists, paths), None)


def configured(config: str, has_strip: bool) -> str:
    """Our lines go with the strip, as SPI takes pins that other boxes use for switches."""
    config = re.sub(f"(?s){re.escape(_BEGIN)}.*?{re.escape(_END)}", "", config)
    ours = f"{_BEGIN}{STEADY_CLOCK}dtparam=spi=on\n{_END}"
    return f"{config.removesuffix(chr(10))}\n{ours}" if has_strip else config


def has_steady_clock() -> bool:
    if MODEL.exists() and re.search("Pi 5|Module 5", MODEL.read_text(errors="replace")):
        return True  # its SPI has a clock of its own
    config = path.read_text(errors="replace") if (path := config_file()) else ""
    return bool(re.search(r"(?m)^(core_freq_min=|core_freq=250|force_turbo=1)", config))

"""Getting hold of the Pi's pins, and saying what to do when that fails."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from gpiozero import Device, Factory, PinUnknownPi

from shutbox.errors import Failure
from shutbox.wiring import Wiring
from shutbox.wiring.lamps.strip import SPI_PINS

# The header's controller on a Pi 5, a Pi 4, and the older ones.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")

_NO_PI = (
    "This machine is not a Raspberry Pi, so it has no pins to play on.\n"
    "Run `shutbox sim` to play on a simulated box, or add `--board serial` for a Pico."
)


def choose_factory(wiring: Wiring) -> Factory:
    """One back end or a reason: gpiozero's own search would fall back in silence."""
    if Device.pin_factory is not None:
        return Device.pin_factory
    name = os.environ.get("GPIOZERO_PIN_FACTORY") or wiring.driver
    if name not in ("gpiod", "lgpio"):
        return _gpiozeros_own(name)
    chips = sorted(DEVICES.glob("gpiochip[0-9]*")) if sys.platform == "linux" else []
    if not chips:
        raise Failure(_NO_PI)
    return _gpiod_factory(wiring, chips) if name == "gpiod" else _lgpio_factory(wiring, chips)


def _gpiozeros_own(name: str) -> Factory:
    try:
        Device.ensure_pin_factory()
    except Exception as error:
        raise Failure(
            f"The pin factory {name!r} cannot start: {error}\n"
            "Unset GPIOZERO_PIN_FACTORY, or run `shutbox sim` on a laptop."
        ) from error
    return Device.pin_factory


def _gpiod_factory(wiring: Wiring, chips: list[Path]) -> Factory:
    try:
        from shutbox.boards import chardev
    except (ImportError, AttributeError) as error:  # version 1 has another shape
        raise Failure(
            f"The pin library gpiod 2 is missing or unusable ({error}).\n"
            'Install shutbox again, or set driver = "lgpio" under [board].'
        ) from error
    chip = _header(wiring.chip, chips, chardev.label_of)
    spis = SPI_PINS if wiring.strip else ()  # which the kernel's driver holds
    return chardev.GpiodFactory(chip, (gpio for *_, gpio in wiring.pins() if gpio not in spis))


def _lgpio_factory(wiring: Wiring, chips: list[Path]) -> Factory:
    try:
        # Importing lgpio makes a pipe in the working directory, which may be read-only.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            import lgpio
            from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError, OSError) as error:
        raise Failure(
            f"The pin library lgpio is missing or unusable ({error}).\n"
            "Run `sudo apt install python3-lgpio`, and install shutbox in an environment made by "
            "`python3 -m venv --system-site-packages`."
        ) from error

    def label_of(chip: Path) -> str:
        try:
            handle = lgpio.gpiochip_open(_number(chip))
        except lgpio.error as error:
            raise OSError(str(error)) from error
        try:
            return str(lgpio.gpio_get_chip_info(handle)[3])
        finally:
            lgpio.gpiochip_close(handle)

    factory = LGPIOFactory(chip=_number(_header(wiring.chip, chips, label_of)))
    try:
        assert factory.board_info
    except PinUnknownPi as error:
        raise Failure(
            "lgpio cannot tell which Raspberry Pi this is.\n"
            'Set driver = "gpiod" under [board], and unset GPIOZERO_PIN_FACTORY.'
        ) from error
    return factory


def _number(chip: Path) -> int:
    return int(chip.name.removeprefix("gpiochip"))


def _header(setting: int | None, chips: list[Path], label_of: Callable[[Path], str]) -> Path:
    """By label, because the number moves between kernels."""
    refusal = None
    for chip in chips if setting is None else [DEVICES / f"gpiochip{setting}"]:
        try:
            if label_of(chip) in HEADER_LABELS or setting is not None:
                return chip
        except OSError as error:
            refusal = f"{chip}: {error.strerror or error}"
    if not refusal:
        raise Failure(f"{_NO_PI} On another board with GPIO lines, set `chip` under [board].")
    raise Failure(
        f"The GPIO chip cannot be opened ({refusal}).\n"
        "Run `sudo usermod -aG gpio $USER` and log in again. If that is done, set `chip` "
        "under [board] to the number that `gpiodetect` gives the header."
    )


class Pins(contextlib.ExitStack):
    """Opens gpiozero devices, and closes them all together.

    The devices own the pins, but levels go straight to and from the pins, which is quicker.
    """

    def __init__(self, factory: Factory) -> None:
        super().__init__()
        self._factory = factory
        # Our own factory moves many lines in one system call.
        self.write: Callable[[Mapping[Any, bool]], None] = getattr(factory, "write", _write_each)
        self.read: Callable[[Iterable[Any]], list[bool]] = getattr(factory, "read", _read_each)

    def claim(self, device: type[Device], gpio: int, **options: Any) -> Any:
        """Returns the device's pin."""
        try:
            return self.enter_context(device(gpio, pin_factory=self._factory, **options)).pin
        except Failure:
            raise
        except Exception as error:  # each back end has its own, with no common base
            raise Failure(_why_not(gpio, str(error))) from error


def _write_each(levels: Mapping[Any, bool]) -> None:
    for pin, level in levels.items():
        pin.state = level


def _read_each(pins: Iterable[Any]) -> list[bool]:
    return [pin.state for pin in pins]


def _why_not(gpio: int, error: str) -> str:
    if "busy" not in error.lower() and "in use" not in error.lower():
        return f"GPIO{gpio} cannot be used: {error}\nCheck its setting under [board]."
    holder = "SPI (switch it off in raspi-config)" if 7 <= gpio <= 11 else "a device-tree overlay"
    return (
        f"GPIO{gpio} is busy: another program holds it, or {holder}.\n"
        "Stop any other shutbox that is running; `gpioinfo` names the holder."
    )

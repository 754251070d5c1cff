"""The Pi's header and the Pico's, pin by pin."""

from dataclasses import dataclass

from shutbox.wiring import PI_I2C, Wiring


@dataclass(frozen=True)
class Header:
    board: str
    prefix: str
    names: tuple[str, ...]  # physical pin 1 first
    three_volts: int
    five_volts: int
    grounds: tuple[int, ...]  # two, so that one loose wire sends no current through a GPIO
    reserved: dict[int, str]
    pulled_up: range  # from power-on until the program starts; the rest are pulled down

    def name(self, pin: int) -> str:
        return self.names[pin - 1]

    def pin(self, gpio: int) -> int:
        name = f"{self.prefix}{gpio}"
        if name not in self.names:
            raise ValueError(f"{name} is not on the {self.board}'s header")
        return self.names.index(name) + 1

    def gpio(self, pin: int) -> int | None:
        number = self.name(pin).removeprefix(self.prefix)
        return int(number) if number.isdigit() else None


def _named(prefix: str, pins: str) -> tuple[str, ...]:
    return tuple(prefix + pin if pin.isdigit() else pin for pin in pins.split())


PI = Header(
    board="Pi",
    prefix="GPIO",
    names=_named(
        "GPIO",
        "3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND "
        "9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21",
    ),
    three_volts=1,
    five_volts=2,
    grounds=(6, 39),
    reserved={0: "HAT EEPROM", 1: "HAT EEPROM", 14: "serial console", 15: "serial console"},
    pulled_up=range(9),
)

PICO = Header(
    board="Pico",
    prefix="GP",
    names=_named(
        "GP",
        "0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15 "
        "16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 ADC_VREF 3V3 3V3_EN GND VSYS VBUS",
    ),
    three_volts=36,
    five_volts=40,
    grounds=(3, 38),
    reserved={},  # the pins that the Pico keeps for itself are not on its header
    pulled_up=range(0),
)


def header_of(wiring: Wiring) -> Header:
    return PICO if wiring.kind == "serial" else PI


def signals(wiring: Wiring) -> dict[str, int]:
    """The program's own list of pins, and a Pi's I2C pins, which are no setting."""
    gpios = {signal: gpio for _, signal, gpio in wiring.pins()}
    if wiring.has_screen and header_of(wiring) is PI:
        gpios["screen SDA"], gpios["screen SCL"] = PI_I2C
    return gpios

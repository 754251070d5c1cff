"""Finding the Pi's pins. lgpio is played by a double with the calls that its source documents."""

import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device, OutputDevice
from gpiozero.pins.mock import MockFactory

from shutbox.boards import pins
from shutbox.boards.gpio import GpioBoard
from shutbox.errors import Failure
from shutbox.wiring import PROFILES


class LgpioError(Exception):
    pass


@pytest.fixture(autouse=True)
def no_factory_yet(mocker):
    mocker.patch.object(Device, "pin_factory", None)


@pytest.fixture
def labels(mocker, tmp_path):
    labels = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    mocker.patch.object(pins, "DEVICES", tmp_path)
    mocker.patch.object(pins.sys, "platform", "linux")
    return labels


@pytest.fixture
def lgpio(labels, mocker):
    module = mocker.Mock()
    lgpio = SimpleNamespace(
        error=LgpioError,
        gpiochip_open=mocker.Mock(side_effect=lambda number: number),
        gpiochip_close=lambda handle: 0,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        factory=module.LGPIOFactory,
    )
    mocker.patch.dict(sys.modules, {"lgpio": lgpio, "gpiozero.pins.lgpio": module})
    return lgpio


def choose(**settings):
    return pins.choose_factory(replace(PROFILES["pi-9"], **settings))


def test_a_factory_that_is_already_set_comes_first(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "native")
    Device.pin_factory = MockFactory()
    assert choose() is Device.pin_factory


def test_the_environment_comes_next_and_never_falls_back(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "nonesuch")
    with pytest.raises(Failure, match="'nonesuch' cannot start"):
        choose()


def test_a_laptop_is_sent_to_the_simulator(mocker, tmp_path):
    mocker.patch.object(pins, "DEVICES", tmp_path)
    with pytest.raises(Failure, match="shutbox sim"):
        choose()


def test_a_laptops_own_gpio_chip_is_left_alone(lgpio, labels):
    labels[4] = "INT34C5:00"
    with pytest.raises(Failure, match="shutbox sim"):
        choose(driver="lgpio")


@pytest.mark.parametrize(
    ("driver", "advice"), [("lgpio", "apt install python3-lgpio"), ("gpiod", 'driver = "lgpio"')]
)
def test_a_pi_without_its_library_is_told_what_to_do(labels, mocker, monkeypatch, driver, advice):
    mocker.patch.dict(sys.modules, {driver: None})
    sys.modules.pop("shutbox.boards.chardev", None)
    monkeypatch.delattr("shutbox.boards.chardev", raising=False)
    here = Path.cwd()
    with pytest.raises(Failure, match=advice):
        choose(driver=driver)
    assert Path.cwd() == here


@pytest.mark.parametrize(("setting", "chip"), [(None, 4), (0, 0)])
def test_the_chip_is_found_by_its_label_unless_the_settings_name_one(lgpio, setting, chip):
    choose(driver="lgpio", chip=setting)
    lgpio.factory.assert_called_once_with(chip=chip)


def test_the_environment_chooses_lgpio_too(lgpio, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    assert choose() is lgpio.factory.return_value


def test_a_chip_that_will_not_open_names_the_group(lgpio):
    lgpio.gpiochip_open.side_effect = LgpioError("can not open gpiochip")
    with pytest.raises(Failure, match="usermod -aG gpio"):
        choose(driver="lgpio")


def test_a_busy_pin_is_named_with_its_likely_holder(mocker):
    factory = MockFactory()
    with OutputDevice(8, pin_factory=factory), pytest.raises(Failure, match=r"GPIO8 is busy.*SPI"):
        GpioBoard(PROFILES["pi-9"], factory).open(mocker.MagicMock())


def test_a_buzzer_without_pwm_is_switched_on_and_off(mocker):
    factory = MockFactory()
    board = GpioBoard(PROFILES["pi-9"], factory)
    board.open(mocker.MagicMock())
    board.sound(440)
    assert factory.pin(PROFILES["pi-9"].buzzer).state is True

"""The driver against the model of the panel, and the model against luma's driver."""

import errno
import random
import sys

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image
from screen.reading import lit
from support.virtual_pico import SerialBox

from shutbox.boards.oled import Oled
from shutbox.simulator.oled import Panel
from shutbox.wiring.board import DARK, Picture

ONE, OTHER = (Picture(random.Random(seed).randbytes(1024), dim=False) for seed in (1, 2))
UPRIGHT_AND_ON = bytes([0x00, 0x8D, 0x14, 0xA1, 0xC8, 0xAF])


@pytest.fixture(params=["ssd1306", "ssd1309", "sh1106"])
def kind(request):
    return request.param


@pytest.fixture
def seen():
    return []


@pytest.fixture
def panel(kind, seen):
    return Panel(kind, seen.append)


def test_the_model_shows_what_luma_draws(kind, panel):
    pixels, image = {(0, 0), (127, 0), (5, 9), (126, 63)}, Image.new("1", (128, 64))
    for pixel in pixels:
        image.putpixel(pixel, 1)
    getattr(device, kind)(i2c(panel)).display(image)
    assert lit(panel.picture) == pixels


def test_the_first_picture_appears_whole(kind, panel, seen):
    Oled(kind, panel).show(ONE)
    assert seen == [ONE]


def test_pictures_dimming_and_closing(kind, panel):
    oled = Oled(kind, panel)
    for picture in ONE, OTHER, OTHER._replace(dim=True), ONE:
        oled.show(picture)
        assert panel.picture == picture
    oled.close()
    assert panel.picture == DARK


def test_only_changed_pages_are_sent(kind, panel, mocker):
    oled = Oled(kind, panel)
    oled.show(ONE)
    write = mocker.spy(panel, "write")
    oled.show(changed := ONE._replace(pages=ONE.pages[:-1] + b"\0"))
    assert panel.picture == changed
    assert sum(len(call.args[0]) for call in write.call_args_list) < 150


@pytest.mark.parametrize("dim", [False, True])
def test_sending_again_does_not_flash_but_revives(kind, panel, seen, dim):
    oled, picture = Oled(kind, panel), ONE._replace(dim=dim)
    oled.show(picture)
    oled.show(picture)
    assert seen == [picture]
    panel.connected = False
    panel.connected = True
    oled.show(picture)
    assert seen == [picture, DARK, picture]


def test_a_missing_panel_is_explained_and_found_later(kind, panel):
    oled, panel.connected = Oled(kind, panel), False
    for _ in range(3):
        with pytest.raises(OSError, match=r"No screen answers .* Check its four wires"):
            oled.show(ONE)
    panel.connected = True
    oled.show(ONE)
    assert panel.picture == ONE
    panel.connected = False
    oled.close()


def test_the_other_address(kind):
    panel = Panel(kind, lambda picture: None, address=0x3D)
    Oled(kind, panel).show(ONE)
    assert panel.picture == ONE


@pytest.fixture
def smbus(mocker, monkeypatch):
    """In place of the whole library, which does not load on Windows."""
    monkeypatch.setitem(sys.modules, "smbus2", library := mocker.Mock())
    return library.SMBus


@pytest.mark.parametrize(("code", "advice"), [(errno.ENOENT, "do_i2c"), (errno.EACCES, "adduser")])
def test_a_bus_that_cannot_be_opened(smbus, code, advice):
    smbus.side_effect = OSError(code, "no")
    with pytest.raises(OSError, match=advice):
        Oled("ssd1309").show(ONE)


def test_bus_1_is_opened_late_and_closed_after_a_failure(kind, panel, mocker, smbus):
    panel.close, smbus.return_value = mocker.Mock(), panel
    oled = Oled(kind)
    smbus.assert_not_called()
    oled.show(ONE)
    smbus.assert_called_once_with(1)
    panel.connected = False
    with pytest.raises(OSError, match="No screen answers"):
        oled.show(OTHER)
    panel.close.assert_called_once()


def test_page_addressed_pieces_with_one_command_byte_at_a_time(kind, panel):
    panel.write(UPRIGHT_AND_ON)
    for byte in 0x81, 0x01:
        panel.write(bytes([0x80, byte]))
    for page in range(8):
        for start in 64, 0:
            column = start + (2 if kind == "sh1106" else 0)
            place = [0x80, 0xB0 | page, 0x80, column & 15, 0x80, 0x10 | column >> 4]
            panel.write(bytes([*place, 0x40]) + ONE.page(page)[start : start + 64])
    assert panel.picture == ONE._replace(dim=True)


def test_a_window_in_vertical_mode():
    panel = Panel("ssd1306", lambda picture: None)
    Oled("ssd1306", panel).show(DARK._replace(dim=True))
    panel.write(bytes([0x00, 0x20, 1, 0x21, 10, 11, 0x22, 2, 3]))
    panel.write(bytes([0x40, 1, 2, 4]))
    assert lit(panel.picture) == {(10, 16), (10, 25), (11, 18)}


def test_an_ssd1306_is_dark_without_its_charge_pump_and_upside_down_without_remapping():
    panel = Panel("ssd1306", lambda picture: None)
    panel.write(bytes([0x00, 0x20, 0, 0xAF]))
    panel.write(b"\x40\x01" + bytes(1023))
    assert panel.picture == DARK
    panel.write(bytes([0x00, 0x8D, 0x14]))
    assert lit(panel.picture) == {(127, 63)}


def test_rotation_turns_every_pixel_and_rights_a_panel_that_is_upside_down(kind, panel):
    Oled(kind, panel, rotate=180).show(ONE)
    assert lit(panel.picture) == {(127 - x, 63 - y) for x, y in lit(ONE)}
    upside_down = Panel(kind, lambda picture: None, rotate=180)
    Oled(kind, upside_down, rotate=180).show(ONE)
    assert upside_down.picture == ONE


def test_a_pico_turns_the_picture_too():
    box = SerialBox(board={"rotate": 180})
    box.hardware.board.show(ONE)
    box.wait(0.3)
    assert lit(box.pico.panel.picture) == {(127 - x, 63 - y) for x, y in lit(ONE)}


@pytest.mark.parametrize("on_a_pico", [False, True])
def test_the_dark_is_one_command_and_waking_survives_a_loss_of_power(on_a_pico, mocker):
    box = SerialBox()
    panel = box.pico.panel
    display = box.hardware.board if on_a_pico else Oled("ssd1306", panel)

    def show(picture):
        display.show(picture)
        box.wait(0.3)
        assert panel.picture == picture

    show(ONE)
    write = mocker.spy(panel, "write")
    show(DARK)
    assert [bytes(call.args[0]) for call in write.call_args_list] == [b"\x00\xae"]
    panel.connected = False
    panel.connected = True
    show(ONE)


def test_a_bus_library_that_does_not_load(mocker):
    mocker.patch.dict(sys.modules, smbus2=None)
    with pytest.raises(OSError, match="smbus2 does not load"):
        Oled("ssd1306").show(ONE)

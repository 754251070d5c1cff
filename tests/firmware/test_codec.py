"""The board's codec, against the host's and the standard library's."""

import binascii

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.virtual_pico import SerialBox, usb

from shutbox_firmware import codec, frames

PRINTABLE = st.characters(min_codepoint=33, max_codepoint=126, exclude_characters="#")
NUMBERS = st.integers(0, codec.NO_NUMBER - 1)
FIELDS = st.lists(NUMBERS.map(str) | st.text(PRINTABLE, max_size=12), max_size=9)


@pytest.fixture(scope="module")
def pico():
    return SerialBox().pico


def received(pico, data):
    receiver, found = usb.Receiver(), []
    pico.down.bytes[:] = data
    while pico.down.bytes:
        if kind := receiver.receive():
            found.append((chr(kind), receiver.fields(), receiver.numbers[3 : receiver.words]))
    return found


@given(st.binary(max_size=400), FIELDS)
def test_it_reads_what_the_host_writes(pico, junk, fields):
    ((kind, read, numbers),) = received(pico, junk + frames.Writer().line("L", *fields))
    expected = [min(int(f), codec.NO_NUMBER) if f.isdigit() else codec.NO_NUMBER for f in fields]
    assert (kind, read, list(numbers)) == ("L", fields, expected)


def test_it_reads_no_frame_with_a_wrong_byte_and_none_too_long(pico):
    line = frames.Writer().line("L", 63, 0, 7, 1)
    for at in range(len(line) - 2):
        assert received(pico, line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :]) == []
    for length, count in (frames.LONGEST, 1), (frames.LONGEST + 1, 0):
        body = b"1 1 L".ljust(length - 1 - frames.CRC_LENGTH)
        assert len(received(pico, b"#%s*%08x\n" % (body, binascii.crc32(body)))) == count


@given(st.lists(NUMBERS, max_size=7))
def test_it_writes_what_the_host_would(pico, numbers):
    sender = usb.Sender()
    for place, number in enumerate(numbers):
        sender.numbers[place] = number
    sender.send(usb.words("s", "name"), len(numbers))
    assert pico.up.carried[-1] == frames.Writer().line("s", "name", *numbers)


@given(st.binary(max_size=100))
def test_base64(data):
    text, out = binascii.b2a_base64(data, newline=False) or b"-", bytearray(101)
    assert out[1 : 1 + codec.from_base64(text, 0, len(text), out)] == data

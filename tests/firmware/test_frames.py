import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox_firmware import frames

WORDS = st.text(
    st.characters(min_codepoint=33, max_codepoint=126, exclude_characters="#"),
    min_size=1,
    max_size=12,
)
JUNK = st.binary(max_size=400) | st.text("#*\r\n 0123456789abcdefsL", max_size=400).map(str.encode)


def read(data, reader=None):
    reader = reader or frames.Reader()
    return [(f.version, f.number, f.kind, f.fields) for f in reader.feed(data)]


def sealed(body):
    return b"#%s*%08x\n" % (body, zlib.crc32(body))


def test_a_line_is_printable_and_a_comment_to_python():
    assert frames.Writer().line("L", 63, 0, 7, 1) == b"#1 1 L 63 0 7 1*%08x\r\n" % zlib.crc32(
        b"1 1 L 63 0 7 1"
    )


@settings(max_examples=500)
@given(before=JUNK, fields=st.lists(WORDS, max_size=8), after=JUNK)
def test_whatever_surrounds_a_frame_it_is_read_and_nothing_else_is(before, fields, after):
    line = frames.Writer().line("s", *fields)
    assert read(before + line + after) == [(1, 1, "s", fields)]


@settings(max_examples=500)
@given(st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=200))
def test_nonsense_with_a_good_crc_raises_nothing(body):
    for version, number, _kind, _fields in read(sealed(body.encode())):
        assert [version, number] == [int(part) for part in body.split(" ")[:2]]


def test_no_flipped_dropped_or_repeated_byte_makes_another_frame():
    line = frames.Writer().line("s", "a1b2c3", 257, 1, 0, 12, 1, 80, 256)
    (good,) = read(line)
    for at, byte in enumerate(line):
        others = [b"", bytes([byte, byte]), *(bytes([other]) for other in range(256))]
        for other in others:
            assert read(line[:at] + other + line[at + 1 :]) in ([], [good])


def test_the_longest_frame_is_read_and_a_longer_one_is_neither_written_nor_read():
    longest = "x" * (frames.LONGEST - len("#1 1 s *00000000"))
    assert read(frames.Writer().line("s", longest)) == [(1, 1, "s", [longest])]
    assert read(sealed(f"1 1 s {longest}x".encode())) == []
    with pytest.raises(ValueError, match="too long"):
        frames.Writer().line("s", longest + "x")


def test_numbers_wrap():
    writer = frames.Writer()
    writer.number = frames.NUMBERS - 1
    assert read(writer.line("H"))[0][1] == 0
    assert frames.is_newer(0, than=frames.NUMBERS - 1)
    assert not frames.is_newer(frames.NUMBERS - 1, than=0)
    assert not frames.is_newer(5, than=5)

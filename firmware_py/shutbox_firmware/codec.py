"""The board's own reading and writing of frames, in buffers that it is handed.

`frames` is simpler, but makes garbage, and collecting that stops a Pico for 10 ms. Viper compiles
these loops to machine code, which checks no index: each caller vouches for its buffers' sizes.
"""

from array import array

import micropython

from shutbox_firmware.frames import LONGEST

# Viper knows these two names. The other interpreters need them defined.
ptr8 = bytearray
ptr32 = array
NO_NUMBER = 1_000_000_000


def _crc_table() -> ptr32:
    """CRC-32 by halves, low then high, as a Pico's small integers have only 31 bits."""
    table = array("I")
    for crc in range(256):
        for _ in range(8):
            crc = crc >> 1 ^ (0xEDB88320 if crc & 1 else 0)
        table.append(crc & 0xFFFF)
        table.append(crc >> 16)
    return table


CRC_TABLE = _crc_table()


@micropython.viper
def take(ready, read, one, line: ptr8, length: int) -> int:  # type: ignore[no-untyped-def]
    """Adds up to 24 bytes to a line of `length`, which is 0 outside a frame.

    Gives the new length, negated if the line has ended. A ready stdin promises one byte only.
    """
    longest = int(LONGEST)
    for _turn in range(24):
        byte = -1
        for _event in ready(0):
            byte = 0
        if byte < 0:
            break
        if read(one):
            byte = ptr8(one)[0]
        if byte == 35:  # "#"
            length = 1
        elif byte == 13 or byte == 10:
            return 0 - length
        elif byte >= 32 and byte < 127 and length > 0 and length < longest:
            line[length] = byte
            length += 1
        else:
            length = 0
    return length


@micropython.viper
def seal(line: ptr8, end: int, table: ptr32) -> int:
    """Writes `*` and the CRC of line[1:end] at `end`. Gives 0 if just that was there."""
    low = high = 0xFFFF
    at = 1
    while at < end:
        entry = ((low ^ line[at]) & 255) << 1
        low = (low >> 8 | (high & 255) << 8) ^ table[entry]
        high = high >> 8 ^ table[entry + 1]
        at += 1
    changed = line[end] ^ 42
    line[end] = 42
    at = 0
    while at < 8:
        digit = (high >> 12 & 15) ^ 15
        high, low = (high & 0xFFF) << 4 | low >> 12, (low & 0xFFF) << 4
        digit += 48
        if digit > 57:
            digit += 39
        at += 1
        changed |= line[end + at] ^ digit
        line[end + at] = digit
    return changed


@micropython.viper
def split(line: ptr8, end: int, starts: ptr8, numbers: ptr32) -> int:
    """Counts the words of line[1:end], and notes each one's start and number, or NO_NUMBER."""
    count = 0
    at = 1
    while at <= end:
        starts[count] = at
        number = 0
        if at == end or line[at] == 32:
            number = 1_000_000_000
        while at < end and line[at] != 32:
            digit = line[at] - 48
            if digit < 0 or digit > 9 or number >= 100_000_000:
                number = 1_000_000_000
            else:
                number = number * 10 + digit
            at += 1
        numbers[count] = number
        count += 1
        at += 1
    starts[count] = at
    return count


@micropython.viper
def put_numbers(line: ptr8, at: int, numbers: ptr32, count: int) -> int:
    """Writes a space and each number, from `at`. Gives where they end."""
    index = 0
    while index < count:
        number = numbers[index]
        line[at] = 32
        at += 1
        rest = number
        while rest > 9:
            rest //= 10
            at += 1
        place = at
        while number > 9:
            line[place] = 48 + number % 10
            number //= 10
            place -= 1
        line[place] = 48 + number
        at += 1
        index += 1
    return at


@micropython.viper
def put_text(line: ptr8, at: int, text: ptr8, length: int) -> int:
    index = 0
    while index < length:
        line[at + index] = text[index]
        index += 1
    return at + length


@micropython.viper
def from_base64(line: ptr8, at: int, end: int, out: ptr8) -> int:
    """Decodes line[at:end] to `out`, after its first byte. Gives how many bytes that made."""
    count = bits = held = 0
    while at < end:
        char = line[at]
        at += 1
        if char >= 97:
            char -= 71
        elif char >= 65:
            char -= 65
        elif char == 43:
            char = 62
        elif char == 47:
            char = 63
        elif char >= 48 and char <= 57:
            char += 4
        else:  # padding, or the dash of an empty field
            break
        bits = (bits & 255) << 6 | char
        held += 6
        if held >= 8:
            held -= 8
            count += 1
            out[count] = bits >> held & 255
    return count

"""A QR code: dark modules on a lit ground, since not every phone reads the reverse."""

from functools import lru_cache

from shutbox.screen.sprite import NOTHING, Sprite, centred, drawn


@lru_cache(2)
def qr_code(text: str, width: int, height: int) -> Sprite:
    """The ground fills the room, and is at least a module wide. Nothing, if that cannot be."""
    try:
        import segno  # here, so that a box that invites nobody never loads it
    except Exception:  # the code can still be typed, and the doctor tells of a broken library
        return NOTHING
    try:
        matrix = segno.make_qr(text, error="L").matrix  # raised for free where the size allows
    except segno.DataOverflowError:
        return NOTHING
    if not (scale := min(min(width, height) // (len(matrix) + 2), 2)):
        return NOTHING
    rows = ["".join(".#"[dark] * scale for dark in line) for line in matrix for _ in range(scale)]
    ground = drawn(["#" * width] * height)
    return ground._replace(bits=ground.bits ^ centred(drawn(rows), width, height).bits)

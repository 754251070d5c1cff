"""SVG as plain strings. Nothing measures a font, so every machine writes the same bytes."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]
FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")  # adding 0.0 turns -0 into 0


def tag(name: str, inside: str = "", /, **attributes: str | float) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def group(children: Iterable[str], **attributes: str | float) -> str:
    return tag("g", "\n".join(["", *children, ""]), **attributes)


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in corners)


def text(x: float, y: float, words: str, size: float, **attributes: str | float) -> str:
    return tag("text", escape(words, quote=False), x=x, y=y, font_size=size, **attributes)


def document(
    title: str, width: float, height: float, unit: str, children: list[str], paper: bool = True
) -> str:
    if paper:
        children = [tag("rect", id="paper", width=width, height=height, fill="#fff"), *children]
    svg = tag(
        "svg",
        "\n".join(["", tag("title", escape(title)), *children, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=number(width) + unit,
        height=number(height) + unit,
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONTS,
    )
    return svg + "\n"

"""The frame of a page that is only read."""

from html import escape

from shutbox.words import language, site

# The browser itself then refuses any request to another site.
POLICY = """<meta http-equiv="Content-Security-Policy"
    content="default-src 'self'; img-src 'self' data:; base-uri 'none'">"""


def page(path: str, version: str, title: str, body: str, more: dict[str, str] | None = None) -> str:
    """`path` and the links of `more` begin at the site's own folder. `body` is markup."""
    top, spoken = "../" * path.count("/"), language.spoken()
    links = {"": site.PLAY(), f"rules/{spoken}/": site.ALL_GAMES(), "guide/hardware/": site.BUILD()}
    buttons = (
        f'<a class="tool" href="{top}{to}">{escape(text)}</a>'
        for to, text in (links | (more or {})).items()
    )
    return f"""<!doctype html>
<html lang="{spoken}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{POLICY}
<title>{escape(title)} · shutbox</title>
<link rel="icon" href="{top}{version}/icon.svg">
<link rel="stylesheet" href="{top}{version}/theme.css">
<link rel="stylesheet" href="{top}{version}/reading.css">
<nav>{"".join(buttons)}</nav>
<main class="slate"><div>
{body}
</div></main>
</html>
"""

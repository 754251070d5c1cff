"""The building guide as web pages, with all that it links to. So it needs no other site."""

import re
from html import unescape
from pathlib import Path

from markdown_it import MarkdownIt
from tools.site.reading import page
from tools.site.supplies import PROJECT

FIRST = PROJECT / "hardware" / "README.md"


def files(version: str) -> dict[str, bytes]:
    made, linked = {}, [FIRST]
    for path in linked:  # which grows
        name = f"guide/{_on_the_site(path.relative_to(PROJECT).as_posix())}"
        if path.is_dir():
            title, body = path.name, _listing(path)
            name += "/index.html"
        elif path.suffix == ".md":
            text = path.read_text("utf-8")
            title, body = text.partition("\n")[0].lstrip("# "), _as_html(text)
        else:
            made[name] = path.read_bytes()
            continue
        links = re.findall(r'(?:href|src)="(?!\w+:|#)([^"#]+)', body)
        base = path if path.is_dir() else path.parent
        targets = ((base / link).resolve() for link in links)
        targets = (
            each / "README.md" if (each / "README.md").exists() else each for each in targets
        )
        linked += (each for each in dict.fromkeys(targets) if each not in linked)
        body = re.sub(r'(?<=href=")(?!\w+:)[^"#]+', lambda link: _on_the_site(link[0]), body)
        made[name] = page(name, version, title, body).encode()
    return made


def _on_the_site(path: str) -> str:
    return re.sub(r"\.md$", ".html", path.replace("README.md", "index.md"))


def _listing(folder: Path) -> str:
    names = sorted(path.name for path in folder.iterdir() if path.is_file())
    links = "".join(f'<li><a href="{name}">{name}</a></li>' for name in names)
    return f"<h1>{folder.name}</h1><ul>{links}</ul>"


def _as_html(text: str) -> str:
    def with_id(heading: re.Match[str]) -> str:
        """As GitHub names them, since the links were written for it."""
        words = re.sub(r"[^\w -]", "", unescape(re.sub("<.+?>", "", heading[2]))).lower()
        return f'<{heading[1]} id="{words.replace(" ", "-")}">{heading[2]}</{heading[1]}>'

    html = MarkdownIt().enable("table").render(text)
    html = re.sub(r' style="text-align:\w+"', "", html)  # which the page's policy would refuse
    html = re.sub(r"<(table|pre)>", r'<\1 tabindex="0">', html)  # they scroll
    return re.sub(r"<(h\d)>(.+?)</\1>", with_id, html)

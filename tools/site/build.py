"""Puts the site together. All but its pages go in one folder, named after what it holds."""

import hashlib
import json
import re
import shutil
from html import escape
from pathlib import Path

from tools.site import guide, lobby, python, rules, scripts
from tools.site.reading import POLICY

from shutbox.errors import Failure
from shutbox.words import language, site

SIMULATOR, OWN = python.SOURCE / "web" / "static", python.SOURCE / "browser" / "static"
OURS = "index.html", "offline.js", "shutbox.webmanifest", "rules", "guide", "shutbox-*"
AS_THEY_ARE = (
    *(".packed", ".svg", ".png", ".webp", "licences.txt"),
    *("start.js", "offline.js", "theme.css", "reading.css"),
)
STYLE_SHEET = r' *<link rel="stylesheet" href="/static/(.+?)">\n'
# Stands for the version until all that decides it has been made.
VERSION = "shutbox-VERSION"


def write_site(folder: Path) -> None:
    earlier = [path for name in OURS for path in folder.glob(name)]
    if earlier and not any(folder.glob("shutbox-*/sim.js")):
        raise Failure(f"{earlier[0]} is in the way, and is not ours.\nGive another folder.")
    files = site_files()
    for path in earlier:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def site_files() -> dict[str, bytes]:
    parts, page = _parts()
    pages = {"index.html": page, "shutbox.webmanifest": _manifest(), **rules.pages(VERSION)}
    worker = parts.pop("offline.js").decode()
    digest = hashlib.sha256(repr((sorted(parts.items()), pages, worker)).encode()).hexdigest()
    version = f"shutbox-{digest[:10]}"
    files = {f"{version}/{name}": content for name, content in parts.items()}
    files |= {name: text.replace(VERSION, version).encode() for name, text in pages.items()}
    kept = [name for name in files if not name.endswith("numpy.packed")]
    preamble = f'const VERSION = "{version}";\nconst FILES = {json.dumps(kept)};\n\n'
    return files | {"offline.js": (preamble + worker).encode()} | guide.files(version)


def _parts() -> tuple[dict[str, bytes], str]:
    """What the simulator's page needs, all in one folder, and that page."""
    html = "shared/head.html", "sim/page.html"
    page = "".join((SIMULATOR / name).read_text("utf-8") for name in html)
    paths = (path for folder in ("shared", "sim") for path in (SIMULATOR / folder).rglob("*.*"))
    sources = {path.relative_to(SIMULATOR).as_posix(): path.read_bytes() for path in paths}
    own = {path.name: path.read_bytes() for path in OWN.iterdir()} | python.files()
    own["release.js"] = _release(own).encode()
    sources |= {f"site/{name}": data for name, data in own.items()}
    sources["shared/transport.js"] = b'export * from "../site/transport.js";'
    parts = {Path(name).name: data for name, data in sources.items() if name.endswith(AS_THEY_ARE)}
    parts |= scripts.bundled({name: data for name, data in sources.items() if name.endswith(".js")})
    sheets = *re.findall(STYLE_SHEET, page), "site/site.css"
    parts["site.css"] = b"".join(sources[name] for name in sheets)
    for each in language.LANGUAGES:
        with language.speaking(each):
            parts[f"words.{each}.json"] = json.dumps(language.for_pages()).encode()
        parts[f"lobby.{each}.json"] = json.dumps(lobby.first_events(each)).encode()
    return parts, _index(re.sub(STYLE_SHEET, "", page))


def _index(page: str) -> str:
    head = [
        f'<meta name="description" content="{escape(site.ABOUT())}">',
        '<link rel="manifest" href="shutbox.webmanifest">',
        '<link rel="apple-touch-icon" href="/static/icon-192.png">',
        '<link rel="stylesheet" href="/static/site.css">',
    ]
    excuses = ""
    for each in language.LANGUAGES:
        with language.speaking(each):
            rules_link = f'<a href="rules/{each}/">{site.ALL_GAMES()}</a>'
            excuses += f'<p lang="{each}">{site.CANNOT_RUN()} {rules_link}</p>'
    excuse = f'<div class="cannot-run" role="alert">{excuses}</div>'
    page = re.sub(r" *<!--.*?-->\n", "", page)
    page = page.replace(
        "<title>", f'{POLICY}\n  <script src="/static/start.js"></script>\n  <title>'
    )
    page = page.replace("</head>", "".join(f"  {line}\n" for line in head) + "</head>")
    page = page.replace("</body>", f"  {excuse}\n  <noscript>{excuse}</noscript>\n</body>")
    return re.sub(r'"/static/(\w+/)*', f'"{VERSION}/', page)


def _manifest() -> str:
    icons = [
        {"src": f"{VERSION}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    colours = dict.fromkeys(["background_color", "theme_color"], "#140a05")
    app = {"name": "shutbox", "description": site.ABOUT(), "start_url": "./", "scope": "./"}
    return json.dumps(app | {"display": "standalone", "icons": icons} | colours, indent=2)


def _release(parts: dict[str, bytes]) -> str:
    before_the_game = "wasm", "runtime", "library", "program"
    size = sum(len(parts[f"{name}.packed"]) for name in before_the_game)
    return (
        f"export const LANGUAGES = {json.dumps(language.LANGUAGES)};\n"
        f"export const PACKED_SIZE = {size};\n"
    )

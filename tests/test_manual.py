"""The manual says what the program does."""

import doctest
import re
import tomllib
from pathlib import Path

import pytest
from support.sample import SAMPLE
from tools import odds_page

from shutbox.components import SECTIONS, load
from shutbox.game import PRESETS, Rules
from shutbox.settings.load import all_keys
from shutbox.settings.reading import places_of
from shutbox.words import language
from shutbox.words.names import preset_title

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def text(path):
    return path.read_text(encoding="utf-8")


def test_the_python_examples_run():
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_rules_page_gives_every_preset_as_it_is_played():
    table = text(DOCS / "rules.md").split("## ")[1]
    rows = re.findall(r"^\| `(?!rules)([\w-]+)` \| (.+?) \| (.+?) \|(.*)\|$", table, re.MULTILINE)
    assert [name for name, *_ in rows] == list(PRESETS)
    for name, english, french, differences in rows:
        settings = tomllib.loads("\n".join(re.findall("`(.+?)`", differences)))
        assert Rules(**settings) == PRESETS[name]
        for tongue, expected in ("fr", french), ("en", english):
            language.speak(tongue)
            assert preset_title(name) == expected


@pytest.mark.parametrize("page", ["rules.md", "settings.md", "events.md", "mqtt.md"])
def test_the_examples_of_settings_are_accepted(page, tmp_path):
    examples = re.findall(r"(?s)```toml\n(.*?)```", text(DOCS / page))
    assert examples
    for example in examples:
        (tmp_path / "box.toml").write_text(example, encoding="utf-8")
        assert load(tmp_path / "box.toml").warnings == ()


def test_the_table_of_odds_is_up_to_date():
    assert odds_page.table() in text(DOCS / "odds.md"), "run `python3 dev.py odds`"


def test_the_sample_settings_are_the_defaults_and_every_key_is_explained():
    assert load(Path("box.toml"), content=SAMPLE.encode()) == load(None)
    pages = "rules", "settings", "events", "mqtt"
    manual = SAMPLE + "".join(text(DOCS / f"{page}.md") for page in pages)
    keys = places_of(all_keys(SECTIONS))
    assert [key for key in keys if not re.search(rf"{key} =|`{key}`|\[{key}]", manual)] == []


def prose(page):
    """Without its blocks of code, where a comment would pass for a heading."""
    return re.sub(r"(?s)```.*?```", "", text(page))


def anchors(page):
    """As GitHub names them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))],
    ids=lambda p: p.name,
)
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not leads_somewhere(link)] == []

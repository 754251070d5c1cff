"""A page for each game, in each language, with its exact odds."""

from functools import cache
from html import escape

from babel.numbers import format_decimal, format_percent
from tools.site.reading import page

from shutbox.game import PRESETS, Rules
from shutbox.odds.analysis import Analysis, Odds
from shutbox.odds.race import Race
from shutbox.words import language, lessons, names, site


def pages(version: str) -> dict[str, str]:
    made = {}
    for spoken in language.LANGUAGES:
        with language.speaking(spoken):
            bodies = {"index": (site.ALL_GAMES(), _all_games())}
            bodies |= {name: (names.preset_title(name), _game(name)) for name in PRESETS}
            for name, (title, body) in bodies.items():
                path, others = f"rules/{spoken}/{name}.html", set(language.LANGUAGES) - {spoken}
                more = {f"rules/{o}/{name}.html": names.language_name(o) for o in sorted(others)}
                made[path] = page(path, version, title, f"<h1>{escape(title)}</h1>\n{body}", more)
    return made


def _all_games() -> str:
    games = "".join(
        f'<li><a href="{name}.html">{escape(names.preset_title(name))}</a> '
        f"{escape(lessons.differences(rules, Rules())[0])}</li>\n"
        for name, rules in PRESETS.items()
    )
    return f'<p>{site.HOW_TO_PLAY()}</p>\n<ul class="games">\n{games}</ul>'


def _game(name: str) -> str:
    rules, locale = PRESETS[name], language.spoken()
    odds = odds_of(rules)
    sentences = [*lessons.explained(rules), *lessons.within_reach(rules)]
    return f"""<p>{site.HOW_TO_PLAY()}</p>
<ul>{"".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)}</ul>
<p><a class="tool urged" href="../../?rules={name}">{site.PLAY_THIS()}</a></p>
<h2>{site.ODDS()}</h2>
<dl>
<dt>{site.SHUT()}</dt><dd>{format_percent(float(odds.shut), "0.00%", locale)}</dd>
<dd class="exact">{site.EXACTLY(fraction=odds.shut)}</dd>
<dt>{site.MEAN()}</dt><dd>{format_decimal(float(odds.expected_score), "#,##0.00", locale)}</dd>
<dd class="exact">{site.EXACTLY(fraction=odds.expected_score)}</dd>
<dt>{site.FIRST_OF_TWO()}</dt><dd>{format_percent(odds.win or 0, "0.00%", locale)}</dd>
</dl>
<p>{site.METHOD()}</p>"""


@cache
def odds_of(rules: Rules) -> Odds:
    analysis = Analysis(rules)
    return analysis.odds(rules.flaps, Race(analysis.layers, 2).turn([], after=1))

"""The owner's own games, and settings that something else overrides."""

import json
import tomllib
from dataclasses import replace

import pytest
from screen.reading import all_words, slides, words
from support.stored_box import StoredBox

from shutbox.components import load
from shutbox.game import PRESETS

RED_LION = '[games.red-lion]\ntitle = "Red Lion rules"\nrules = "pub"\nstake = 2\n'


@pytest.fixture
def config(tmp_path):
    def write(text):
        (path := tmp_path / "box.toml").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def play(config, folder):
    boxes = []

    class Box(StoredBox):
        def __init__(self, settings):
            self.now, self.folder, self.night, self.computer = 1000.0, folder, "one", None
            self.wiring = settings.wiring
            self.settings = replace(settings, venue=replace(settings.venue, tumble=0))
            self.power_on(boxes[-1].pull_plug() if boxes else ())

    def play(text):
        boxes.append(Box(load(config(text))))
        return boxes[-1]

    yield play
    boxes[-1].pull_plug()


def test_the_menu_offers_it_with_its_own_title_and_stake(play):
    box = play(RED_LION)
    box.pick("rules")
    assert "Red Lion rules" in words(box.view)
    box.choose("red-lion")
    assert box.message.startswith("Red Lion rules, 2 players, stake 2.")
    assert (box.state["rules"], box.state["title"]) == ("red-lion", "Red Lion rules")
    box.choose("rules", "pub")
    assert box.message.startswith("Pub, 2 players, stake 1.")


@pytest.mark.parametrize("match", ["round", "tournament", "pot"])
def test_the_table_plays_it_in_any_kind_of_match(play, match):
    box = play('[game]\nrules = "red-lion"\n' + RED_LION)
    box.pick("match", "tournament" if match == "round" else "round")
    box.pick("match", match)
    rules = box.table.rules
    assert (rules.match, rules.shut_wins) == (match, match == "pot")
    assert (rules.of_a_turn, box.state["title"]) == (PRESETS["pub"].of_a_turn, "Red Lion rules")


def test_renaming_or_deleting_it_loses_no_history(play, folder, shutbox):
    box = play('[game]\nrules = "red-lion"\n' + RED_LION)
    box.score_43()
    box = play("")
    assert (box.player, box.state["title"]) == (2, "Red Lion rules")
    box.lift()
    box.score_42()
    (game,) = box.report()["games"]
    assert (game["rules"], game["title"], len(game["all_time"])) == ("pub", None, 2)  # not its own
    rows = json.loads(shutbox("export", "--data", folder, "--format", "json").out)
    assert [(row["rules"], row["tokens"]) for row in rows] == [("red-lion", -2), ("red-lion", 2)]


def test_only_rules_of_its_own_have_records_under_its_title(play):
    box = play('[game]\nrules = "short"\n[games.short]\ntitle = "Short game"\nflaps = 5')
    box.score_43()
    assert [game["title"] for game in play("").report()["games"]] == ["Short game"]


def test_a_changed_preset_has_one_name_on_the_screens_and_in_the_scores(play):
    box = play('[game]\nfewer_dice = ["seven"]\nmatch = "pot"')
    box.score_43()
    assert (box.state["title"], box.report()["games"][0]["rules"]) == ("Pub", "pub")


@pytest.mark.parametrize("title", ["W" * 40, "Привет", "李小龙", "<b>{x}</b>"])
def test_any_title_fits_the_screen(play, title):
    own = f'[games.own]\ntitle = "{title}"\nrules = "pub"'
    menu = '["pub", "odds", "own", "seven", "pairs"]'
    box = play(f'[game]\nrules = "own"\nmenu = {menu}\n{own}')
    views = [box.view]
    for topic in "rules", "help":
        box.pick(topic)
        views.append(box.view)
        box.tap()
    assert {(page.width, page.height) for view in views for page in slides(view)} == {(126, 62)}
    assert (title in box.message, all_words(box.view) != "") == (True, True)


def test_its_key_works_as_a_flag_and_check_prints_a_file_that_means_the_same(config, shutbox):
    path = config(RED_LION)
    printed = shutbox("check", "--config", path, "--rules", "Red Lion").out
    assert tomllib.loads(printed)["games"]["red-lion"]["stake"] == 2
    assert load(config(printed)).venue.table.rules == replace(PRESETS["pub"], stake=2)
    wrong = shutbox("check", "--config", path, "--rules", "red-loin")
    assert (wrong.status, "red-lion" in wrong.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[games.pub]", "is taken"),
        ('[games]\ntitle = "x"', "table of its own"),
        ('[games."a b!"]', "plain letters"),
        ('[games.a]\nrules = "pubb"', "[games.a] rules"),
        ("[games.a]\nflaps = [1]\nfewer_dice = []", "[games.a] flaps"),
        (f'[games.a]\ntitle = "{"x" * 41}"', "shorten"),
        ("".join(f"[games.g{n}]\n" for n in range(51)), "keep 50"),
    ],
)
def test_a_wrong_one_names_its_cause(config, shutbox, text, named):
    done = shutbox("check", "--config", config(text))
    assert (done.status, named in done.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[game]\nrules = "pub"\nshut_wins = false', "[game] shut_wins"),
        ('[games.a]\nmatch = "pot"\nshut_wins = false', "[games.a] shut_wins"),
        ('[game]\nrules = "to-100"\nlimit = 45', "[game] limit"),
        ('[game]\nrules = "red-lion"\nstake = 1\n' + RED_LION, "[game] stake"),
        ('[game]\nrules = "pub"\nplayers = 1', "[game] players"),
        ('[game]\nrules = "single"\nforce_fewer = true', "[game] force_fewer"),
    ],
)
def test_an_overridden_setting_is_named_and_the_file_still_works(config, shutbox, text, named):
    done = shutbox("check", "--config", config(text))
    assert (done.status, f"Warning: {named}: is overridden" in done.err) == (0, True)


@pytest.mark.parametrize("rules", ["classic", "to-100"])
def test_to_100_keeps_its_own_limit(config, rules):
    games = load(config(f'[game]\nrules = "{rules}"\nlimit = 30')).venue.games
    assert (games["to-100"].limit, games["elimination"].limit) == (100, 30)


def test_a_titles_accents_are_joined_to_their_letters(config):
    assert load(config('[games.a]\ntitle = "Re\u0300gles"')).venue.titles == {"a": "Règles"}

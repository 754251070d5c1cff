"""Whatever happens to the boxes, the league comes to hold just what they hold."""

import contextlib
import json
import random
import shutil
from collections import Counter
from datetime import date
from math import inf

import pytest
from support import histories
from support.soaks import quick_only
from support.stored_box import RELEASED

from shutbox.components.backup import restoring
from shutbox.components.mqtt import catching_up
from shutbox.league import messages, results
from shutbox.league.asking import Asker
from shutbox.league.histories import set_up, turns
from shutbox.storage import corrections, database, events, log, salvage, standings
from shutbox.table.names import same_name

PERIODS = (None, None), (date(2020, 3, 1), date(2020, 3, 31))


class Box:
    """Its games, and what it has still to publish."""

    def __init__(self, folder, name):
        self.folder, self.name, self.sent = folder, name, ("", 0)
        self.db = histories.new_games(folder)

    def news(self):
        history = log.history(self.db)
        told = events.after(self.db, self.sent[1] * (self.sent[0] == history), 10**6, self.name)
        self.sent = history, log.last_seq(self.db)
        return told

    def backup(self):
        return self.db.serialize()

    def restore(self, games, on_a_new_card):
        (parts := self.folder / "parts").mkdir(exist_ok=True)
        (parts / database.GAMES).write_bytes(games)
        restoring.prepare(parts, self.folder)
        if on_a_new_card:
            self.put_in_place(b"")
        with contextlib.closing(database.open_copy(parts / database.GAMES)) as restored:
            database.overwrite(self.db, restored)

    def put_in_place(self, games):
        self.db.close()
        (self.folder / database.GAMES).write_bytes(games)
        self.db = histories.new_games(self.folder)

    def be_damaged(self, chance):
        games = bytearray(self.backup())
        page = chance.randrange(len(games) // 4096) * 4096
        games[page : page + 4096] = bytes(4096)
        (damaged := self.folder / "damaged").write_bytes(games)
        salvage.salvage(damaged, [], {}, self.folder / "sound")
        self.put_in_place((self.folder / "sound").read_bytes())


class League:
    def __init__(self, folder):
        self.folder, self.db, self.askers, self.now = folder, histories.new_games(folder), {}, 0
        set_up(self.db)

    def asker(self, name):
        return self.askers.setdefault(name, Asker(name))

    def hear(self, told):
        for event in json.loads(json.dumps(told)):
            checked = messages.event(event, event["box"])
            self.asker(event["box"]).hear(self.db, checked, "2026-03-14", self.now)

    def ask(self, box, pages=inf):
        (asker := self.asker(box.name)).due = -inf
        while asker.due == -inf and (pages := pages - 1) >= 0:
            question = asker.question(self.db, self.now).encode()
            answer = catching_up.answer(box.db, question, box.name, "run", lambda text: True)
            asker.read(self.db, messages.page(answer.encode()), "2026-03-14", self.now)

    def counted(self):
        while results.recount_one(self.db):
            pass
        return self.db


def figures(*databases):
    found = Counter()
    for db, period in ((db, period) for db in databases for period in PERIODS):
        placings, left_out = standings.between(db, *period)
        found[period] += left_out
        for placing in placings:
            for key in "matches", "wins", "shuts", "tokens":
                found[period, same_name(placing.name), key] += getattr(placing, key)
    return found


def placings(db):
    return standings.between(db, None, None).placings


@pytest.fixture
def league(tmp_path):
    return League(tmp_path / "league")


@pytest.fixture
def snug(tmp_path):
    box, chance = Box(tmp_path / "snug", "snug"), random.Random(0)
    for _ in range(8):
        histories.play(box.db, chance)
    return box


@pytest.mark.parametrize("seed", quick_only([0, 1], among=range(12)))
def test_after_any_play_corrections_restores_and_outages_it_is_the_sum_of_its_boxes(
    league, tmp_path, seed, mocker
):
    mocker.patch.object(catching_up, "PAGE", 60)
    chance, on_the_way = random.Random(seed), []
    boxes = [Box(tmp_path / name, name) for name in ("snug", "garden")]
    backups = {box: [box.backup()] for box in boxes}
    for _ in range(80):
        box = chance.choice(boxes)
        match chance.choices(range(8), [8, 3, 10, 2, 2, 1, 1, 4])[0]:
            case 0 | 1 as is_cut_short:
                histories.play(box.db, chance, is_cut_short and chance.randint(1, 20))
            case 2:
                histories.correct(box.db, chance)
            case 3:
                backups[box].append(box.backup())
            case 4:
                box.restore(chance.choice(backups[box]), on_a_new_card=chance.random() < 0.5)
            case 5:
                league = League(league.folder)  # it starts again
            case 6:
                box.be_damaged(chance)
            case 7:
                league.ask(box, pages=chance.randint(1, 3))
        if chance.random() < 0.5:  # messages come late, twice, out of order or never
            on_the_way += box.news()
            league.hear(chance.choices(on_the_way, k=min(len(on_the_way), 60)))
            on_the_way = on_the_way[-200:]
    for box in boxes:
        league.ask(box)
    assert figures(league.counted()) == figures(*(box.db for box in boxes))
    assert turns(league.db) == {
        box.name: box.db.execute("SELECT count(*) FROM turns").fetchone()[0] for box in boxes
    }


def test_any_order_and_any_repeats_give_the_boxs_own_standings(snug, league):
    league.hear(random.Random(0).sample(told := snug.news() * 2, len(told)))
    assert placings(league.counted()) == placings(snug.db)


def test_a_spelling_that_passes_to_somebody_else_joins_nobody(snug, league):
    heard = snug.news()
    for correction in (
        (corrections.rename, "Bo", "Bob"),
        (corrections.free, "Bo"),
        (corrections.rename, "Cy", "Bo"),
        (corrections.rename, "Di", "DI"),
    ):
        corrections.make(snug.db, *correction)
    league.hear(snug.news()[::-1] + heard)
    league.ask(snug)
    assert placings(league.counted()) == placings(snug.db)


def stored(league):
    assert database.scrub(league.counted())
    return (league.folder / database.GAMES).read_bytes()


def test_a_name_is_erased_at_once_but_only_from_that_boxs_games(snug, league, tmp_path):
    garden = Box(tmp_path / "garden", "garden")
    for _ in range(8):
        histories.play(garden.db, random.Random(1 + log.last_seq(garden.db)))
    league.hear(snug.news() + garden.news())
    for box in snug, garden:
        assert b"Beau" in stored(league)
        corrections.make(box.db, corrections.remove, "Beau")
        league.hear(box.news())  # and then it is switched off
        assert figures(league.counted()) == figures(snug.db, garden.db)
    assert b"Beau" not in stored(league)


def test_a_whole_card_that_is_put_back_from_its_image_is_read_again(snug, league):
    image, chance = snug.backup(), random.Random(1)
    histories.play(snug.db, chance)
    league.ask(snug)
    snug.put_in_place(image)
    for _ in range(3):
        histories.play(snug.db, chance)
    league.hear(snug.news())
    league.ask(snug)
    assert placings(league.counted()) == placings(snug.db)


def test_a_box_that_takes_another_name_doubles_nothing(snug, league):
    league.ask(snug)
    snug.name = "garden"
    corrections.make(snug.db, corrections.remove, "Beau")
    league.ask(snug)
    assert (placings(league.counted()), b"Beau" in stored(league)) == (placings(snug.db), False)


def test_the_first_leagues_games_stay_until_their_box_tells_them_again(tmp_path):
    for folder, file in ("league", "league-3.sqlite"), ("snug", "games-3.sqlite"):
        (tmp_path / folder).mkdir()
        shutil.copy(RELEASED / file, tmp_path / folder / database.GAMES)
    league, snug = League(tmp_path / "league"), Box(tmp_path / "snug", "snug")
    assert [placing[:3] for placing in placings(league.db)] == [
        ("O'Brien", 3, 2),
        ("Zoé 🎲", 1, 1),
        ("Lou", 5, 1),
        ("Sam", 1, 0),
    ]
    assert turns(league.db) == {"snug": 12}
    league.ask(snug)
    assert (placings(league.counted()), turns(league.db)) == (placings(snug.db), {"snug": 12})

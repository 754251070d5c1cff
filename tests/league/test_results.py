"""Each event counts once, and the league's standings are those that one box would give."""

import contextlib
import random

import pytest
from support.stored_box import StoredBox
from support.virtual_box import SHUTTING_TURN

from shutbox.league import results
from shutbox.storage import corrections, database, events, names, standings


def play(box, winner, loser):
    box.name("", "")
    box.name(winner, loser)
    box.score_42()
    box.lift()
    box.score_43()
    box.lift()


def log_of(box, name):
    with database.reading(box.folder) as db:
        return events.after(db, 0, 10**6, name)


def placings(folder):
    with database.reading(folder) as db:
        return standings.between(db, None, None).placings


@pytest.fixture
def league(tmp_path_factory):
    def league(heard, paged=()):
        folder = tmp_path_factory.mktemp("league")
        with contextlib.closing(database.connect(folder)) as db:
            db.executescript(f"PRAGMA secure_delete = ON; {results.TABLES}")
            with database.transaction(db):
                for event in heard:
                    results.take(db, event, "2026-03-14")
                for event in paged:
                    results.take(db, event, "2026-03-14", as_of=len(paged))
                while results.recount_one(db):
                    pass
            turns = dict(db.execute("SELECT box, turns FROM boxes"))
        return turns, placings(folder), (folder / database.GAMES).read_bytes()

    return league


def test_any_order_and_any_repeats_give_the_boxs_own_standings(start, folder, league):
    box = start("pub", players=2)
    for pair in ("Ann", "Bob"), ("Rude", "Ann"), ("Anne", "Bob"), ("Bob", "Cy"), ("Ann", "Cy"):
        play(box, *pair)
    box.play(SHUTTING_TURN)
    heard = log_of(box, "snug")  # with the names as they were
    with corrections.correcting(folder) as db:
        corrections.merge(db, "Anne", "Ann")
        corrections.rename(db, "Ann", "Annie")
        corrections.rename(db, "Rude", "Ruder")
        corrections.rename(db, "Cy", "CY")
        for match, struck in (4, True), (5, True), (5, False):
            corrections.strike(db, match, 1, struck)
        names.forget(db, "Ruder")
    later = log_of(box, "snug")
    heard += later[len(heard) :]
    for seed in range(30):
        turns, found, stored = league(random.Random(seed).sample(heard + later, 2 * len(heard)))
        assert (turns, found, b"Rude" in stored) == ({"snug": 11}, placings(folder), False), seed
    assert league(heard)[1] == league(later)[1] == placings(folder)


def test_a_name_is_one_person_on_every_box_but_a_box_removes_only_its_own(tmp_path, league):
    snug, garden = (StoredBox(tmp_path / name, players=2) for name in ("snug", "garden"))
    play(snug, "Ann", "Bob")
    play(garden, "ANN", "Bob")
    heard = log_of(snug, "snug") + log_of(garden, "garden")
    with corrections.correcting(snug.folder) as db:
        names.forget(db, "Bob")
    assert league(heard + log_of(snug, "snug"))[1] == [
        ("Ann", 2, 2, 0, 0, 2),
        ("Bob", 1, 0, 0, 0, 0),
    ]
    snug.pull_plug()
    garden.pull_plug()


def test_a_box_that_takes_another_name_doubles_nothing(start, folder, league):
    box = start(players=2)
    play(box, "Ann", "Rude")
    with corrections.correcting(folder) as db:
        corrections.rename(db, "Rude", "Ruder")
    heard = log_of(box, "snug")
    assert league(heard + log_of(box, "garden"))[1] == placings(folder)
    with corrections.correcting(folder) as db:
        names.forget(db, "Ruder")
    _turns, found, stored = league(heard + log_of(box, "garden"))
    assert (found, b"Rude" in stored) == (placings(folder), False)


def test_a_spelling_that_passes_to_somebody_else_joins_nobody(start, folder, league):
    box = start(players=2)
    play(box, "Jon", "Jonny")
    heard = log_of(box, "snug")
    with corrections.correcting(folder) as db:
        corrections.rename(db, "Jon", "John")
        corrections.free(db, "Jon")
        corrections.rename(db, "Jonny", "Jon")
    later = log_of(box, "snug")
    heard += later[len(heard) :]
    for way in (heard, []), (heard, later), ([], later), (later, later):
        assert league(*way)[1] == placings(folder)


def test_a_match_that_ends_again_after_a_restore_counts_once(start, folder, tmp_path, league):
    box = start(players=2)
    box.name("Ann", "Bob")
    box.score_42()
    box.lift()
    (new_card := tmp_path / "new card").mkdir()
    database.snapshot(folder, new_card / database.GAMES)
    box.score_43()
    restored = StoredBox(new_card, players=2)
    restored.play(SHUTTING_TURN)
    heard = log_of(box, "snug") + log_of(restored, "snug")
    restored.pull_plug()
    assert league(heard)[:2] == league(heard[::-1])[:2] == ({"snug": 3}, placings(folder))

"""The queue, the knock-out and the regulars, played through the pins."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from shutbox.referee.commands import Join, Rematch
from shutbox.storage import database
from shutbox.table import commands
from shutbox.table.commands import Draw, Queue
from shutbox.table.notice import Refused


def seated(box):
    return box.table.names[: box.table.people]


def first_seat_wins(box):
    for turn in [box.score_42] + [box.score_43] * (box.table.people - 1):
        turn()
        box.lift()


def champion(box):
    knockout = box.view.lineup.knockout
    return knockout.names[knockout.champion]


def test_a_group_waits_through_a_match_and_a_power_cut_and_is_then_called(start):
    box = start()
    box.roll(1, 1)
    box.submit(Queue(["Ana", " ", "Bo"]))
    box.submit(Queue(["Cy"]))
    box = start()
    assert seated(box) == ("",)
    box.lower(2)
    box.roll(1, 1)
    box.lift()
    assert box.message.startswith("Next up: Ana and Bo.")
    assert box.scores == [[43]]
    with pytest.raises(Refused, match="Others are next"):
        box.submit(Rematch())
    first_seat_wins(box)
    assert (seated(box), box.view.lineup.queue) == (("Cy",), (("Cy",),))


def test_a_group_that_has_gone_is_skipped_from_the_menu_or_after_five_minutes(box):
    for name in "Ana", "Bo", "Cy":
        box.submit(Queue([name]))
    box.choose("skip")
    box.idle(4)
    assert seated(box) == ("Bo",)
    box.idle(2)
    assert seated(box) == ("Cy",)
    box.idle(6)
    assert (seated(box), box.lineup.queue) == (("",), ())


@pytest.mark.parametrize(
    "touch", [lambda box: box.tip(9), lambda box: box.name("Ana"), lambda box: box.score_43()]
)
def test_a_table_that_was_touched_in_the_last_two_minutes_is_in_use(box, touch):
    touch(box)
    box.idle(1)
    box.submit(Queue(["Bo"]))
    box.idle(0.9)
    assert not box.table.called
    box.wait(7)
    assert seated(box) == ("Bo",)


def test_a_newcomer_waits_for_one_rematch_and_no_more(start):
    box = start(players=2)
    box.name("Ana", "Bo")
    first_seat_wins(box)
    box.submit(Queue(["Cy"]))
    box.score_42()
    assert (box.scores, seated(box)) == ([[], [42]], ("Ana", "Bo"))
    box.lift()
    box.score_43()
    assert seated(box) == ("Cy",)


def test_a_group_that_is_called_keeps_its_choices_when_another_signs_up(box):
    box.submit(Queue(["Ana"]))
    box.submit(commands.Choose("pairs"))
    box.submit(Queue(["Bo"]))
    assert (seated(box), box.table.preset) == (("Ana",), "pairs")


def test_those_who_have_typed_their_names_keep_the_table(box):
    box.name("Ana")
    box.submit(Queue(["Bo"]))
    assert seated(box) == ("Ana",)
    first_seat_wins(box)
    assert seated(box) == ("Bo",)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Queue([]), "from 1 to 9 names"),
        (Queue(["ana"]), "already on the list. How about “ana 2”"),
        (Queue([7]), "at most 20 characters"),
        (Draw(["Bo", "Cy"]), "from 3 to 64 names"),
        (Draw([str(number) for number in range(65)]), "from 3 to 64 names"),
        (Draw(["Bo", "Cy", "BO"]), "already on the list"),
        (Draw(list("ABC"), heat_size=5), "from 2 to 4"),
        (Draw(list("ABC"), rules="twelve"), "cannot play"),
        (commands.NoShow(0), "No knock-out"),
    ],
)
def test_what_is_refused_changes_nothing(box, command, why):
    box.submit(Queue(["Ana"]))
    before = box.view
    with pytest.raises(Refused, match=why):
        box.submit(command)
    assert box.view == before


def test_the_queue_has_an_end_and_the_owner_can_close_it(box):
    for number in range(12):
        box.submit(Queue([str(number)]))
    with pytest.raises(Refused, match="full"):
        box.submit(Queue(["Ana"]))
    box.submit(commands.Configure(replace(box.venue, queue=False)))
    with pytest.raises(Refused, match="no queue"):
        box.submit(Queue(["Ana"]))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_knock_out_runs_to_its_champion_with_the_plug_pulled_after_every_heat(start, size):
    box = start()
    box.submit(Draw(list("ABCDE"), heat_size=size, rules="pub"))
    losers = []
    while box.view.lineup.next_heat:
        assert box.table.preset == "pub"
        losers += seated(box)[1:]
        first_seat_wins(box)
        box = start()
    assert sorted([*losers, champion(box)]) == list("ABCDE")
    assert box.message.startswith(f"{champion(box)} is the champion!")
    first_seat_wins(box)
    assert box.view.lineup.knockout is None


def test_a_power_cut_while_the_last_dice_tumble_loses_no_heat(start):
    box = start(board={"tumble_ms": 500})
    box.submit(Draw(list("ABC")))
    winner = seated(box)[0]
    for dice, move in [((2, 1), (2, 1)), ((1, 1), ()), ((1, 1), (2,))]:
        box.roll(*dice)
        box.wait(2)
        box.lower(*move) if move else box.lift()
    box.roll(1, 1)
    assert box.view.lineup.knockout.wins == frozenset()
    box = start(board={"tumble_ms": 500}, down=())
    assert box.message.startswith("Final: ")
    assert winner in seated(box)


def test_a_heat_keeps_its_players_and_rules_and_is_called_again_if_abandoned(box):
    box.submit(Draw(list("ABCD")))
    heat = box.table
    box.idle(60)
    for command in commands.Name(1, "Z"), commands.Choose("pub"):
        with pytest.raises(Refused, match="heat of the knock-out"):
            box.submit(command)
    box.roll(6, 5)
    for command in Join(), commands.NoShow(box.lineup.next_heat.players[0]):
        with pytest.raises(Refused):
            box.submit(command)
    box.pick("end_match")
    box.tap()
    assert (box.phase, box.table) == ("lobby", heat)


def test_a_casual_game_between_heats_counts_for_no_heat(box):
    box.submit(Draw(list("ABCD")))
    heat = box.table
    box.pick("casual")
    assert not any(seated(box))
    first_seat_wins(box)
    assert (box.table, box.lineup.knockout.wins) == (heat, frozenset())


def test_a_no_show_a_late_entry_and_a_replay_are_one_step_each(box):
    box.submit(Draw(list("ABCD")))
    first = seated(box)
    box.choose("no_show", str(box.lineup.next_heat.players[0]))
    assert not set(seated(box)) & set(first)
    box.submit(commands.Replay(0, 0))
    assert seated(box) == first
    first_seat_wins(box)
    box.submit(commands.Enter(["E"]))
    assert seated(box)[2] == "E"
    first_seat_wins(box)
    with pytest.raises(Refused, match="Entries close"):
        box.submit(commands.Enter(["F"]))
    first_seat_wins(box)
    with pytest.raises(Refused, match="moved on"):
        box.submit(commands.Replay(0, 0))
    box.submit(commands.Replay(1, 0))
    assert box.message.startswith("Final: ")


def test_a_knock_out_whose_organiser_has_left_is_ended_from_the_menu(box):
    box.submit(Draw(list("ABC")))
    box.submit(Queue(["Ana"]))
    box.pick("end_knockout")
    box.tap()
    assert (box.lineup.knockout, seated(box)) == (None, ("Ana",))


def test_a_forgotten_name_leaves_the_queue_the_bracket_and_the_log(start, shutbox, folder):
    box = start()
    box.submit(Draw(["Rude", "Bo", "Cy"], heat_size=3))
    box.submit(Queue(["Di", "rude"]))
    shutbox("forget", "rude", "--data", folder)
    box.wait(5)
    with database.reading(folder) as db:
        assert "rude" not in "".join(db.iterdump()).lower()
    assert "rude" not in repr(box.view).lower()
    assert start().view.lineup.queue == (("Di", ""),)


def test_the_menu_seats_recent_names_unless_the_owner_says_no(start):
    box = start(players=2)
    for names in ("Ana", "Bo"), ("Cy", "bo"):
        box.name(*names)
        first_seat_wins(box)
    assert box.regulars == ("Bo", "Cy", "Ana")
    box.choose("players", "2")
    box.pick("regulars", "Ana", "Cy")
    assert (box.phase, seated(box)) == ("lobby", ("Ana", "Cy"))
    box.submit(commands.Configure(replace(box.venue, regulars=False)))
    assert box.regulars == ()


ONE_PHONE, ANOTHER = ("cookie", "address"), ("other",)


@pytest.mark.parametrize(
    "command",
    [
        Queue(["Eve ", "Fay"]),
        Queue(["Eve"], ONE_PHONE),
        commands.Leave(["Bo"], ONE_PHONE),
        commands.Skip(["Ana"]),
        Draw(list("ABC"), "key"),
    ],
)
def test_a_repeat_leaves_the_queue_as_it_is(box, command):
    for name, phone in ("Ana", ()), ("Bo", ONE_PHONE), ("Cy", ()):
        box.submit(Queue([name], phone))
    before = box.lineup
    box.submit(command)
    once = box.view
    box.submit(command)
    assert box.view == once
    assert box.lineup != before


@pytest.mark.parametrize("kind", ["enter", "no-show", "replay", "casual", "end"])
def test_a_repeat_leaves_the_knock_out_as_it_is(box, kind):
    box.submit(Draw(list("ABCDEFGH")))
    first_seat_wins(box)
    command = {
        "enter": commands.Enter(["Y", "Z"], 8),
        "no-show": commands.NoShow(box.lineup.next_heat.players[0], 0),
        "replay": commands.Replay(0, 0),
        "casual": commands.Casual(),
        "end": commands.EndKnockOut(),
    }[kind]
    before = box.lineup
    box.submit(command)
    once = box.lineup, box.table
    box.submit(command)
    assert (box.lineup, box.table) == once
    assert box.lineup != before


def test_a_namesake_or_a_no_show_of_an_earlier_round_is_no_repeat(box):
    box.submit(Draw(list("ABCD")))
    box.submit(Queue(["Ana"], ONE_PHONE))
    winner = box.lineup.next_heat.players[0]
    first_seat_wins(box)
    for command, why in [
        (Queue(["Ana"], ANOTHER), "already on the list"),
        (commands.Enter(["D"], 4), "already on the list"),
        (commands.NoShow(winner, 0), "moved on"),
    ]:
        with pytest.raises(Refused, match=why):
            box.submit(command)


def test_only_its_own_phone_gives_up_a_place_even_after_a_power_cut(start):
    box = start()
    for name, phone in ("Ana", ONE_PHONE), ("Bo", ANOTHER), ("Cy", ONE_PHONE):
        box.submit(Queue([name], phone))
    box = start()
    for name in "Bo", "Cy":
        box.submit(commands.Leave([name], ("new cookie", "address")))
    assert (seated(box), box.view.lineup.queue) == (("Ana",), (("Ana",), ("Bo",)))
    box.submit(commands.Leave(["Ana"], ONE_PHONE))
    assert (seated(box), box.view.lineup.phones) == (("Bo",), (ANOTHER,))


def test_a_queue_that_was_stored_without_its_phones_loads(start, folder):
    start().submit(Queue(["Ana"], ONE_PHONE))
    start()
    with closing(sqlite3.connect(folder / database.GAMES)) as db, db:
        db.execute("UPDATE log SET details = json_remove(details, '$.night.phones')")
    lineup = start().view.lineup
    assert (lineup.queue, lineup.phones) == ((("Ana",),), ((),))


def test_a_phone_that_types_keeps_the_queue_off_the_table_for_two_minutes(box):
    box.submit(commands.Touch())
    box.submit(Queue(["Bo"]))
    box.idle(1)
    assert seated(box) == ("",)
    box.idle(1.1)
    assert seated(box) == ("Bo",)


def test_a_group_with_the_casual_game_keeps_its_choices_when_another_signs_up(box):
    for command in Draw(list("ABC")), Queue(["Ana"]), commands.Casual(), commands.Choose("pairs"):
        box.submit(command)
    box.submit(Queue(["Bo"]))
    assert (seated(box), box.table.preset) == (("Ana",), "pairs")


@pytest.mark.parametrize("command", [Rematch(), Rematch(now=True), Join(3)])
def test_a_repeat_starts_no_other_match_and_seats_nobody_else(start, command):
    box = start(players=2)
    first_seat_wins(box)
    box.submit(Rematch())
    box.submit(command)
    once = box.view.table, box.view.match
    box.submit(command)
    assert (box.view.table, box.view.match) == once
    assert box.view.player == 2

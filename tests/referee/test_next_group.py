"""What the pages show between one match and the next, and what a restart keeps of it."""

from dataclasses import replace

from support.virtual_box import SHUTTING_TURN

from shutbox.referee.commands import Rematch
from shutbox.table.commands import Choose, Configure, Prefer


def shown(box, *keys):
    return tuple(box.state[key] for key in keys)


def test_a_result_keeps_its_own_title_and_bests_when_other_rules_are_chosen(start):
    box = start()
    box.score_43()
    box.lift()
    box.score_42()
    box.lift()
    box.submit(Choose("pub"))
    assert shown(box, "title", "match", "new_record", "record") == ("Classic", "round", True, None)
    assert shown(box, "rules", "next_title") == ("pub", "Pub")
    assert [best.score for best in box.leaders.all_time] == [42, 43]
    box.roll(6, 5)
    assert shown(box, "title", "next_title", "new_record") == ("Pub", None, False)
    assert box.leaders.all_time == ()


def test_no_view_of_a_new_match_has_the_last_ones_winner(start):
    box = start()
    box.score_43()
    box.lift()
    box.stalled, views = {"storage"}, box.watch()
    box.roll(6, 5)
    assert {view.match.winner for view in views if view.phase != "lobby"} == {None}


def test_a_practice_result_does_not_make_the_next_match_look_like_practice(box):
    box.submit(Prefer(hints=True))
    box.score_43()
    box.submit(Prefer(hints=False))
    assert (box.state["practice"], box.practice) == (True, False)


def test_a_result_keeps_the_names_that_it_was_played_under(start):
    box = start()
    box.name("Ana")
    box.score_43()
    box.name("Bo")
    for each in box, start():
        (player,) = each.state["players"]
        assert (player["name"], player["scores"], each.table.names[0]) == ("Ana", (43,), "Bo")


def test_a_setting_that_the_owner_saves_changes_nothing_else_at_the_table(start):
    box = start()
    box.submit(Choose("pairs", players=3))
    box.name("Ana")
    chosen = replace(box.table, hints=True)
    box.submit(Configure(replace(box.venue, table=replace(box.venue.table, hints=True))))
    assert box.table == start(hints=True).table == chosen


def test_a_setting_that_is_changed_overnight_changes_nothing_else_either(start):
    start().submit(Choose("pairs", players=3))
    assert (start(players=2).table.preset, start(players=2).table.players) == ("pairs", 2)


def test_play_again_after_tokens_are_switched_off_is_the_owners_game(box):
    box.submit(Choose("pub", players=2))
    box.play(SHUTTING_TURN)
    box.submit(Configure(replace(box.venue, stakes=False)))
    box.submit(Rematch())
    assert (box.table.preset, box.player) == ("classic", 2)


def test_a_restart_in_the_lobby_keeps_what_was_chosen_until_the_group_has_gone(start):
    box = start()
    box.submit(Choose("pub", players=3, stake=4))
    box.name("Ana", "Bo")
    box.submit(Prefer(hints=True))
    chosen = box.table
    box = start()
    assert (box.table, box.message.split(".")[0]) == (chosen, "Pub, 3 players, stake 4")
    box.idle(minutes=5)
    assert start().table == box.venue.table


def test_a_restart_in_a_chosen_match_keeps_its_game_for_the_result_and_the_next(start):
    box = start()
    box.submit(Choose("pub"))
    box.play(SHUTTING_TURN[:1])
    box = start()
    box.play(SHUTTING_TURN[1:])
    box.lift()
    assert shown(box, "title", "rules", "winner") == ("Pub", "pub", 1)
    assert [best.score for best in box.leaders.all_time] == [0]


def test_new_settings_come_before_what_was_chosen_under_the_old_ones(start):
    start().submit(Choose("pub"))
    assert start("digital").table.preset == "digital"


def test_a_chosen_game_that_no_longer_fits_gives_way_to_the_owners(start):
    start(board={"switches": (4, 5, 6, 7, 8, 9, 10, 11, 12, 27)}).submit(Choose("ten"))
    assert start().table.preset == "classic"

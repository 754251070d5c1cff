"""The one line that tells the players what to do."""

from shutbox.game.pieces import Flaps
from shutbox.language import _, all_of, ngettext, one_of
from shutbox.narration import names
from shutbox.narration.hints import best_move
from shutbox.narration.notices import as_sentences
from shutbox.narration.results import match_results, record_to_beat, round_results, turn_result
from shutbox.referee import gestures
from shutbox.referee.gestures import Gesture
from shutbox.referee.verdict import Phase
from shutbox.referee.view import View


def message(view: View) -> str:
    # A tap is too brief to read, so only a hold replaces the line.
    held = view.holding if view.holding != view.gestures.tap else None
    sentences = [letting_go(held)] if held else [instruction(view), *_best(view), *_record(view)]
    return " ".join(sentences + as_sentences(view.notices))


def instruction(view: View) -> str:
    sentences = [_("Not yet!") if view.refused else "", *_sentences(view), stuck(view.stuck)]
    return " ".join(filter(None, sentences))


def letting_go(gesture: Gesture) -> str:
    match gesture:
        case gestures.Throw(count):
            return _("Let go to throw {dice}.").format(dice=names.dice_count(count))
        case gestures.SeatPlayers(count):
            return _("Let go for {choice}.").format(choice=names.players(count))
        case gestures.ChangeDice(count):
            return _("Let go for {choice}.").format(choice=names.dice_count(count))
        case gestures.ChangeRules(table):
            return _("Let go to choose {game}.").format(game=names.title(table.preset))
        case gestures.GiveUp():
            return _("Let go to give up.")
        case gestures.LeaveOut(flaps):
            return _("Let go to play without {flaps}.").format(flaps=all_of(sorted(flaps)))
        case gestures.Refuse():
            return _("Not yet!")


def stuck(flaps: Flaps) -> str:
    one_or_more = ngettext("Flap {flaps} is stuck.", "Flaps {flaps} are stuck.", len(flaps))
    return _about(flaps, one_or_more)


def about_faulty_flaps(view: View) -> list[str]:
    flaps = view.faulty
    one_or_more = ngettext("Flap {flaps} is faulty.", "Flaps {flaps} are faulty.", len(flaps))
    can_leave_out = isinstance(view.gestures.long_hold, gestures.LeaveOut)
    return [_about(flaps, one_or_more), *[_("Hold ROLL for 5 s to play on.")] * can_leave_out]


def _about(flaps: Flaps, sentence: str) -> str:
    return sentence.format(flaps=all_of(sorted(flaps))) if flaps else ""


def _sentences(view: View) -> list[str]:
    match view.phase:
        case Phase.OFFLINE:
            return [view.trouble or _("Looking for the box…")]
        case Phase.ROLLING:
            return [_("The dice are rolling…")]
        case _ if view.faulty:
            return about_faulty_flaps(view)
        case Phase.RESET:
            return [*_results(view), _("Raise all the flaps.")]
        case _ if view.wrong:
            return _putting_back(view)
        case Phase.LOBBY:
            return _lobby(view)
        case Phase.MOVE:
            return [_move(view)]
        case _:
            return [*_results(view), _roll(view)]


def _best(view: View) -> list[str]:
    return [f"{best}."] if (best := best_move(view)) else []


def _record(view: View) -> list[str]:
    is_due = not view.new_record and view.phase not in (Phase.OFFLINE, Phase.RESET)
    return record_to_beat(view.record) if is_due else []


def _results(view: View) -> list[str]:
    match, turn = view.match, view.last_turn
    results = [turn_result(turn, view.names)] if turn else []
    if view.new_record:
        results.append(_("New record!"))
    if match and turn:
        results += round_results(match, turn, view.names)
    if match and match.is_over:
        results += match_results(match, view.names)
    elif match and turn and match.is_deciding and match.round == turn.round:
        results.append(_("Deciding round!"))
    return results


def _putting_back(view: View) -> list[str]:
    up, down = view.to_raise, view.to_lower
    return [
        _about(up, ngettext("Raise flap {flaps}.", "Raise flaps {flaps}.", len(up))),
        _about(
            down, ngettext("Lower flap {flaps} again.", "Lower flaps {flaps} again.", len(down))
        ),
    ]


def _lobby(view: View) -> list[str]:
    table, tap = view.table, view.gestures.tap
    game = names.game(table.preset, table.rules, table.seats) + "."
    if not isinstance(tap, gestures.SeatPlayers):
        how = _("Press ROLL to start, or lower a flap for that many players.")
        return [*_results(view), game, how]
    seats = max(tap.players, table.rules.format.fewest_players)
    why = [_("This game needs {count} players.").format(count=seats)] if seats > tap.players else []
    if tap.players != table.players or view.match:
        return [*why, _("Press ROLL for {players}.").format(players=names.players(seats))]
    if view.down - {tap.players}:  # left down, the next would ask for players in its turn
        return [game, *why, _("Raise all the flaps, then press ROLL.")]
    return [game, *why, _("Raise flap {flap}, then press ROLL.").format(flap=tap.players)]


def _move(view: View) -> str:
    left = one_of(view.sums_left)
    if view.chosen:
        return _("Still {left} short.").format(left=left)
    if all(len(move) == 1 for move in view.legal_moves):
        return _("Lower flap {left}.").format(left=left)
    return _("Lower lit flaps that add up to {left}.").format(left=left)


def _roll(view: View) -> str:
    dice = names.dice_count(view.next_dice)
    if not view.dice and view.player:
        name = names.player_name(view.names, view.player)
        return _("{name}, press ROLL.").format(name=name)
    if view.chosen == view.open:
        return _("That shuts the box!")
    if isinstance(hold := view.gestures.hold, gestures.ChangeDice):
        sentence = _("Press ROLL to throw {dice}, or hold it for {other}.")
        return sentence.format(dice=dice, other=names.dice_count(hold.dice))
    return _("Press ROLL to throw {dice}.").format(dice=dice)

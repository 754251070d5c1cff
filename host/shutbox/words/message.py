"""The one line that tells the players what to do."""

from shutbox.game.pieces import Flaps
from shutbox.odds.advice import Hint
from shutbox.referee import gestures
from shutbox.referee.view import Ask, View
from shutbox.words import lineup, names, show
from shutbox.words.language import _, all_of, ngettext, one_of
from shutbox.words.lessons import in_three_steps
from shutbox.words.menu import about_the_menu, confirmation
from shutbox.words.names import percent
from shutbox.words.notices import as_sentences
from shutbox.words.results import match_results, record_to_beat, round_results, turn_result
from shutbox.words.self_test import about_the_test

_NO_TIME_FOR_RECORDS = (Ask.FIND_BOARD, Ask.FOLLOW_TEST, Ask.RAISE_ALL, Ask.PICK)


def message(view: View) -> str:
    sentences = [instruction(view), *_record(view)]
    if best := best_move(view):
        sentences.insert(1, f"{best}.")
    if view.prospects and view.ask is not Ask.START:
        sentences.insert(1, f"{show.at_stake(view.prospects[0], view)}.")
    if chosen := confirmation(view):
        sentences.insert(0, f"{chosen}.")
    if view.offers_menu:
        sentences.append(_("Hold ROLL for the menu."))
    return " ".join([*sentences, *as_sentences(view.notices)])


def instruction(view: View) -> str:
    sentences = [_("Not yet!") if view.refused else "", *_sentences(view), stuck(view.stuck)]
    return " ".join(filter(None, sentences))


def stuck(flaps: Flaps) -> str:
    return _about(flaps, ngettext("Flap {flaps} is stuck.", "Flaps {flaps} are stuck.", len(flaps)))


def about_faulty_flaps(view: View) -> list[str]:
    flaps = view.faulty
    one_or_more = ngettext("Flap {flaps} is faulty.", "Flaps {flaps} are faulty.", len(flaps))
    return [_about(flaps, one_or_more), *[_("Hold ROLL to play on.")] * bool(view.in_the_way)]


def _about(flaps: Flaps, sentence: str) -> str:
    return sentence.format(flaps=all_of(sorted(flaps))) if flaps else ""


def _sentences(view: View) -> list[str]:
    match view.ask:
        case Ask.FIND_BOARD:
            return [view.trouble or _("Looking for the box…")]
        case Ask.FOLLOW_TEST:
            return about_the_test(view)
        case Ask.LEAVE_OUT_FAULTY:
            return about_faulty_flaps(view)
        case Ask.RAISE_ALL:
            return [*_results(view), _("Raise all the flaps.")]
        case Ask.PUT_BACK:
            return _putting_back(view)
        case Ask.START if call := lineup.call(view):
            return [*_champion(view), *call, _game(view), _("Press ROLL to start.")]
        case Ask.START:
            how = _("Press ROLL to start, or hold it for the menu.")
            if view.is_rematch_next:
                how = _("Press ROLL for a rematch, or hold it for the menu.")
            return [*(_champion(view) or _results(view)), _game(view), how]
        case Ask.SEAT:
            return [*too_few(view), _("Press ROLL for {players}.").format(players=seats(view))]
        case Ask.RAISE_ALL_TO_START:
            return [_game(view), *too_few(view), _("Raise all the flaps, then press ROLL.")]
        case Ask.RAISE_SEATING_FLAP:
            how = _("Raise flap {flap}, then press ROLL.").format(flap=view.players_asked)
            return [_game(view), *too_few(view), how]
        case Ask.FIRST_THROW:
            name = names.player_name(view.names, view.player or 1)
            return [*_results(view), _("{name}, press ROLL.").format(name=name)]
        case Ask.WATCH_DICE:
            return [_("The dice are rolling…")]
        case Ask.MOVE:
            return [_move(view)]
        case Ask.THROW:
            return [_throw(view)]
        case Ask.WATCH_SHUT:
            return [_("That shuts the box!")]
        case Ask.WATCH_HOUSE:
            return [_("The House is playing. Tap ROLL to skip.")]
        case Ask.PICK:
            return about_the_menu(view)
        case Ask.THROW_REAL:
            name = names.player_name(view.names, view.player or 1)
            how = _("{name}, throw the dice and lower your flaps.").format(name=name)
            no_move = isinstance(view.tap, gestures.NoMove)
            return [*_results(view), how, *[_("No move? Tap ROLL.")] * no_move]
        case Ask.MOVE_REAL if not view.shows_sums:
            return [_("Lower more.")]
        case Ask.CONFIRM_MOVE if not view.shows_sums:
            return [_("Tap ROLL if that makes your throw.")]
        case Ask.MOVE_REAL:
            return [_("That makes {total}. Lower more.").format(total=sum(view.chosen))]
        case Ask.CONFIRM_MOVE:
            return [_("That makes {total}. Tap ROLL to go on.").format(total=sum(view.chosen))]
        case Ask.CONFIRM_NO_MOVE:
            return [_("No move? Tap ROLL again to end the turn.")]


def _champion(view: View) -> list[str]:
    return [lineup.CROWNED(name=name)] if (name := lineup.champion(view)) else []


def _record(view: View) -> list[str]:
    is_due = not view.new_record and view.ask not in _NO_TIME_FOR_RECORDS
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
    to_raise = ngettext("Raise flap {flaps}.", "Raise flaps {flaps}.", len(up))
    to_lower = ngettext("Lower flap {flaps} again.", "Lower flaps {flaps} again.", len(down))
    return [_about(up, to_raise), _about(down, to_lower)]


def _game(view: View) -> str:
    return names.game(view.table) + "."


def seats(view: View) -> str:
    """Some games seat two where one was asked for."""
    return names.players(max(view.players_asked, view.table.fewest_people))


def too_few(view: View) -> list[str]:
    fewest = view.table.fewest_people
    why = _("This game needs {count} players.").format(count=fewest)
    return [why] if 0 < view.players_asked < fewest else []


def _move(view: View) -> str:
    if not view.shows_sums:
        return _("Lower more.") if view.chosen else in_three_steps(view.table.rules)[0]
    left = one_of(view.sums_left)
    if view.chosen:
        return _("Still {left} short.").format(left=left)
    if view.takes_one_flap:
        return _("Lower flap {left}.").format(left=left)
    return _("Lower lit flaps that add up to {left}.").format(left=left)


def _throw(view: View) -> str:
    dice = names.dice_count(view.next_dice)
    if view.other_dice:
        sentence = _("Press ROLL to throw {dice}, or hold it to choose {other}.")
        return sentence.format(dice=dice, other=names.dice_count(view.other_dice))
    return _("Press ROLL to throw {dice}.").format(dice=dice)


def chance(hint: Hint | None) -> str:
    if not hint:
        return ""
    if hint.win is None:
        return _("Shut {chance}").format(chance=percent(hint.shut))
    return _("Win {chance}").format(chance=percent(hint.win))


def best_move(view: View) -> str:
    # A hint follows the flaps that are down, so it would call any finished move the best.
    is_choosing = view.ask in (Ask.MOVE, Ask.THROW)
    if not (is_choosing and view.hint and view.hint.move - view.chosen):
        return ""
    return _("Best: {move}").format(move=names.move(view.hint.move))

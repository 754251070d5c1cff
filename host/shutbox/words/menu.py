"""The menu's headings and items."""

from shutbox.referee.offers import QUESTIONS
from shutbox.referee.view import View
from shutbox.words import labels, lineup, names
from shutbox.words.language import _, all_of
from shutbox.words.lessons import in_three_steps


def heading(view: View) -> str:
    assert view.menu
    topic, about = view.menu.topic, view.menu.about
    if view.menu.question:
        return _(view.menu.question)
    if topic == "leave_out":
        return _("Play without {flaps}?").format(flaps=all_of(about))
    if topic == "drop":
        return _("Drop {name}?").format(name=_entrant(about[0], view))
    return {
        "players": _("How many players?"),
        "rules": _("Which rules?"),
        "match": _("What kind of match?"),
        "stake": _("What stake?"),
        "opponent": _("Which opponent?"),
        "language": _("Which language?"),
        "assist": _("How much help?"),
        "stuck": _("Which flap is stuck?"),
        "end_match": _("End the match?"),
        "give_up": _("Give up?"),
        "new_game": _("New game?"),
        "clear_names": _("Clear the names?"),
        "skip": _("Skip this group?"),
        "help": _("How to play"),
        "regulars": _("Who is playing?"),
        "no_show": _("Who has not come?"),
        "end_knockout": _("End the knock-out?"),
    }.get(topic, _("Menu"))


def _entrant(number: int, view: View) -> str:
    knockout = view.lineup.knockout
    return lineup.entrant(knockout.names[number] if knockout else "")


def label(id: str, view: View) -> str:
    assert view.menu
    if id in ("more", "no"):
        return _("More") if id == "more" else _("No")
    if view.menu.topic == "stuck":
        return _("Flap {flap} is stuck").format(flap=id)
    if view.menu.topic == "no_show":
        return _entrant(int(id), view)
    if view.menu.topic == "rules":
        return names.titles(view, [id])[id]
    named = {
        "match": names.match_kind,
        "opponent": names.opponent,
        "language": names.language_name,
        "assist": names.assist,
    }
    return named.get(view.menu.topic, str)(id) if view.menu.topic else _at_the_top(id, view)


def _at_the_top(id: str, view: View) -> str:
    """A switch's label says what picking it does."""
    assert view.menu
    return {
        "dice": _("Throw {dice}").format(dice=names.dice_count(view.menu.other_dice or 0)),
        "regulars": _("Recent names"),
        "skip": _("Skip this group"),
        "no_show": _("A no-show"),
        "casual": _("A casual game"),
        "next_heat": _("Call the next heat"),
        "end_knockout": _("End the knock-out"),
        "rules": _("Rules"),
        "players": _("Players"),
        "opponent": _("Play the house"),
        "match": _("Kind of match"),
        "stake": _("Stake"),
        "real_dice": _("Let the box throw") if view.table.real_dice else _("Use real dice"),
        "end_match": _("End the match"),
        "give_up": _("Give up"),
        "add_player": _("Add a player"),
        "hints": _("Turn hints off") if view.hints else _("Turn hints on"),
        "sound": _("Turn sound off") if view.sound else _("Turn sound on"),
        "language": " / ".join(map(names.language_name, view.venue.languages)),
        "assist": _("Help with the sums"),
        "stuck": _("A flap is stuck"),
        "help": _("How to play"),
    }[id]


def about_the_menu(view: View) -> list[str]:
    """For a box with no screen, and for the pages."""
    assert view.menu
    topic, items = view.menu.topic, view.menu.items
    if topic in QUESTIONS:
        no = [_("Tip flap {flap} for no.").format(flap=item.flap) for item in items]
        name = names.player_name(view.names, view.player or 1)
        which = _("{name}, give up?").format(name=name) if topic == "give_up" else heading(view)
        left = [_("A match was left here.")] * (topic == "new_game")
        return [*left, which, _("Tap ROLL for yes."), *no]
    if topic == "help":
        return [*in_three_steps(view.table.rules), _("Tap ROLL to leave.")]
    listed = ", ".join(f"[{flap}] {label(id, view)}" for flap, id in items)
    asked = [heading(view)] if topic else []
    return [*asked, _("Tip a flap: {items}.").format(items=listed), _("Tap ROLL to leave.")]


def confirmation(view: View) -> str:
    """How things stand after a choice. What ends a turn or a match shows its own result."""
    table = view.table
    match view.confirmed:
        case "players" | "clear_names" | "add_player":
            return names.players(table.people)
        case "rules":
            return names.title(table)
        case "match":
            return names.match_kind(table.rules.match)
        case "stake":
            return labels.STAKE(stake=table.rules.stake)
        case "opponent" if table.has_house:
            return _("The House: {level}").format(level=names.opponent(table.opponent).lower())
        case "opponent":
            return _("The House sits out")
        case "language":
            return names.language_name(view.language)
        case "assist":
            return names.assist(view.assist)
        case "dice":
            return names.dice_count(view.next_dice)
        case "real_dice":
            return _("Real dice") if table.real_dice else _("The box throws")
        case "hints":
            return _("Hints on") if view.hints else _("Hints off")
        case "sound":
            return _("Sound on") if view.sound else _("Sound off")
        case "stuck" | "leave_out":
            return _("Left out until it moves")
        case "regulars" | "skip" | "drop" | "casual" | "next_heat" | "end_knockout":
            return _("Done")
    return ""

"""The records and the seasons, and why a correction of them is refused."""

from shutbox.words.language import Sentence, _, all_of
from shutbox.words.lineup import entrant

NAME_LENGTH = Sentence("Give a name of 1 to {count} characters.")
WAS_REMOVED = Sentence("That name was removed, so it cannot be used. Choose another.")
TAKEN = Sentence("That name already belongs to {name}. If they are one person, merge them.")
ALREADY_ONE = Sentence("These two names already count as one.")
OUT_OF_DATE = Sentence("That has changed since the page was drawn. Reload it.")
EMPTY_SEASON = Sentence("Nobody has played in this season yet, so there is nothing to close.")
UNUSABLE = Sentence("The games cannot be used just now. Check the box’s health, then try again.")
BAD_TIME = Sentence("The phone’s date or time zone cannot be right. Check its settings.")
BAD_DATE = Sentence("Give a date that is no later than tonight.")

RANKING = Sentence(
    "Most wins comes first. With equal wins, fewer matches is better, then more shuts."
)
UNREADABLE = Sentence("The games cannot be read just now. Try again in a moment.")


def columns() -> list[str]:
    return [_("Name"), _("Matches"), _("Wins"), _("Shuts"), _("Tokens"), _("Streak")]


def won_by(winners: list[str]) -> str:
    if not winners:
        return _("No match was won.")
    return _("Won by {names}.").format(names=all_of(map(entrant, winners)))

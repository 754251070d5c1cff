"""The page of standings, and its poster."""

from datetime import date

from shutbox.words.language import Sentence, _, ngettext

NO_CLOCK = Sentence(
    "The box does not know the date yet. It takes it from any phone that gives the table’s code."
)
NOBODY = Sentence("No named player has finished a match. Practice does not count.")
BAD_DATES = Sentence("Give the dates as 2026-03-01, with the earlier one first.")
STANDINGS = Sentence("Standings")
TONIGHT, THIS_MONTH = Sentence("Tonight"), Sentence("This month")
ALL_NIGHTS, THIS_SEASON = Sentence("All nights"), Sentence("This season")
SEASON, PAST_SEASONS = Sentence("Season {number}"), Sentence("Past seasons")
NO_SUCH_SEASON = Sentence("There is no such season. Choose one from this page.")
FROM, UNTIL, SHOW = Sentence("From"), Sentence("Until"), Sentence("Show")
PRINT, PICTURE = Sentence("Print"), Sentence("Save a picture")


def undated(count: int) -> str:
    return ngettext(
        "{count} match is left out, as its night has no date. The owner can give it one.",
        "{count} matches are left out, as their nights have no date. The owner can date them.",
        count,
    ).format(count=count)


def period(since: date | None, until: date | None) -> str:
    if since and until:
        return _("{since} to {until}").format(since=since, until=until)
    if since or until:
        return (_("From {night}") if since else _("Until {night}")).format(night=since or until)
    return ALL_NIGHTS()

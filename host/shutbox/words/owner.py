"""What the owner's page is told."""

from collections.abc import Collection, Iterable

from shutbox.words import names
from shutbox.words.language import Sentence, _, all_of

LOG_IN = Sentence("Log in first.")
NO_PASSWORD = Sentence(
    "This box has no password yet. Run `shutbox owner password`, or put one on its card, in a "
    "file named shutbox-password.txt."
)
WRONG_PASSWORD = Sentence("That is not the password.")
TOO_MANY_GUESSES = Sentence("Too many wrong passwords. Try again in {seconds} s.")
PASSWORD_LENGTH = Sentence("A password has {fewest} to {most} characters.")
CANNOT_WRITE = Sentence(
    "The box cannot write to its card, so nothing has changed. The card may be full or worn out, "
    "or the file made read-only."
)
NO_TAP = Sentence("Nobody tapped ROLL, so nothing has changed. Try again beside the box.")
ALREADY_ASKING = Sentence("The box is already waiting for a tap.")

ONLY_ENCRYPTED = Sentence("This needs an encrypted connection. Open the owner’s page again.")
CANNOT_ENCRYPT = Sentence(
    "The box cannot encrypt your page. Switch it off and on. If that does not help, tell its maker."
)
NO_SCREEN = Sentence(
    "This box has no working screen. Its maker can give you the fingerprint, with "
    "`shutbox owner fingerprint`."
)
BOX_IN_USE = Sentence("The box is in use. Ask again between matches.")
PLAYERS_FIRST = Sentence("The players need the screen for a moment. Ask again in {seconds} s.")
FINGERPRINT_SHOWN = Sentence("The screen shows the box’s fingerprint")
# Each is one line of the screen.
FINGERPRINT = Sentence("SHA-256 fingerprint")
FLAP_TO_CLOSE = Sentence("Move a flap to close")

THE_MAKERS = Sentence("This page cannot change that setting.")
EDITED_MEANWHILE = Sentence(
    "Someone else has changed the settings, so yours were not saved. The page now shows theirs "
    "too. Check it, and try again."
)
FILE_HAS_A_FAULT = Sentence(
    "The settings file was edited by hand and has a fault, so the box keeps its last good "
    "settings. Ask whoever edited it to mend it, or restore a backup."
)


def where_wrong(places: Collection[str], line: int) -> str:
    if places:
        where = _("These settings are wrong or unknown: {keys}.").format(keys=all_of(places))
    elif line:
        where = _("Line {line} of the file is not valid.").format(line=line)
    else:
        where = _("The file cannot be read as settings.")
    return " ".join([where, _("The command `shutbox check` says more, in English.")])


def why_not(refusal: str) -> str:
    """For a change that would leave a setting wrong. Some have a refusal of their own."""
    why = _(refusal) if refusal else _("The box cannot play with that. Choose again.")
    return " ".join([why, _("Nothing has changed.")])


def choices(values: Iterable[str], has_stakes: bool) -> dict[str, str]:
    """What a house game may have for `move`, `score` or `match`."""
    labels = {
        "any": _("Any flaps that make the throw"),
        "pair": _("One or two flaps a throw"),
        "single": _("Just one flap a throw"),
        "plus-minus": _("Add or subtract the dice"),
        "sum": _("The flaps left, added up"),
        "digital": _("2, 4, 6 left scores 246"),
        "count": _("Each flap left scores 1"),
        **{kind: names.match_kind(kind) for kind in ("round", "tournament", "pot")},
        "total": _("Lowest total of several"),
        "race": _("A race to a limit"),
        "elimination": _("Out at a limit"),
    }
    return {value: labels.get(value, value) for value in values if has_stakes or value != "pot"}

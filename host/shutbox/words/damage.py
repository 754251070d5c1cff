"""A disk that fails, and what damage to the games has cost."""

from shutbox.table.notice import Notice
from shutbox.words import notices
from shutbox.words.language import Sentence, _, ngettext

NO_ROOM = Sentence("The disk is too full: this needs {count} MB free. Make room and try again.")
DISK_FAILED = Sentence("The disk has failed: {error}. Check that it has room and can be written.")


def after_damage(kept: int, lost: int | None) -> Notice:
    """About one line of the screen."""
    if lost is None:
        return Notice(Sentence("Damage: some scores lost") if kept else notices.DAMAGE_SET_ASIDE)
    if lost:
        return Notice(Sentence("Matches lost to damage: {count}"), {"count": lost})
    return Notice(Sentence("Damaged scores repaired"))


def what_was_lost(kept: int, lost: int | None) -> str:
    if lost is None:
        cost = _("Any match after the first {count} may have been lost.").format(count=kept)
    elif lost:
        cost = ngettext("{count} match was lost.", "{count} matches were lost.", lost)
    else:
        cost = _("No match was lost.")
    line = _("The box has repaired damage to its games. {cost} Its card may be failing.")
    return line.format(cost=cost.format(count=lost))

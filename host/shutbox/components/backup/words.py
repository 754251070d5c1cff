"""Backups: why one is refused, what becomes of the nightly copies, and what damage cost."""

from shutbox.words.language import Sentence

FOREIGN = Sentence("{name} is not a shutbox backup. Choose a file that a box has made.")
CUT = Sentence("{name} is cut short or damaged. Copy it again, or choose another backup.")
OVERSIZED = Sentence(
    "{name} is too large: a backup holds at most {count} GB. Check that it is the right file."
)
NEWER = Sentence("{name} was made by a newer shutbox. Upgrade this one first.")
WRONG_SETTINGS = Sentence(
    "{name} has settings that this box cannot use. Upgrade shutbox, or choose another backup."
)
PLAYED_MEANWHILE = Sentence("Someone has begun to play, so nothing has changed. Try again later.")
THE_FILE = Sentence("The file")  # as its {name}, when it has no other
NO_SUCH_COPY = Sentence("The box no longer has that copy. Reload the page.")

NO_COPY = Sentence("The nightly copy failed")
NO_COPY_BECAUSE = Sentence("The nightly copy of the games has failed. {trouble}")
ASK_TO_RESTORE = Sentence("Restore a backup?")

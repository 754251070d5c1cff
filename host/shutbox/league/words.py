"""What the league tells whoever runs it."""

from shutbox.words.language import Sentence

LEAGUE_AT = Sentence("The league is at {url}")
TWINS = Sentence("Two boxes are called {box}. Give one of them another name.")
LEAGUE_NOT_SAVING_IN = Sentence(
    "The league cannot save its games in {folder}: {trouble}. It will catch up from the boxes "
    "once that folder has room and can be written."
)
LEAGUE_DAMAGED = Sentence(
    "The league’s games were damaged, and are kept as {path}. It will catch up from the boxes."
)

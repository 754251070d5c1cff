"""The static site's own pages."""

from shutbox.words.language import Sentence

ABOUT = Sentence(
    "Play Shut the Box, alone or with friends. It is free, with no account and no tracking."
)
CANNOT_RUN = Sentence(
    "This browser cannot run the game, which needs JavaScript and WebAssembly. "
    "Load the page again, or try a recent Chrome, Edge, Firefox or Safari."
)
ALL_GAMES = Sentence("Rules and odds")
HOW_TO_PLAY = Sentence(
    "Throw the dice, and lower flaps to match them. Go on until a throw has no move. "
    "If you lower every flap, you have shut the box."
)
PLAY = Sentence("Play")
PLAY_THIS = Sentence("Play this game")
BUILD = Sentence("Build a real box")
ODDS = Sentence("The odds of one turn")
SHUT = Sentence("Chance to shut the box")
MEAN = Sentence("Mean score")
FIRST_OF_TWO = Sentence("Share of rounds that the first of two players wins")
EXACTLY = Sentence("exactly {fraction}")
METHOD = Sentence(
    "These are worked out over every position, and each assumes the play that is best for it. "
    "A tie is split equally."
)

"""What the box says of a worn switch."""

from shutbox.words.language import Sentence

SWITCH_IS_STILL = Sentence(
    "Flap {flap}'s switch has not moved in many matches. Run `shutbox doctor`."
)
SWITCH_CHATTERS = Sentence("Flap {flap}'s switch chatters. Run `shutbox doctor`.")

FLAP_NEEDS_A_CHECK = Sentence("Flap {flap} needs a check")

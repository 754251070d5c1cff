"""The card's troubles, and its first day."""

from shutbox.words.language import Sentence

DAMAGED = Sentence("Card damaged: games are lost at power-off")
REPAIRED = Sentence("The card was repaired. Download a backup.")
REFUSED = Sentence("See shutbox-refused.txt on the card")
OWNERS_PASSWORD = Sentence("Owner’s password")

WELCOME = Sentence("Your box is ready")
PLAY = Sentence("To play, press ROLL. The scoreboard then takes the place of this page.")
TO_SET_UP = Sentence("To set it up")
JOIN = Sentence("Scan this with your phone, to join the box’s Wi-Fi.")
JOIN_THE_SAME = Sentence("Put your phone on the same network as the box.")
NO_NETWORK = Sentence("Wait a moment for the box’s Wi-Fi.")
OPEN = Sentence("Open this address:")
LOG_IN = Sentence(
    "Log in with the password from the box’s own screen, or from first-password.txt on its card."
)

"""The box's Wi-Fi, on its screen and on the owner's page."""

from shutbox.words.language import Sentence

WIFI = Sentence("Wi-Fi")
PASSWORD = Sentence("Password")
ASK_TO_CHANGE = Sentence("Change the Wi-Fi?")
CANNOT_MANAGE = Sentence("The box cannot manage its Wi-Fi, and plays on. {error}")
NO_PORTAL = Sentence(
    "Phones will not open the pages by themselves, as the box cannot use port {port}: {error}"
)

GAME = Sentence("Shut the Box")
YOU_ARE_ON = Sentence("You are on the Wi-Fi of the Shut the Box game. Where to?")
ENTER_NAMES = Sentence("Enter the players’ names")
SEE_SCORES = Sentence("See the scores")
NO_INTERNET = Sentence(
    "This Wi-Fi has no internet. If your phone asks, stay connected. "
    "Leave it when you want the internet back."
)
IF_IT_CLOSES = Sentence("If this window closes, open {address} in your browser.")

# By the name of the trouble. Each is about one line of the screen.
NOTICES = {
    "wrong_password": Sentence("Wi-Fi: wrong password"),
    "password_or_wpa3": Sentence("Wi-Fi: password or WPA3?"),
    "not_found": Sentence("Wi-Fi: network not found"),
    "no_address": Sentence("Wi-Fi: no address given"),
    "not_joined": Sentence("Wi-Fi: could not join"),
    "no_hotspot": Sentence("The box’s Wi-Fi has failed"),
}

NOT_MANAGED = Sentence("This box does not manage its Wi-Fi. Its maker can switch that on.")
STAYS_ON_MAKERS = Sentence("The box is on a network that its maker set up, and never leaves it.")
BUSY = Sentence("The box is changing network. Try again in a minute.")
NOTHING_TO_FORGET = Sentence("No network has been joined from this page.")
NAME_LENGTH = Sentence("A network’s name has from 1 to 32 characters. An accent counts twice.")
PASSWORD_LENGTH = Sentence("A Wi-Fi password has from 8 to 63 characters. Check it on the router.")
OUT_OF_RANGE = Sentence("That network is no longer in the list. Look again, or type its name.")
UNSUPPORTED = Sentence("The box cannot join this kind of network.")

"""How the connection to the broker is doing."""

from shutbox.words.language import Sentence

CONNECTED = Sentence("Connected to {broker}.")
NOT_CONNECTED = Sentence("Not connected to {broker}. {why}")
UNKNOWN_HOST = Sentence("That name was not found. Check its spelling, and the network.")
UNREACHABLE = Sentence(
    "Nothing answers there. Check the address and the port, and that the broker is on."
)
HUNG_UP = Sentence(
    "It went silent or hung up. If that goes on, check whether its port needs mqtts://."
)
WRONG_LOGIN = Sentence("It refused the login. Check the username and the password.")
REFUSED = Sentence("It refused the connection. Check that it allows MQTT 5, and look at its log.")
NOT_ALLOWED = Sentence("It does not let this login write under the box’s name. Check that name.")
UNTRUSTED = Sentence(
    "Its certificate is not trusted ({detail}). Check the address and the clock, and give the "
    "certificate of whoever signed it."
)
NO_TLS = Sentence("It does not speak TLS on that port. Check the port, which is usually 8883.")
BAD_CA = Sentence("The certificate that you gave cannot be read. Give it again, as a PEM file.")
TOO_LARGE = Sentence(
    "The broker takes at most {limit} bytes at a time, so some messages to {topic} are left out. "
    "Raise its largest packet size."
)

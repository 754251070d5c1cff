"""What the console says of a webhook."""

from shutbox.words.language import Sentence

FAILED = Sentence("The {event} webhook to {host} failed: {why}. Check its url.")

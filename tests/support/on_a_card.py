"""For `Program(before=...)`: a simulated box that offers what only the card image does."""


def on_a_card():
    from shutbox.components.card import Card

    def __init__(self, parts):
        self.parts, self.is_in_use = parts, True

    Card.__init__ = __init__

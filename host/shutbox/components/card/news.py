"""What the card's start has to tell: the first password, and any trouble."""

import contextlib
from collections.abc import Sequence
from math import inf
from pathlib import Path

from shutbox.box.box import Box
from shutbox.components.card import FIRST_PASSWORD, REFUSED, words
from shutbox.referee.commands import Post, PostQrCard
from shutbox.referee.sheet import Entry
from shutbox.referee.view import QrCard, View
from shutbox.table.notice import Notice

TROUBLES = {
    "damaged": (words.DAMAGED, inf),
    "repaired": (words.REPAIRED, 10 * 60),
    REFUSED: (words.REFUSED, 10 * 60),
}
PASSWORD_SHOWN = 10 * 60


def post_the_news(box: Box, notes: Path) -> None:
    for note, (sentence, seconds) in TROUBLES.items():
        if (notes / note).exists():
            box.submit(Post(f"card {note}", Notice(sentence), seconds))
    with contextlib.suppress(OSError):  # only the start that made it up has one
        _show_until_play(box, (notes / FIRST_PASSWORD).read_text("ascii"))


def _show_until_play(box: Box, password: str) -> None:
    """On the box's own screen, which no page shows."""
    card = QrCard("", ((words.OWNERS_PASSWORD, password),))
    box.submit(PostQrCard("password", card, PASSWORD_SHOWN))

    def show(view: View, news: Sequence[Entry]) -> None:
        if view.match and card in view.qr_cards:
            box.submit(PostQrCard("password", None))

    box.subscribe(show)

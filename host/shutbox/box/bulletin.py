"""What the box's workers have posted for the view. Play depends on none of it."""

from collections.abc import Mapping
from math import inf

from shutbox.game import Rules
from shutbox.odds.review import Review
from shutbox.referee import commands
from shutbox.referee.sheet import LastTurn
from shutbox.referee.view import Feats, Invitation, Leaders, Placing, QrCard
from shutbox.table.notice import Notice
from shutbox.table.table import Game


class Bulletin:
    def __init__(self) -> None:
        self._notices: dict[str, tuple[Notice, float]] = {}  # by topic, and until when
        self._qr_cards: dict[str, tuple[QrCard | None, float]] = {}  # likewise
        self.leaders: Mapping[Game, Leaders] = {}
        self.feats = Feats()
        self.shut_chances: dict[Rules, float] = {}
        self.tonight: tuple[Placing, ...] = ()
        self.review: tuple[LastTurn, Review] | None = None
        self.invitation: Invitation | None = None
        self.screen_trouble = ""
        self.agreed = 0

    def post(self, posting: commands.Posting, now: float) -> None:
        match posting:
            case commands.Post(topic, Notice() as notice, seconds):
                self._notices[topic] = notice, now + seconds
            case commands.Post(topic):
                self._notices.pop(topic, None)
            case commands.PostQrCard(topic, card, seconds):
                self._qr_cards[topic] = card, now + seconds
            case commands.PostLeaders(leaders):
                self.leaders = leaders
            case commands.PostFeats(feats):
                self.feats = feats
            case commands.PostShutChance(rules, chance):
                self.shut_chances[rules] = chance
            case commands.PostStandings(placings):
                self.tonight = placings
            case commands.PostReview(turn, review):
                self.review = turn, review
            case commands.Invite(invitation):
                self.invitation = invitation
            case commands.ScreenStatus(trouble):
                self.screen_trouble = trouble
            case commands.Agree():
                self.agreed += 1

    def notices(self, now: float) -> list[Notice]:
        return [notice for notice, until in self._notices.values() if now < until]

    def qr_cards(self, now: float) -> tuple[QrCard, ...]:
        return tuple(card for card, until in self._qr_cards.values() if card and now < until)

    def next_change(self, now: float) -> float:
        posted = *self._notices.values(), *self._qr_cards.values()
        return min((until for _, until in posted if now < until), default=inf)

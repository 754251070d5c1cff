"""Tells the table where the pages are and what the code is: on the screen, else on the console."""

from collections.abc import Sequence
from ipaddress import ip_address

from shutbox.box.box import Box
from shutbox.keys.addresses import Address
from shutbox.referee.commands import Invite, Post
from shutbox.referee.sheet import Entry
from shutbox.referee.view import Invitation, View
from shutbox.table.notice import Notice, Severity
from shutbox.web.code import TableCode
from shutbox.web.network import local_address, public_address
from shutbox.words import notices, troubles

ADDRESS_SHOWN = 2 * 60
LOOK_SOON, LOOK_LATER = 3, 15  # seconds: while the network is awaited, and otherwise


class Inviter:
    def __init__(self, box: Box, code: TableCode, listening: Address, scoreboard: str) -> None:
        """`scoreboard` is that page's path."""
        self.code = code
        self._box, self._listening, self._scoreboard = box, listening, scoreboard
        self._public: Address | None = None
        self._announced: Address | None = None
        self._printed: Invitation | None = None
        box.subscribe(self._show)

    def _show(self, view: View, news: Sequence[Entry]) -> None:
        self.code.show(view, news)
        if self._announced:
            self._invite(view)

    def step(self) -> float:
        """Returns the seconds until the next. Wi-Fi comes late, leases change and screens fail."""
        public = public_address(self._listening)
        if public != self._public:
            self._public = public
            address = f"{public}{self._scoreboard}".rstrip("/")
            notice = Notice(notices.SCORES_AT, {"address": address}, Severity.NEWS)
            self._box.submit(Post("address", notice if public else None, ADDRESS_SHOWN))
        if self._address != self._announced:
            url = f"http://{self._address}{self._scoreboard}"
            self._box.say(troubles.SCOREBOARD_AT(url=url))
            self._announced = self._address
        kept_for = self.code.renew_if_idle()
        with self._box.lock:  # a match's end invites too, from the box's own thread
            self._invite(self._box.view())
        if ip_address(self._listening.host).is_loopback:
            return kept_for
        return min(kept_for, LOOK_LATER if public else LOOK_SOON)

    @property
    def _address(self) -> Address:
        return self._public or local_address(self._listening)

    def _invite(self, view: View) -> None:
        address, code = self._address, self.code.digits
        invitation = Invitation(str(address), code, f"http://{address}/table#{code}")
        if (invited := invitation if self._public else None) != view.invitation:
            self._box.submit(Invite(invited))
        if not (invited and view.has_screen) and invitation != self._printed:
            self._printed = invitation
            self._box.say(troubles.CODE_IS(code=code, url=invitation.url))

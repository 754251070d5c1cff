"""Tells the table where the pages are and what the code is: on the screen, else on the console."""

import threading
from ipaddress import ip_address

from shutbox.box import Box
from shutbox.console import Console
from shutbox.language import _
from shutbox.referee.bulletin import Invitation
from shutbox.settings import Address
from shutbox.web.code import TableCode
from shutbox.web.network import local_address, public_address

ADDRESS_SHOWN = 2 * 60
LOOK_SOON, LOOK_LATER = 3, 15  # seconds: while the network is awaited, and otherwise


class Usher:
    def __init__(
        self, box: Box, console: Console, code: TableCode, listening: Address, scoreboard: str
    ) -> None:
        """`scoreboard` is that page's path."""
        self.code = code
        self._box, self._console = box, console
        self._listening, self._scoreboard = listening, scoreboard
        self._lock = threading.Lock()  # a match ends in one thread, the address changes in another
        self._public: Address | None = None
        self._announced: Address | None = None
        self._invited: Invitation | None = None
        self._printed: Invitation | None = None
        box.viewers.append(code.show)
        box.reporters.append(code.report)
        code.watchers.append(lambda edition: self._invite())

    def step(self) -> float:
        """Returns the seconds until the next. Wi-Fi comes late, leases change and screens fail."""
        public = public_address(self._listening)
        if public != self._public:
            self._public = public
            notice = _("Scores: {address}").format(address=f"{public}{self._scoreboard}")
            self._box.post("address", notice.rstrip("/") if public else "", ADDRESS_SHOWN)
        if self._address != self._announced:
            self._announced = self._address
            url = f"http://{self._address}{self._scoreboard}"
            self._console.say(_("The scoreboard is at {url}").format(url=url))
        kept_for = self.code.renew_if_idle()
        self._invite()
        if ip_address(self._listening.host).is_loopback:
            return kept_for
        return min(kept_for, LOOK_LATER if public else LOOK_SOON)

    @property
    def _address(self) -> Address:
        return self._public or local_address(self._listening)

    def _invite(self) -> None:
        with self._lock:
            address, code = self._address, self.code.digits
            invitation = Invitation(str(address), code, f"http://{address}/table#{code}")
            if (invited := invitation if self._public else None) != self._invited:
                self._invited = invited
                self._box.invite(invited)
            # The console instructs whenever no screen does.
            if (not invited or self._console.instructs) and invitation != self._printed:
                self._printed = invitation
                line = _("The table’s code is {code}: {url}")
                self._console.say(line.format(code=code, url=invitation.url))

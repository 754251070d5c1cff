"""Staying connected to a broker, and knowing why not. paho's thread only fills queues."""

import socket
import ssl
import time
from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

from paho.mqtt import client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from shutbox.components.mqtt import words
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.table.notice import Notice
from shutbox.words import notices

KEEPALIVE = 20  # seconds; the broker sends the last will after half as long again
PATIENCE = 10.0  # for the broker's answer to a login
FIRST_RETRY, SLOWEST_RETRY = 0.5, 8.0
STALLED = 2.0  # seconds without an answer to a message
LARGEST_TO_A_BOX = 4096  # bytes; the broker does not send anything larger
_WRONG_LOGIN, _NO_RETAIN, _NO_QOS = (134, 135), 154, 155  # MQTT's reason codes


class Limits(NamedTuple):
    """What a broker states as it lets us in. paho heeds only its keep-alive, and it may hang up
    on a client that breaks any of these."""

    in_flight: int = 65535
    qos: int = 1
    retains: bool = True
    largest: float = inf  # bytes in a packet

    @classmethod
    def stated_in(cls, answer: Properties | None) -> "Limits":
        names = "ReceiveMaximum", "MaximumQoS", "RetainAvailable", "MaximumPacketSize"
        return cls._make(getattr(answer, *each) for each in zip(names, cls(), strict=True))


class Connection:
    """Each try has a new client, so nothing stale is sent after a break."""

    def __init__(
        self,
        mqtt: MqttSettings,
        topics: Sequence[str],
        wake: Callable[[], None],
        say: Callable[[str], None],
        *,
        will: tuple[str, str] | None = None,
        session: str = "",
        most_waiting: int = 100,
    ) -> None:
        """A box has a `will`, and speaks MQTT 5, in which a broker says what it refuses.

        The league has a `session`, which the broker keeps for it. paho reads its MQTT 3 faster.
        """
        self.mqtt, self._topics, self._will, self._session = mqtt, topics, will, session
        self._wake, self._say = wake, say
        self.inbox: deque[paho.MQTTMessage] = deque(maxlen=most_waiting)
        self.is_up = self.works = False  # logged in; and allowed to do its job
        self.trouble: Notice | None = None
        self.left_out: Notice | None = None  # of a message too large for the broker
        self.due = -inf  # when `keep_up` must next be called
        self._client: paho.Client | None = None
        # A message's id or 0, the reason, and any properties.
        self._answers: deque[tuple[int, Any, Any]] = deque()
        self._limits = self._will_limits = Limits()
        self._unsent: deque[tuple[str, str, bool]] = deque()  # until the broker has room
        self._unanswered: dict[int, float] = {}  # when each was sent, oldest first
        self._pause = FIRST_RETRY

    @property
    def is_confirmed(self) -> bool:
        """Whether the broker has taken all that was sent at QoS 1."""
        return self.is_up and not self._unanswered

    @property
    def is_stalled(self) -> bool:
        """Whether a message would wait. It takes far longer to give the connection up."""
        return time.monotonic() > next(iter(self._unanswered.values()), inf) + STALLED

    def keep_up(self) -> bool:
        """It may wait for the network. Returns whether a new connection has just begun."""
        was_up = self.is_up
        while self._answers and self._client:
            self._take(*self._answers.popleft())
        if time.monotonic() >= self.due:
            self._fail(Notice(words.HUNG_UP)) if self._client else self._connect()
        return self.is_up and not was_up

    def publish(self, topic: str, text: str, qos: int = 0, retain: bool = False) -> None:
        if not self._client:
            return
        retain = retain and bool(self._limits.retains)
        if not self.fits(topic, text):
            if not self.left_out:
                values = {"limit": str(self._limits.largest), "topic": topic}
                self.left_out = Notice(words.TOO_LARGE, values)
                self._say(notices.told(self.left_out))
        elif qos:
            self._unsent.append((topic, text, retain))
            self._send()
        else:
            self._client.publish(topic, text, 0, retain)

    def fits(self, topic: str, text: str) -> bool:
        """Whether the broker takes a message of this size."""
        most_framing = 10  # a PUBLISH's type, its three lengths and its id
        return len(f"{topic}{text}".encode()) + most_framing <= self._limits.largest

    def close(self) -> None:
        """What has been published is sent first, and the will is not."""
        client, self._client = self._client, None
        self.is_up = self.works = False
        if client:
            client.disconnect()
            client.loop_stop()

    def _send(self) -> None:
        """paho's own window cannot be changed once the broker has stated its size.

        At QoS 0, paho itself answers, as soon as the message has left.
        """
        while self._client and self._unsent and len(self._unanswered) < self._limits.in_flight:
            topic, text, retain = self._unsent.popleft()
            sent = self._client.publish(topic, text, min(1, self._limits.qos), retain)
            self._unanswered[sent.mid] = time.monotonic()

    def _connect(self) -> None:
        mqtt, answers = self.mqtt, deque[tuple[int, Any, Any]]()
        assert mqtt.broker
        self._answers, self._unanswered, self._unsent = answers, {}, deque()

        def note(queue: deque[Any], value: object) -> None:
            queue.append(value)
            self._wake()

        protocol = paho.MQTTv311 if self._session else paho.MQTTv5
        client = paho.Client(
            CallbackAPIVersion.VERSION2,
            self._session,
            clean_session=False if self._session else None,
            protocol=protocol,
            reconnect_on_failure=False,
        )
        client.on_connect = lambda _client, _data, _flags, *answer: note(answers, (0, *answer))
        client.on_publish = lambda _client, _data, *answer: note(answers, answer)
        client.on_disconnect = lambda *_: note(answers, (0, None, None))
        client.on_message = lambda _client, _data, message: note(self.inbox, message)
        if mqtt.username:
            client.username_pw_set(mqtt.username, mqtt.password or None)
        if self._will:
            client.will_set(*self._will, self._will_limits.qos, self._will_limits.retains)
        try:
            if mqtt.broker.uses_tls:
                client.tls_set_context(_tls(mqtt))
        except (OSError, TypeError, ValueError):
            return self._fail(Notice(words.BAD_CA))
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = LARGEST_TO_A_BOX
        try:
            client.connect(
                *mqtt.broker.address, KEEPALIVE, properties=None if self._session else limits
            )
        except OSError as error:
            return self._fail(_why(error))
        self._client, self.due = client, time.monotonic() + PATIENCE
        client.loop_start()
        return None

    def _take(self, id: int, reason: Any, properties: Properties | None) -> None:
        if reason is None:
            self._fail(Notice(words.HUNG_UP))
        elif not id and (less := self._lesser_will(reason.value)) != self._will_limits:
            self.close()
            self._will_limits, self.due = less, -inf
        elif reason.is_failure:
            refused = words.WRONG_LOGIN if reason.value in _WRONG_LOGIN else words.REFUSED
            self._fail(Notice(words.NOT_ALLOWED if id else refused))
        elif id in self._unanswered:
            del self._unanswered[id]
            self._send()
            self._works()
        elif not id and self._client:
            self._limits, self.left_out = Limits.stated_in(properties), None
            self._client.subscribe([(topic, 1) for topic in self._topics])
            self.is_up, self.due = True, inf
            if not self._will:  # one that publishes works only once it has been allowed to
                self._works()

    def _lesser_will(self, refusal: int) -> Limits:
        """The will is sent before the broker has stated anything, so only a refusal tells."""
        will = self._will_limits
        lesser = {_NO_QOS: will._replace(qos=0), _NO_RETAIN: will._replace(retains=False)}
        return lesser.get(refusal, will)

    def _works(self) -> None:
        if not self.works:
            self._say(words.CONNECTED(broker=self.mqtt.broker))
        self.trouble, self._pause, self.works = None, FIRST_RETRY, True

    def _fail(self, trouble: Notice) -> None:
        self.close()
        if trouble != self.trouble:
            self._say(words.NOT_CONNECTED(broker=self.mqtt.broker, why=notices.told(trouble)))
        self.trouble, self.due = trouble, time.monotonic() + self._pause
        self._pause = min(2 * self._pause, SLOWEST_RETRY)


def _tls(mqtt: MqttSettings) -> ssl.SSLContext:
    file, text = mqtt.ca_file or None, mqtt.ca_certificate or None
    context = ssl.create_default_context(cafile=file, cadata=text)
    if file or text:
        # From 3.13, Python wants extensions that a home-made authority seldom has. The signature,
        # the dates and the broker's name are checked all the same.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _why(error: OSError) -> Notice:
    match error:
        case ssl.SSLCertVerificationError():
            return Notice(words.UNTRUSTED, {"detail": error.verify_message})
        case (
            ssl.SSLError() | ConnectionResetError() | ConnectionAbortedError()
        ):  # the last: Windows
            return Notice(words.NO_TLS)
        case socket.gaierror():
            return Notice(words.UNKNOWN_HOST)
    return Notice(words.UNREACHABLE)

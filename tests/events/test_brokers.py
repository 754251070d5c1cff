"""Brokers that are set up in other ways than the example's: real Mosquittos, but for one."""

import socket
import ssl
import subprocess

import pytest
from support.program import eventually
from tools.league.broker import OPEN

from shutbox.components.mqtt import words
from shutbox.components.mqtt.connection import Connection
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.keys.addresses import broker_or_none

STATUS, EVENT = "shutbox/snug/status", "shutbox/snug/event"


@pytest.fixture
def connect():
    links = []

    def connect(url, **given):
        mqtt, said = MqttSettings(broker_or_none(url), **given), []
        link = Connection(mqtt, [STATUS], lambda: None, said.append, will=(STATUS, "offline"))
        link.said = said
        links.append(link)
        return link

    yield connect
    for link in links:
        link.close()


def tried(link):
    eventually(lambda: link.keep_up() or link.trouble)
    return link.trouble and link.trouble.key


def confirmed(link):
    eventually(lambda: link.keep_up() or link.is_confirmed or link.trouble)
    return link.is_confirmed and link.works


@pytest.mark.parametrize(
    "limit",
    [
        "max_inflight_messages 1",
        "max_qos 0",
        "retain_available false",
        "max_qos 0\nretain_available false",
    ],
)
def test_every_event_arrives_in_order_within_the_brokers_limits(
    start_broker, listen, connect, limit
):
    broker = start_broker(f"{OPEN}{limit}\n")
    listener, link, texts = listen(broker), connect(broker.url), list(map(str, range(100)))
    assert tried(link) is None
    link.publish(STATUS, "online", qos=1, retain=True)
    for text in texts:
        link.publish(EVENT, text, qos=1)
    assert confirmed(link)
    eventually(lambda: listener.texts(EVENT) == texts)
    assert link.said == [words.CONNECTED(broker=broker.url)]


def test_no_more_is_in_flight_than_the_broker_allows(connect):
    """Not every Mosquitto enforces what it states, so this broker is played by hand."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        link = connect(f"tcp://127.0.0.1:{server.getsockname()[1]}")
        link.keep_up()
        with server.accept()[0] as broker, broker.makefile("rb") as heard:

            def packet():
                return heard.read(heard.read(2)[1])

            broker.settimeout(20)
            packet()
            broker.sendall(bytes.fromhex("20 06 0000 03 21 0002"))  # Receive Maximum: 2
            assert tried(link) is None
            packet()  # the subscription
            for text in "abcd":
                link.publish(EVENT, text, qos=1)
            link.publish(EVENT, "0")
            first = [packet() for _ in range(3)]
            assert bytes(each[-1] for each in first) == b"ab0"
            broker.sendall(b"\x40\x02" + first[0][-4:-2])
            eventually(lambda: link.keep_up() or link.works)
            link.publish(EVENT, "0")
            assert bytes(packet()[-1] for _ in range(2)) == b"c0"
            assert not link.is_confirmed


def test_a_message_too_large_is_left_out_and_told_of_once(start_broker, listen, connect):
    broker = start_broker(f"{OPEN}max_packet_size 300\n")
    listener, link = listen(broker), connect(broker.url)
    assert tried(link) is None
    for size in range(260, 300):
        link.publish(EVENT, "x" * size, qos=1)
    link.publish(EVENT, "last", qos=1)
    assert confirmed(link)
    eventually(lambda: listener.texts(EVENT)[-2:] == ["x" * 272, "last"])
    assert sum("at most 300 bytes" in line for line in link.said) == 1


def test_the_brokers_keep_alive_is_taken(start_broker, connect):
    link = connect(start_broker(f"{OPEN}max_keepalive 10\n").url)
    assert (tried(link), link._client.keepalive) == (None, 10)


def test_a_home_made_authority_is_trusted_and_the_name_still_checked(
    start_broker, connect, tmp_path, needs, mocker
):
    openssl = needs("openssl", "sudo apt install openssl")
    new = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -config cnf"
    (tmp_path / "cnf").write_text(
        "[req]\ndistinguished_name=dn\n[dn]\n[ca]\nbasicConstraints=critical,CA:true\n"
        "[broker]\nsubjectAltName=DNS:localhost\n"
    )
    for command in (
        f"req -x509 {new} -extensions ca -subj /CN=Home -keyout ca.key -out ca.crt",
        f"req -x509 {new} -extensions ca -subj /CN=Home -keyout other.key -out other.crt",
        f"req {new} -subj /CN=localhost -keyout key -out csr",
        "x509 -req -in csr -CA ca.crt -CAkey ca.key -CAcreateserial -out crt"
        " -extfile cnf -extensions broker",
    ):
        subprocess.run([openssl, *command.split()], cwd=tmp_path, check=True, capture_output=True)

    def as_in_3_13(usual=ssl.create_default_context, **options):
        context = usual(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    mocker.patch("ssl.create_default_context", as_in_3_13)
    port = start_broker(f"{OPEN}certfile {tmp_path}/crt\nkeyfile {tmp_path}/key\n").port
    url, ca = f"ssl://localhost:{port}", tmp_path / "ca.crt"
    assert tried(connect(url, ca_file=str(ca))) is None
    assert tried(connect(url, ca_certificate=ca.read_text())) is None
    assert tried(connect(f"ssl://127.0.0.1:{port}", ca_file=str(ca))) == words.UNTRUSTED
    assert tried(connect(url, ca_file=str(tmp_path / "other.crt"))) == words.UNTRUSTED


def test_a_league_moves_its_password_and_still_logs_in(start_broker, start_league, tmp_path):
    (passwords := tmp_path / "passwords").write_text("league:s3cret\n")
    subprocess.run(["mosquitto_passwd", "-U", passwords], check=True, capture_output=True)
    broker = start_broker(f"listener {{port}} 127.0.0.1\npassword_file {passwords}\n")
    league = start_league(broker, mqtt={"username": "league", "password": "s3cret"})
    eventually(lambda: league.output.count("Connected to") == 1)
    league.stop()
    assert "s3cret" not in league.config.read_text()
    league.start()
    eventually(lambda: league.output.count("Connected to") == 2)

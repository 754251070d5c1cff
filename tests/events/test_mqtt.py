"""A box and a real Mosquitto."""

import re
import socket
import subprocess
from pathlib import Path

import pytest
import trustme
from support.program import eventually
from tools.ports import free_port

from shutbox.components.mqtt import connection, words
from shutbox.components.mqtt.connection import Connection
from shutbox.components.mqtt.session import Session
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.keys.addresses import broker_or_none
from shutbox.storage import database, log

EXAMPLE = Path(__file__).parents[2] / "examples" / "mosquitto"


def box_on(sim, broker, **mqtt):
    return sim(dice=[1] * 12, board={"tumble_ms": 0}, mqtt={"broker": broker.url, **mqtt})


def score_43(running):
    running.tap()
    running.expect(phase="move")
    running.flaps(2)
    running.tap()
    running.expect(phase="reset")
    running.flaps(2, down=False)


def test_events_wait_for_the_broker_and_the_last_will_is_kept(sim, broker, listen):
    first = listen(broker)
    running = box_on(sim, broker)
    score_43(running)
    log = running.get("/api/log")
    topic = f"shutbox/{log[0]['box']}"
    eventually(lambda: first.values(f"{topic}/event") == log)
    assert {each.qos for each in first.heard if each.topic.endswith("event")} == {1}
    eventually(lambda: first.values(f"{topic}/state")[-1:] == [running.state()])
    running.stop()
    eventually(lambda: first.texts(f"{topic}/status") == ["online", "offline"])

    broker.kill()
    running.start()
    score_43(running)
    missed = running.get(f"/api/log?after={len(log)}")
    running.kill()
    broker.start()
    second = listen(broker)
    running.start()
    eventually(lambda: second.values(f"{topic}/event") == missed != [])
    assert second.texts(f"{topic}/now") == []  # which is what Home Assistant's event entity hears
    eventually(lambda: second.texts(f"{topic}/state"))
    running.kill()
    eventually(lambda: second.texts(f"{topic}/status")[-1:] == ["offline"])
    late = listen(broker)
    eventually(
        lambda: late.texts(f"{topic}/status") == ["offline"] and late.values(f"{topic}/state")
    )


def test_home_assistant_is_told_again_and_no_message_moves_the_game(sim, broker, listen):
    listener, config = listen(broker), "homeassistant/device/snug/config"
    running = box_on(sim, broker, box="snug")
    (device,) = eventually(lambda: listener.values(config))
    assert device["components"].keys() == {"game", "player", "score", "health", "play"}
    score_43(running)
    summary = {"game": "Classic", "player": "Player 1", "score": 43, "health": "ok"}
    eventually(lambda: listener.values(device["state_topic"])[-1:] == [summary])
    moments = device["components"]["play"]["state_topic"]
    ending = ["thrown", "turn_ended", "match_ended"]
    eventually(lambda: [each["event_type"] for each in listener.values(moments)][-3:] == ending)

    def game():
        """Without what the coach may still have to say."""
        of_the_coach = dict.fromkeys(["chances", "review", "costliest", "message"])
        return running.state() | of_the_coach, running.get("/api/log")

    running.expect(phase="lobby")
    before = game()
    for name in "ask", "event", "state", "set":
        for text in b"\xff", "[" * 3000, '{"id": 1, "marks": [[1e999, {}]]}', "x" * 10**6:
            listener.send(f"shutbox/snug/{name}", text)
    listener.send("homeassistant/status", "online")
    status = "shutbox/snug/status"
    eventually(
        lambda: (len(listener.values(config)), listener.texts(status)) == (2, ["online"] * 2)
    )
    for gone in "offline", "":  # an earlier connection's will; a namesake that takes another name
        listener.send(status, gone)
        eventually(lambda gone=gone: listener.texts(status)[-2:] == [gone, "online"])
    assert game() == before


def test_nothing_fires_while_the_broker_takes_nothing(broker, listen, start, folder, mocker):
    box, listener = start(), listen(broker)
    session = Session(MqttSettings(broker_or_none(broker.url)), "snug", folder, lambda: None, print)
    box.roll(6, 5)
    with database.reading(folder) as db:
        started, thrown = log.last_match(db)
    eventually(lambda: session.step(box.view, []) and session.connection.is_confirmed)
    mocker.patch.object(session.connection, "_take")  # no answer comes
    session.connection.publish("shutbox/snug/status", "online", qos=1)
    for patience, entry in (-1, started), (60, thrown):
        mocker.patch.object(connection, "STALLED", patience)
        session.step(box.view, [entry])
    assert eventually(lambda: listener.values("shutbox/snug/now"))[0]["event_type"] == "thrown"
    session.close(for_good=False)


def test_a_broker_that_never_answers_holds_nothing_up(sim):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"mqtts://127.0.0.1:{silent.getsockname()[1]}"
        running = sim(dice=[1] * 4, board={"tumble_ms": 0}, mqtt={"broker": url})
        score_43(running)
        assert running.stop() == 0


@pytest.fixture
def guarded(start_broker, tmp_path):
    """With the example's settings, TLS on a second port, and each password its user's name."""
    authority, passwords = trustme.CA(), tmp_path / "shutbox.passwords"
    authority.cert_pem.write_to_path(tmp_path / "ca.crt")
    both = authority.issue_cert("localhost").private_key_and_cert_chain_pem
    both.write_to_path(pem := tmp_path / "broker.pem")
    passwords.write_text("".join(f"{user}:{user}\n" for user in ("snug", "garden", "league")))
    subprocess.run(["mosquitto_passwd", "-U", passwords], check=True, capture_output=True)
    (tmp_path / "shutbox.acl").write_text((EXAMPLE / "shutbox.acl").read_text())
    example = (EXAMPLE / "shutbox.conf").read_text().replace("/etc/mosquitto", str(tmp_path))
    tls = f"listener {(port := free_port())} 127.0.0.1\ncertfile {pem}\nkeyfile {pem}\n"
    broker = start_broker(re.sub("(?m)^listener 1883", "listener {port} 127.0.0.1", example) + tls)
    broker.tls_port, broker.ca = port, tmp_path / "ca.crt"
    return broker


def outcome(url, box="snug", **given):
    mqtt = MqttSettings(broker_or_none(url), **{"username": "snug", "password": "snug", **given})
    status = f"shutbox/{box}/status"
    link = Connection(mqtt, [status], lambda: None, lambda line: None, will=(status, "offline"))

    def has_one():
        if link.keep_up():
            link.publish(status, "online", qos=1)
        return link.works or link.trouble

    eventually(has_one)
    trouble = link.trouble
    link.close()
    return trouble and trouble.key


def test_each_way_to_fail_has_its_reason(guarded, mocker):
    secure, ca = f"mqtts://localhost:{guarded.tls_port}", str(guarded.ca)
    stranger = trustme.CA().cert_pem.bytes().decode()
    assert outcome(guarded.url) is outcome(secure, ca_file=ca) is None
    assert outcome(secure, ca_certificate=guarded.ca.read_text()) is None
    assert outcome(secure) == outcome(secure, ca_certificate=stranger) == words.UNTRUSTED
    assert outcome(secure.replace("localhost", "127.0.0.1"), ca_file=ca) == words.UNTRUSTED
    assert outcome(secure, ca_file=f"{ca}.missing") == words.BAD_CA
    assert outcome(guarded.url.replace("mqtt", "mqtts")) == words.NO_TLS
    assert outcome(secure.replace("mqtts", "mqtt")) == words.HUNG_UP
    assert outcome(guarded.url, password="wrong") == words.WRONG_LOGIN
    assert outcome(guarded.url, box="garden") == words.NOT_ALLOWED
    assert outcome(f"mqtt://127.0.0.1:{free_port()}") == words.UNREACHABLE
    mocker.patch.object(connection, "PATIENCE", 0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert outcome(f"mqtt://127.0.0.1:{silent.getsockname()[1]}") == words.HUNG_UP
    mocker.patch("socket.getaddrinfo", side_effect=socket.gaierror)
    assert outcome(guarded.url) == words.UNKNOWN_HOST


def test_with_the_examples_rights_a_league_works_and_a_box_writes_only_its_own(
    guarded, sim, listen, start_league
):
    watcher = listen(guarded, login=("league", "league"))
    garden = listen(guarded, login=("garden", "garden"))
    for topic in "snug/event", "snug/ask", "garden/event":
        garden.send(f"shutbox/{topic}", "forged")
    assert [each.topic for each in eventually(lambda: watcher.heard)] == ["shutbox/garden/event"]
    score_43(box_on(sim, guarded, box="snug", username="snug", password="snug"))
    league = start_league(guarded, mqtt={"username": "league", "password": "league"})
    league.expect_boxes("turns", {"snug": 1})
    assert garden.heard == []

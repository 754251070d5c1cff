"""The simulator's routes, from outside the process."""

import json
import socket

import pytest
from support.program import eventually
from support.virtual_box import WORKED_DICE, WORKED_TURN

from shutbox.storage.database import NOTE_VERSION

QUICK = {"tumble_ms": 0, "display": "none"}
FLAP = {"flap": 9, "down": True}


def test_the_hands_play_the_worked_turn_and_the_console_tells_it(sim):
    box = sim(dice=WORKED_DICE, board=QUICK)
    for dice, move in WORKED_TURN:
        box.tap()
        box.expect(phase="move", dice=list(dice))
        box.flaps(*move)
    box.tap()
    box.expect(phase="reset", open=[3], dice=[5], winner=1, player=None, round=None)
    assert box.state()["players"] == [
        {
            "name": "Player 1",
            "scores": [3],
            "total": 3,
            "points": 0,
            "tokens": 0,
            "out": False,
            "house": False,
        }
    ]
    assert box.stop() == 0
    for line in (
        "Practice match: Classic, 1 player.",
        "Player 1 throws 6 + 5 = 11.",
        "  > Still 2 short.",
        "Player 1 lowers 2 and 9.",
        "No move: Player 1 scores 3.",
    ):
        assert line in box.output.splitlines()


def test_bad_requests_get_a_4xx_and_change_nothing(sim):
    box = sim()
    before = box.state()
    for route, body, headers, status in [
        *(
            ("/api/sim/flap", body, {}, 400)
            for body in (
                *(b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 4000, b"1" * 4090),
                *({**FLAP, "flap": flap} for flap in (0, 10, -1, "9", 9.0, True, None, [9])),
                {"flap": 9},
                {**FLAP, "down": 1},
                {**FLAP, "extra": 1},
            )
        ),
        ("/api/sim/roll", {"pressed": "yes"}, {}, 400),
        *(("/api/table", {key: 0}, {}, 400) for key in ("rules", "players", "stake")),
        ("/api/table", {"rules": "pub", "players": 10}, {}, 400),
        ("/api/table", {"rules": "nonesuch"}, {}, 400),
        ("/api/name", {"player": 0, "name": "Zoé"}, {}, 400),
        ("/api/sim/flap", b"junk", {"Content-Encoding": "gzip"}, 400),
        ("/api/sim/flap", b" " * 70_000, {}, 413),
        ("/api/sim/flap", FLAP, {"Content-Type": "text/plain"}, 415),
        ("/api/sim/flap", FLAP, {"Origin": "http://elsewhere.invalid"}, 403),
        ("/api/sim/flap", FLAP, {"Origin": "null"}, 403),
        ("/api/sim/flap", FLAP, {"Origin": "http://127.0.0.1:1"}, 403),
        ("/api/sim/flap", FLAP, {"Host": "elsewhere.invalid"}, 403),
        ("/api/state", None, {"Host": "elsewhere.invalid"}, 403),
        ("/api/sim/flap", None, {}, 405),
        ("/static/../app.py", None, {}, 404),
    ]:
        assert box.request(route, body, headers)[0] == status, (route, body, headers)
    assert box.state() == before


def test_every_refusal_is_in_the_language_of_the_box(sim):
    box = sim(language="fr")
    french = set(box.get("/api/words")["words"].values()) | {"Cette boîte a les clapets 1 à 9."}
    for route, body, headers, status in [
        ("/api/table", {"stake": 1e30}, {}, 400),
        ("/api/sim/flap", {**FLAP, "flap": 10}, {}, 400),
        ("/api/sim/flap", FLAP, {"Origin": "null"}, 403),
        ("/nonesuch", None, {}, 404),
        ("/api/sim/flap", None, {}, 405),
        ("/api/sim/flap", b" " * 70_000, {}, 413),
        ("/api/sim/flap", FLAP, {"Content-Type": "text/plain"}, 415),
    ]:
        answer = box.request(route, body, headers)
        assert (answer[0], json.loads(answer[1])["error"] in french) == (status, True), answer
    assert json.loads(box.request("/api/sim/flap", {})[1])["expected"] == {
        "flap": "int",
        "down": "bool",
    }
    status, page = box.request("/nonesuch", headers={"Accept": "text/html"})
    assert (status, box.headers.get_content_type()) == (404, "text/html")
    assert "La boîte n’a pas cette page." in page.decode()
    assert f'href="{box.url}/"' in page.decode()


@pytest.mark.parametrize(
    ("profile", "rules"),
    [("pi-9", "twelve"), pytest.param("pico-9", "classic", marks=pytest.mark.slow)],
)
def test_the_flaps_stay_where_they_were_through_a_restart(sim, profile, rules):
    box = sim(dice=[4, 4, 4], board=QUICK | {"profile": profile}, game={"hints": True})
    move = {"twelve": [1, 11], "classic": [3, 5]}[rules]
    box.request("/api/table", {"rules": rules})
    box.expect(phase="lobby", rules=rules)
    eventually(lambda: box.tap() or box.state()["dice"], "a throw")
    box.flaps(*move)
    box.expect(phase="roll")
    box.stop()
    box.start()
    box.expect(phase="roll", down=move, wrong=[], hints=True)


@pytest.mark.parametrize("down", ["9", None, [0, 13, "2", [3]]])
def test_flaps_that_were_kept_wrongly_stand_up(sim, down):
    box = sim()
    box.stop()
    (box.data / "flaps.json").write_text(json.dumps({"version": NOTE_VERSION, "down": down}))
    box.start()
    box.expect(phase="lobby", down=[])


def test_what_is_not_http_is_turned_away_quietly(sim):
    box = sim()
    host, port = box.address.split(":")
    with socket.create_connection((host, int(port)), timeout=5) as link:
        link.sendall(b"\x17\x03\x01 hello\r\n\r\n")
        assert b" 400 " in link.recv(100)


@pytest.mark.parametrize("route", ["/", "/static/sim/sim.js"])
def test_pages_come_with_a_content_security_policy(sim, route):
    box = sim()
    assert box.request(route)[0] == 200
    assert "default-src 'self'" in box.headers["Content-Security-Policy"]


def test_a_real_box_has_no_hands(program):
    box = program(["play"], board=QUICK, env={"GPIOZERO_PIN_FACTORY": "mock"})
    assert box.state()["phase"] == "lobby"
    assert box.request("/api/sim/flap", FLAP)[0] == 404
    assert box.request("/api/sim/roll", {"pressed": True})[0] == 404

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.program import eventually
from support.virtual_box import SHUTTING_TURN

from shutbox.components.webhooks import caller as webhooks
from shutbox.components.webhooks.settings import Webhook


@pytest.fixture
def lamp():
    """It takes each call, and answers only while `answers` is set."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            server.calls.append((self.path, self.headers["Content-Type"], body))
            server.answers.wait(20)
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.calls, server.answers, server.status = [], threading.Event(), 200
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.answers.set()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.answers.set()
    server.shutdown()
    server.server_close()


def hooked(box, *hooks):
    worker = webhooks.Caller(lambda: hooks, box.said.append)
    box.box.workers.append(worker)
    box.box.subscribe(worker.show)
    return box


def wait_for_the_calls():
    eventually(lambda: "webhook" not in [thread.name for thread in threading.enumerate()])


def test_a_shut_box_starts_a_preset_and_a_restart_does_not_start_it_again(start, lamp):
    hook = Webhook("box_shut", f"{lamp.url}/json/state", '{"ps": 3}')
    lamp.status = 307  # which must not be followed
    box = hooked(start(), hook)
    box.score_43()
    box.lift()
    box.play(SHUTTING_TURN)
    hooked(start(), hook).wait(10)
    wait_for_the_calls()
    assert lamp.calls == [("/json/state", "application/json", '{"ps": 3}')]


def test_a_silent_lamp_gets_one_call_at_a_time_and_holds_nothing_up(box, lamp):
    lamp.answers.clear()
    hooked(box, Webhook("thrown", f"{lamp.url}/a"), Webhook("match_ended", f"{lamp.url}/b"))
    box.play(SHUTTING_TURN)
    assert box.scores == [[0]]
    eventually(lambda: len(lamp.calls) == 2)
    lamp.answers.set()
    wait_for_the_calls()
    assert sorted(path for path, *_ in lamp.calls) == ["/a", "/b"]


def test_it_times_out_and_says_so_once_without_the_secret(box, lamp, mocker):
    mocker.patch.object(webhooks, "PATIENCE", 0.05)
    lamp.answers.clear()
    hooked(box, Webhook("thrown", f"{lamp.url}/s3cret"))
    for throw in SHUTTING_TURN[:2]:
        box.play([throw])
        wait_for_the_calls()
    assert [line for line in box.said if "webhook" in line] == [
        "The thrown webhook to 127.0.0.1 failed: TimeoutError. Check its url."
    ]

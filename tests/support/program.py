"""The real `shutbox` command in a process of its own, whose clock the test can move on."""

import functools
import importlib
import json
import multiprocessing
import os
import signal
import sys
import time
import urllib.error
import urllib.request
from multiprocessing import forkserver
from unittest import mock

from tools.ports import free_port

from shutbox.settings.effective import as_toml

SHUTBOX = [sys.executable, "-m", "shutbox"]
PATIENCE = 60  # seconds; what happens sooner is not waited for

_web = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def eventually(check, what="it"):
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(0.005)
    return result


def in_time(check, *programs, what="it"):
    """As `eventually`, while the programs' clocks run about ten times as fast."""

    def hurry():
        for each in programs:
            each.wait(0.06)

    return eventually(lambda: check() or hurry(), what)


@functools.cache
def _processes():
    """A fork saves each start the imports. Windows has none, and on macOS it is not safe."""
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    forkserver.set_forkserver_preload(["support.inside", "support.forebear"])
    with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


def _as_it_is():
    pass


def _run_inside(*args):
    importlib.import_module("support.inside").main(*args)


class Program:
    def __init__(
        self, folder, command, dice=(), env=None, before=_as_it_is, listen="127.0.0.1", **settings
    ):
        """`before` is a function of `support`, which the new process calls first."""
        folder.mkdir()
        self.address = f"127.0.0.1:{free_port()}"
        self.url = f"http://{self.address}"
        self.log, self.data, self.config = folder / "log", folder / "data", folder / "box.toml"
        settings = {key: value for key, value in settings.items() if value}
        text = as_toml({"language": "en", "game": {}, "board": {}} | settings)
        self.config.write_text(text, "utf-8")
        self._has_a_pico = "pico" in settings.get("board", {}).get("profile", "")
        self._env, self._before = {**os.environ, **(env or {})}, before
        self._command = [*command, "--config", self.config, "--data", self.data]
        self._command += ["--http", self.address.replace("127.0.0.1", listen)]
        if dice:
            self._command += ["--dice", ",".join(map(str, dice))]
        self.start()

    def start(self):
        self.log.touch()
        self._orders, theirs = _processes().Pipe()
        given = [*map(str, self._command)], self._env, self.log, theirs, self._before
        self.process = _processes().Process(target=_run_inside, args=given, daemon=True)
        self.process.start()
        theirs.close()
        eventually(self._is_up, "start-up")

    def _is_up(self):
        assert self.process.is_alive(), self.output
        try:
            return self.state()["phase"] != "offline"
        except OSError:
            return False

    def kill(self):
        self.process.kill()
        self.process.join()

    def stop(self, how=signal.SIGTERM):
        """Gives its exit status. It raises the signal itself, as Windows cannot send one."""
        if self.process.is_alive():
            self._orders.send(("signal", how))
            self.process.join(PATIENCE)
        is_stuck = self.process.is_alive()
        self.kill()
        assert not is_stuck, self.output
        return self.process.exitcode

    def wait(self, seconds):
        """At once, unless there is a Pico, which has a clock of its own."""
        if self._has_a_pico:
            time.sleep(seconds)
        self._orders.send(("wait", 0 if self._has_a_pico else seconds))
        assert self._orders.poll(PATIENCE), "the box is stuck"
        self._orders.recv()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def request(self, route, body=None, headers=None):
        """The status and the body. A body that is not bytes is sent as JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **(headers or {})}
        try:
            request = urllib.request.Request(self.url + route, data, headers)
            reply = _web.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            self.headers = reply.headers
            return reply.status, reply.read()

    def get(self, route):
        status, body = self.request(route)
        assert status == 200, body
        return json.loads(body)

    def state(self):
        return self.get("/api/state")

    def expect(self, **fields):
        eventually(lambda: fields.items() <= self.state().items(), fields)

    def expect_in_time(self, **fields):
        in_time(lambda: fields.items() <= self.state().items(), self, what=fields)

    def flaps(self, *flaps, down=True):
        for flap in flaps:
            assert self.request("/api/sim/flap", {"flap": flap, "down": down})[0] == 204
            self.wait(0.05)

    def tap(self):
        for pressed in True, False:
            assert self.request("/api/sim/roll", {"pressed": pressed})[0] == 204
            self.wait(0.08)

    def tap_until(self, **fields):
        """For a Pico, which misses a press while a busy machine holds it still."""
        eventually(lambda: fields.items() <= self.state().items() or self.tap(), fields)

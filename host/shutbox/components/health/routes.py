"""How the switches and the computer are doing, the box's own tests, and a report for the maker."""

import asyncio
import contextlib
import json
import platform
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

from aiohttp import web

from shutbox.box.state import troubles_of
from shutbox.components.backup.routes import damage
from shutbox.referee.commands import TestLamps, TestSwitches
from shutbox.selftest import findings
from shutbox.settings.effective import effective
from shutbox.web.guard import json_body
from shutbox.web.owner.owned import Owned
from shutbox.web.table import submitting
from shutbox.words import self_test

SYS = Path("/sys")
MODEL = Path("/proc/device-tree/model")
REPORTED = ("language", "http", "hosts", "hotspot", "game", "games", "board")  # none has a secret


def routes(owned: Owned) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(_health, owned))

    async def report(request: web.Request) -> web.Response:
        text = json.dumps(await asyncio.to_thread(_report, owned), indent=2, ensure_ascii=False)
        saved_as = {"Content-Disposition": 'attachment; filename="shutbox-report.txt"'}
        return web.Response(text=text, headers=saved_as)

    async def test_switches(request: web.Request) -> web.Response:
        await json_body(request, {})
        if not owned.box.view().test:  # else it is a repeat
            owned.box.submit(TestSwitches())
        return web.Response(status=204)

    return [
        web.get("/health", show),
        web.get("/report", report),
        web.post("/lamp-test", submitting(owned.box, TestLamps, {})),
        web.post("/switch-test", test_switches),
    ]


def _health(owned: Owned) -> dict[str, Any]:
    box, wiring = owned.box, owned.settings.current.wiring
    with box.lock:
        view, counts, worn = box.view(), box.wear.as_json(), box.wear.findings
    tested = findings.from_json(owned.store.kept(findings.TEST_FILE), wiring)
    return {
        "switches": [
            {
                "flap": flap,
                **{name: count[flap - 1] for name, count in counts.items()},
                "worn": next((each.fault for each in worn if each.flap == flap), None),
                "is_stuck": flap in view.stuck,
            }
            for flap in range(1, wiring.size + 1)
        ],
        "last_test": [self_test.named(each) for each in tested if not each.is_allowed_for(wiring)],
        "troubles": [*troubles_of(view), *filter(None, [damage(owned)])],
        "version": version("shutbox"),
        **machine(owned.store.folder),
    }


def machine(folder: Path) -> dict[str, Any]:
    """None for what this computer does not report."""
    free = None
    with contextlib.suppress(OSError):
        free = shutil.disk_usage(folder).free
    heat = _read(SYS / "class/thermal/thermal_zone0/temp")
    monitors = (name.parent for name in SYS.glob("class/hwmon/*/name") if _read(name) == "rpi_volt")
    alarm = next((_read(monitor / "in0_lcrit_alarm") for monitor in monitors), "")
    return {
        "free_bytes": free,
        "celsius": round(int(heat) / 1000) if heat.lstrip("-").isdecimal() else None,
        "under_voltage": {"0": False, "1": True}.get(alarm),
    }


def _report(owned: Owned) -> dict[str, Any]:
    settings, folder = effective(owned.settings.current), owned.store.folder
    return {
        **_health(owned),
        "computer": [_read(MODEL), platform.platform(), f"Python {platform.python_version()}"],
        "phase": owned.box.view().phase,
        "settings": {key: settings[key] for key in REPORTED if key in settings},
        "files": {path.name: path.stat().st_size for path in sorted(folder.glob("games.*"))},
    }


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""

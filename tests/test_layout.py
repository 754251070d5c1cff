"""Each feature has one home."""

import graphlib
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from support.owner import log_in
from support.soaks import quick_only

import shutbox

SOURCE = Path(shutbox.__file__).parent
SCRIPTS = sorted(SOURCE.rglob("*.js"))
LINES = re.findall(r'(?m)^ +"(\w+):\w+",$', (SOURCE / "components/__init__.py").read_text("utf-8"))
ROUTES = {
    "health": "/api/owner/health",
    "backup": "/api/owner/copies",
    "standings": "/standings",
    "wifi": "/api/owner/wifi",
    "mqtt": "/api/owner/mqtt",
}


def test_every_folder_of_components_is_in_the_list():
    assert sorted(LINES) == sorted(
        path.parent.name for path in SOURCE.glob("components/*/__init__.py")
    )


@pytest.mark.parametrize("name", quick_only(["backup"], among=LINES))
def test_a_match_is_played_without_any_one_component(copy, sim, name):
    listed = copy / "host/shutbox/components/__init__.py"
    listed.write_text(re.sub(f' +"{name}:.*\n', "", listed.read_text("utf-8")), "utf-8")
    box = sim(dice=[1, 1, 1, 1], board={"tumble_ms": 0})
    box.tap()
    box.expect(phase="move")
    box.flaps(2)
    box.tap()
    box.expect(phase="reset", winner=1)
    assert box.state()["players"][0]["scores"] == [43]

    cookie = log_in(box)
    served = {each for each, route in ROUTES.items() if box.request(route, None, cookie)[0] == 200}
    tabs = json.loads(box.request("/api/owner/tabs", None, cookie)[1])
    assert (served, {*tabs}) == (ROUTES.keys() - {name}, ROUTES.keys() - {name, "standings"})


def test_the_package_has_few_loose_modules_and_no_crowded_folder():
    assert len(list(SOURCE.glob("[a-z]*.py"))) <= 4
    assert max(Counter(script.parent for script in SCRIPTS).values()) <= 20


@pytest.mark.parametrize("transport", ["web/static/shared", "browser/static"])
def test_scripts_import_in_no_circle_and_from_no_other_page(transport):
    pages = SOURCE / "web" / "static"

    def imported(script, name):
        if name.endswith("transport.js"):  # the static site has its own
            return SOURCE / transport / "transport.js"
        if script.is_relative_to(pages) or name.startswith("./"):
            return (script.parent / name).resolve()
        return pages / re.sub(r"^(/static|\.\.)/", "", name)

    def folder(script):
        return script.relative_to(pages).parts[0]

    imports = {
        script: [
            imported(script, name)
            for name in re.findall(r'from "(.+?)";', script.read_text("utf-8"))
        ]
        for script in SCRIPTS
    }
    graphlib.TopologicalSorter(imports).prepare()
    borrowed = {
        (folder(script), folder(other))
        for script, others in imports.items()
        for other in others
        if script.is_relative_to(pages) and other.is_relative_to(pages)
        if folder(other) not in (folder(script), "shared")
    }
    assert borrowed == {("entrance", "owner")}  # it is the way in to that page

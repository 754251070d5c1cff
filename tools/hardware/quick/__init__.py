"""The quick route's files. `wires.py` lists the connections, and the picture reads that list."""

from tools.hardware.quick.picture import picture
from tools.hardware.quick.template import Row, pages
from tools.hardware.quick.wires import wiring_csv

from shutbox.wiring import PROFILES

STRIP_PROFILES = {name: wiring for name, wiring in PROFILES.items() if wiring.strip}


def files() -> dict[str, str]:
    """Each file's text, by its path under `hardware/`."""
    (example,) = pages(Row(PROFILES["pi-9-strip"], 25, 60)).values()
    made = {"template.svg": example}
    for name, wiring in STRIP_PROFILES.items():
        made[f"{name}/wiring.csv"] = wiring_csv(wiring)
        made[f"{name}/wiring.svg"] = picture(wiring)
    return made

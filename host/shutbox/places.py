"""Where the settings and the stored games are, unless a flag says otherwise.

Once the service is installed, every command means that box.
"""

from pathlib import Path

import platformdirs

SERVICE_UNIT = Path("/etc/systemd/system/shutbox.service")
SERVICE_CONFIG = Path("/etc/shutbox/settings.toml")
SERVICE_DATA = Path("/var/lib/shutbox")
BOOT_PARTITION = Path("/boot/firmware"), Path("/boot")  # on a newer system, and on an older


def config() -> Path:
    own = platformdirs.user_config_path("shutbox", appauthor=False) / "settings.toml"
    return SERVICE_CONFIG if SERVICE_UNIT.exists() else own


def data() -> Path:
    return SERVICE_DATA if SERVICE_UNIT.exists() else _own_data() / "box"


def simulator_data() -> Path:
    return _own_data() / "simulator"


def league_data(given: Path | None) -> Path:
    """Always a folder of its own, so that it is never mixed with a box's games."""
    return (given or _own_data()).absolute() / "league"


def _own_data() -> Path:
    return platformdirs.user_data_path("shutbox", appauthor=False)

"""What the box makes of NetworkManager's answers. `dev.py vm` has the real one."""

import contextlib

import pytest

from shutbox.components.wifi import network_manager
from shutbox.components.wifi.radio import Known, Network, Security, Trouble

PSK, SAE = 0x188, 0x488
NO_SECRETS, NO_ADDRESS, NOT_FOUND = 7, 5, 53


@pytest.mark.parametrize(
    ("keys", "reason", "trouble"),
    [
        (PSK, NO_SECRETS, Trouble.WRONG_PASSWORD),
        (PSK | SAE, NO_SECRETS, Trouble.PASSWORD_OR_WPA3),
        (SAE, NO_SECRETS, Trouble.PASSWORD_OR_WPA3),
        (PSK | SAE, NOT_FOUND, Trouble.PASSWORD_OR_WPA3),
        (PSK, NOT_FOUND, Trouble.NOT_FOUND),
        (PSK | SAE, NO_ADDRESS, Trouble.NO_ADDRESS),
    ],
)
def test_the_password_is_not_blamed_where_wpa3_may_have_failed(mocker, keys, reason, trouble):
    points = {
        "bar": {"Ssid": b"bar", "RsnFlags": keys},
        "other": {"Ssid": b"other", "RsnFlags": SAE},
    }

    def get(path, name):
        return points[path].get(name.partition(".")[2], 0) if path in points else list(points)

    def hearing(path, signal):
        return contextlib.nullcontext(mocker.Mock(side_effect=[(40, 30, 0), (120, 60, reason)]))

    mocker.patch.object(network_manager, "Bus").return_value = mocker.Mock(get=get, hearing=hearing)
    radio = network_manager.NetworkManager()
    assert radio.join(Network(b"bar", Security.WPA), "the password") is trouble
    assert radio.rejoin(Known("key", b"bar", True, False)) is trouble

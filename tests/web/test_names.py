"""The names at which the box answers."""

import pytest

from shutbox.components import load
from shutbox.errors import WrongSettings
from shutbox.web import network


@pytest.fixture
def machine(mocker, tmp_path):
    mocker.patch("socket.gethostname", return_value="Box")
    mocker.patch.object(network, "RESOLVER", tmp_path / "resolv.conf")
    network.RESOLVER.write_text("# search evil.com\nsearch pub.example. Inn.example # evil.com\n")


@pytest.mark.usefixtures("machine")
@pytest.mark.parametrize(
    ("names", "is_ours"),
    [
        ("box box.local box-2.local box.localdomain box.fritz.box box.home.arpa localhost", True),
        ("box.pub.example box.inn.example", True),
        ("box.evil.com box.fritz.box.evil.com box.com box.box evil.com evilbox.local", False),
        ("box.local.evil.com box.evil.pub.example localhost.evil.com fritz.box", False),
    ],
)
def test_what_a_local_network_calls_the_machine(names, is_ours):
    assert [name for name in names.split() if network.is_this_machine(name) != is_ours] == []


def test_the_owners_names_answer_and_a_browser_is_told_the_next_step(sim):
    box = sim()
    box.stop()
    box.config.write_text(f'hosts = "http://Box.Example.org:8099/"\n{box.config.read_text()}')
    box.start()
    for host in "box.example.org", "BOX.example.org.:8099", "[fd00::2]:8099":
        assert box.request("/api/state", headers={"Host": host})[0] == 200
    status, page = box.request("/", headers={"Host": "<b>.example.org", "Accept": "text/html"})
    assert (status, box.headers.get_content_type()) == (403, "text/html")
    assert f'href="{box.url}/"' in page.decode()
    assert b"hosts = [&quot;&lt;b&gt;.example.org&quot;]" in page


@pytest.mark.parametrize("name", ['"*.example.org"', '"two words"', '"a..b"', "7"])
def test_what_is_no_name_is_refused(tmp_path, name):
    (tmp_path / "box.toml").write_text(f"hosts = [{name}]")
    with pytest.raises(WrongSettings, match=r"hosts: .* will not do"):
        load(tmp_path / "box.toml")

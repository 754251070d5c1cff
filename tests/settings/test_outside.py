"""[mqtt] and [[webhooks]]."""

import pytest

from shutbox.components import load
from shutbox.components.mqtt.settings import MqttSettings
from shutbox.errors import WrongSettings
from shutbox.settings.effective import as_toml, effective


@pytest.fixture
def loaded(tmp_path):
    def loaded(text):
        (tmp_path / "box.toml").write_text(text, encoding="utf-8")
        return load(tmp_path / "box.toml")

    return loaded


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mqtt://127.0.0.1", "mqtt://127.0.0.1:1883"),
        (" MQTTS://Broker.Example/ ", "mqtts://broker.example:8883"),
        ("pi.local:1884", "mqtt://pi.local:1884"),
        ("mqtt://[::1]", "mqtt://[::1]:1883"),
        ("tcp://a", "mqtt://a:1883"),
        ("SSL://a", "mqtts://a:8883"),
        ("tls://a:443", "mqtts://a:443"),
        ("off", "None"),
    ],
)
def test_a_broker_is_read_as_it_was_meant(loaded, typed, meant):
    assert str(loaded(f'[mqtt]\nbroker = "{typed}"').of(MqttSettings).broker) == meant


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[mqtt]\nbroker = "http://a"', "mqtt://HOST:PORT"),
        ('[mqtt]\nbroker = "mqtt://a:99999"', "mqtt://HOST:PORT"),
        ('[mqtt]\nbroker = "mqtt://a b"', "mqtt://HOST:PORT"),
        ('[mqtt]\nbroker = "mqtt://me:s3cret@a"', "may hold no login"),
        ('[mqtt]\nbroker = "mqtt://a"\nca_file = "ca.crt"', "must begin with mqtts://"),
        ('[mqtt]\nbox = "a/#"', "letters, digits and hyphens"),
        ('[mqtt]\npassword = "s3cret"', "a password needs one"),
        ('[mqtt]\nusername = "me"\npassword = ["s3cret"]', "between quotes"),
        ("[mqtt]\npassword = s3cret", "line 2"),
        ("[mqtt]\npasword = s3cret", "line 2"),
        ("[mqtt]\npassword = '''\ns3cret'''x", "line 3"),
        ("[mqtt]\nbroker = tcp://me:s3cret@a", "line 2"),
        ('mqtt = "tcp://me:s3cret@a"', "this is a table"),
        ('[[mqtt]]\npassword = "s3cret"', "this is a table"),
        ('broker = "a"', "belongs under [mqtt]"),
        ('[[webhooks]]\nevent = "shut"\nurl = "http://a"', 'did you mean "box_shut"'),
        ('[[webhooks]]\nevent = "thrown"\nurl = "file:///s3cret"', "give a whole address"),
        ('[[webhooks]]\nevent = "thrown"', "url: is missing"),
        ("[[webhooks]]\n" * 21, "keep 20"),
    ],
)
def test_a_fault_is_explained_without_its_secret(loaded, text, said):
    with pytest.raises(WrongSettings) as refusal:
        loaded(text)
    assert (said in str(refusal.value), "s3cret" in str(refusal.value)) == (True, False)


def test_check_prints_all_but_the_password(loaded, tmp_path):
    settings = loaded(
        '[mqtt]\nbroker = "mqtts://a"\nusername = "me"\npassword = "s3cret"\nca_file = "ca.crt"\n'
        '[[webhooks]]\nevent = "Box shut"\nurl = "http://a/b"\nbody = \'{"ps": 1}\''
    )
    printed = as_toml(effective(settings))
    assert "s3cret" not in printed + repr(settings)
    assert effective(loaded(printed)) == effective(settings)
    assert settings.of(MqttSettings).ca_file == str(tmp_path / "ca.crt")

"""Passwords are taken out of a file's text, and nothing else is."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sample import SAMPLE

from shutbox.settings.redacting import NOTE, without_secrets

HOOK = '[[webhooks]]\nevent = "thrown"\n'


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('[mqtt]\npassword = "s3cret"  # from Ann\n', f"[mqtt]\n{NOTE}  # from Ann\n"),
        ('[MQTT]\r\n"Password"="s3#\\"cret"\r\nbox = "a"', f'[MQTT]\r\n{NOTE}\r\nbox = "a"'),
        ("[mqtt]\npassword = \u201cs3cret\u201d\n", f"[mqtt]\n{NOTE}\n"),
        ("[mqtt]\npassword = '''\ns3cret\n'''\n", f"[mqtt]\n{NOTE}\n"),
        (f'{NOTE}\nmqtt . password = "s3cret"', f"{NOTE}\n"),
        ('mqtt = { password = "s3cret", box = "a" }', 'mqtt = { box = "a" }'),
        ('mqtt = { box = "a", password = "s3cret" }', 'mqtt = { box = "a" }'),
        ('mqtt = {password = "s3cret"}', "mqtt = {}"),
        ('pasword = ["s3]cret",\n1]\npwd = 1234', f"{NOTE}\n{NOTE}"),
        ('# password = "s3cret" in May', '# password = "" in May'),
        ('# s3cret is it\npassword = "s3cret"', f"# ... is it\n{NOTE}"),
        ("# old password: s3cret", '# old password: ""'),
        ('url = "http://me:s3@cret@a:81/b@c"', 'url = "http://me@a:81/b@c"'),
        ('broker = "me:s3/cret@a" # or tcp://me:s3cret@b', 'broker = "me@a" # or tcp://me@b'),
    ],
)
def test_only_the_secret_goes(text, left):
    assert without_secrets(text.encode()).decode() == left
    assert without_secrets(left.encode()).decode() == left
    tomllib.loads(left)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        "password = s3cret",
        'password = "s3cret',
        'password = "a"s3cret"',
        "password: a s3cret",
        'password "s3cret"',
        'password =\n"s3cret"',
        'password = """\ns3cret',
        'name = "a\npassword = "s3cret" # s3cret\n# it is s3cret',
        "url = http://me:s3cret@a",
    ],
)
def test_a_file_that_is_no_toml_loses_it_too(line, encoding):
    left = without_secrets(f"# café\n[mqtt]\n{line}\n".encode(encoding)).decode()
    assert (left.startswith("# café\n[mqtt]\n"), "s3cret" in left) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        '# password = "its password"\n# password: ask Ann\n[mqtt]\npassword = ""',
        'name = "password = 1"\n[games.pass]\ntitle = "Pass: go"',
        'games.pass = { rules = "pub" }',
        HOOK + 'url = "http://a:81/b@c"\nbody = \'{"password": "rtsp://a:b@c"}\'',
        HOOK + 'url = "http://[::1]/b@c"',
        "[game\nrules = pub",
    ],
)
def test_a_file_with_no_secret_is_untouched(text):
    assert without_secrets(content := text.encode("utf-16")) == content


@given(st.binary() | st.text("pasword=\"'\\\n#{},[]:/@ .").map(str.encode))
def test_anything_at_all_can_be_given(content):
    assert isinstance(without_secrets(b"password" + content), bytes)


def test_a_password_goes_from_a_file_that_is_cut_in_mid_letter():
    cut = '[mqtt]\npassword = "s3cret"\n'.encode("utf-16")[:-1]
    assert b"s3cret" not in without_secrets(cut).replace(b"\0", b"")

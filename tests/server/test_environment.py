import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from batak_site.server import environment


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("", ""),
        (" HTTPS://Batak.Example:443/ ", "https://batak.example"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_address_is_written_as_browsers_write_it(monkeypatch, text, origin):
    monkeypatch.setenv("BATAK_URL", text)
    assert environment.public_origin() == origin


@pytest.mark.parametrize(
    "text",
    ["batak.example", "ftp://a", "https://a/play", "http://a:99999", "http://u@a", "http://a b"],
)
def test_a_public_address_that_is_no_origin_is_refused(monkeypatch, text):
    monkeypatch.setenv("BATAK_URL", text)
    with pytest.raises(ImproperlyConfigured, match="BATAK_URL"):
        environment.public_origin()


@pytest.mark.parametrize(("text", "value"), [("", 1), (" 0.5 ", 0.5), ("0", 0), ("٢", 2)])
def test_a_scale_is_a_number(monkeypatch, text, value):
    monkeypatch.setenv("BATAK_PAUSE_SCALE", text)
    assert environment.scale("BATAK_PAUSE_SCALE", may_be_zero=True) == value


@pytest.mark.parametrize("text", ["fast", "-1", "0", "nan", "inf", "1e9"])
def test_a_clock_that_could_not_run_is_refused(monkeypatch, text):
    monkeypatch.setenv("BATAK_CLOCK_SCALE", text)
    with pytest.raises(ImproperlyConfigured, match="BATAK_CLOCK_SCALE"):
        environment.scale("BATAK_CLOCK_SCALE", may_be_zero=False)


def test_starting_together_makes_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_the_operators_secret_key_is_used_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "$starts-with-a-dollar")
    assert environment.secret_key(tmp_path) == "$starts-with-a-dollar"
    assert not (tmp_path / "secret_key").exists()


def test_an_emptied_secret_key_file_is_refused(tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        environment.secret_key(tmp_path)


def test_a_database_url_for_sqlite_gets_the_same_safeguards(tmp_path, monkeypatch):
    default = environment.database(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/other.db")
    chosen = environment.database(tmp_path)
    assert chosen["NAME"] == f"{tmp_path}/other.db"
    assert chosen["OPTIONS"] == default["OPTIONS"]
    assert chosen["OPTIONS"]["transaction_mode"] == "IMMEDIATE"


@pytest.mark.parametrize("url", ["hunter2", "mysql://u:hunter2@h/d", "postgres://u:hunter2@h:x/d"])
def test_a_bad_database_url_is_refused_without_showing_its_password(tmp_path, monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "url", ["", "redis://h", "rediss://u:p@h:6380/2", "unix:///run/redis.sock?db=1"]
)
def test_a_redis_url_is_used_as_it_is(monkeypatch, url):
    monkeypatch.setenv("REDIS_URL", url)
    assert environment.redis_url() == url


@pytest.mark.parametrize(
    "url",
    [
        *("hunter2", "http://:hunter2@h", "redis://:hunter2@h:x", "redis://:hunter2@"),
        *("redis://:hunter2@h/zero", "redis://:hunter2@h?colour=red", "unix://"),
    ],
)
def test_a_bad_redis_url_is_refused_without_showing_its_password(monkeypatch, url):
    monkeypatch.setenv("REDIS_URL", url)
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL") as refusal:
        environment.redis_url()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "on"), [("", True), (" OFF ", False), ("0", False), ("Yes", True)]
)
def test_a_switch_is_read_in_its_usual_spellings(monkeypatch, text, on):
    monkeypatch.setenv("BATAK_CHAT", text)
    assert environment.switch("BATAK_CHAT", default=True) is on


def test_a_switch_with_another_value_is_refused(monkeypatch):
    monkeypatch.setenv("BATAK_CHAT", "maybe")
    with pytest.raises(ImproperlyConfigured, match="BATAK_CHAT must be on or off"):
        environment.switch("BATAK_CHAT", default=True)

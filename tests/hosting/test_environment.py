import os
import runpy
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from clubladder.hosting import data_folder
from tests.processes import ROOT

URL = {"CLUBLADDER_URL": "https://ladder.example.org"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    """The real settings file, under these variables."""

    def load(**variables):
        monkeypatch.setattr(os, "environ", {"CLUBLADDER_DATA": str(tmp_path / "club"), **variables})
        return SimpleNamespace(**runpy.run_path(ROOT / "clubladder" / "settings.py"))

    return load


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_without_settings_only_this_machine_is_served(load):
    settings = load()
    assert settings.ALLOWED_HOSTS == ["localhost", "127.0.0.1", "[::1]"]
    assert not (settings.SESSION_COOKIE_SECURE or settings.SENDS_EMAIL)


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        ("https://Ladder.Example.org/", "https://ladder.example.org", "ladder.example.org"),
        ('"https://example.org:443" ', "https://example.org", "example.org"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000", "192.168.1.20"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
        ("https://échecs.example", "https://xn--checs-9ra.example", "xn--checs-9ra.example"),
    ],
)
def test_hosts_origins_and_cookies_follow_from_the_address(load, typed, origin, host):
    settings = load(CLUBLADDER_URL=typed)
    assert (settings.CSRF_TRUSTED_ORIGINS, settings.ALLOWED_HOSTS[-1]) == ([origin], host)
    assert settings.SESSION_COOKIE_SECURE == settings.CSRF_COOKIE_SECURE == ("https" in origin)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLUBLADDER_URL", "ladder.example.org"),
        ("CLUBLADDER_URL", "https://example.org/ladder"),
        ("CLUBLADDER_URL", "https://example.org:port"),
        ("CLUBLADDER_URL", "https://*"),
        ("CLUBLADDER_URL", "http://0.0.0.0:8000"),
        ("CLUBLADDER_URL", "https://me:hunter2@example.org"),
        ("CLUBLADDER_SECRET", "hunter2"),
        ("CLUBLADDER_SECRET", "x" * 60),
        ("CLUBLADDER_DATA", __file__),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://club:hunter2@db/club"),
        ("DATABASE_URL", "postgres://club:hunter2@db"),
        ("DATABASE_URL", "postgres://club:hunter2/x@db/club"),
        ("DATABASE_URL", "postgres://club:hunter2@db/club?colour=red"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2#x@mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2@mail.example.org?from=nobody"),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name}") as refusal:
        load(**URL | {name: value})
    assert "hunter2" not in str(refusal.value)


def test_email_needs_the_address_for_its_links(load):
    with pytest.raises(ImproperlyConfigured, match="needs CLUBLADDER_URL"):
        load(EMAIL_URL="smtp://localhost:25")


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://me:word@mail.example.org:587", 587, True, False),
        ("smtps://me:word@mail.example.org", 465, False, True),
        ("smtp://me:word@mail.example.org:465", 465, False, True),
        ("smtp://localhost:25", 25, False, False),
    ],
)
def test_a_mail_password_never_crosses_a_network_in_the_clear(load, url, port, starttls, tls):
    got = load(EMAIL_URL=url, **URL)
    assert (port, starttls, tls) == (got.EMAIL_PORT, got.EMAIL_USE_TLS, got.EMAIL_USE_SSL)
    assert got.DEFAULT_FROM_EMAIL == "ladder@ladder.example.org"


def test_the_data_folder_is_closed_to_others_and_keeps_its_secret(load, tmp_path):
    folder = tmp_path / "club"
    folder.mkdir(mode=0o755)
    assert load().SECRET_KEY == load().SECRET_KEY
    assert (mode(folder), mode(folder / "secret")) == (0o700, 0o600)


def test_a_folder_that_others_share_is_left_as_it_is(load, tmp_path):
    tmp_path.chmod(0o1777)
    with pytest.raises(ImproperlyConfigured, match="name a folder inside it"):
        load(CLUBLADDER_DATA=str(tmp_path))
    assert mode(tmp_path) == 0o1777


def test_first_starts_side_by_side_agree_on_one_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [secret] = set(pool.map(data_folder.secret, [tmp_path] * 8))
    assert [file.read_text() for file in tmp_path.iterdir()] == [secret]


def test_sqlite_is_asked_to_flush_every_commit_to_the_disk_itself(load):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(load().DATABASES["default"]["OPTIONS"]["init_command"])
        asked = [
            database.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
        ]
    assert asked == [(2,), (1,)]

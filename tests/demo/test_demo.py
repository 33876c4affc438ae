"""The demo lets anyone in. Nothing that it leaves behind does."""

import shutil
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from ratings.demo import services as demo
from ratings.models import Link, Member
from tests.accounts.test_auth import is_in
from tests.cast import text_of
from tests.first_release import opened
from tests.processes import Install

PUBLISHED = "made-up-club"


class Browser:
    """Like any browser, it sends a host's cookies to each of its ports."""

    def __init__(self):
        self.jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    @property
    def cookies(self):
        return {each.name: each.value for each in self.jar}

    def get(self, address, form=None):
        with self.opener.open(address, form and urlencode(form).encode()) as answer:
            return answer.read().decode()

    def send(self, address, **form):
        token = self.get(address).split('name="csrfmiddlewaretoken" value="')[1].split('"')[0]
        return self.get(address, {"csrfmiddlewaretoken": token, **form})


@pytest.mark.process
def test_the_demo_has_its_own_cookies_and_a_copy_of_it_lets_nobody_in(install, tmp_path):
    browser, copy = Browser(), Install(tmp_path / "copy")
    (temporary := tmp_path / "temporary").mkdir()
    with (
        install.serving() as real,
        Install(install.folder, TMPDIR=str(temporary)).serving(command="demo") as shown,
    ):
        answers = {"club_name": "Rooks", "time_zone": "UTC", "rules": "fide", "name": "Ada"}
        answers |= {"sport": "chess", "confirmation": "admin"}
        browser.send(real.set_up_link, password="rook to the seventh", **answers)
        before = browser.cookies
        assert "Waiting" in browser.send(f"{shown.url}/sign-in/", enter_as=demo.ADMIN)
        assert browser.cookies.items() > before.items()
        assert "Signed in as Ada" in browser.get(f"{real.url}/account/")
        assert f"Signed in as {demo.ADMIN}" in browser.get(f"{shown.url}/account/")
        shutil.copytree(next(temporary.glob("clubladder-demo-*")), copy.folder)

    for cookie in browser.jar:
        if cookie.name == "sessionid":
            cookie.value = browser.cookies["demo_sessionid"]
    with copy.serving() as copied:
        page = browser.get(f"{copied.url}/account/")
        assert "Made-up Chess Club" in page and "No password, or forgotten it?" in page
        assert "Enter as" not in page


def assert_shut():
    for name in (demo.ADMIN, demo.MEMBER):
        client = Client()
        assert "Enter as" not in text_of(client.get("/sign-in/"))
        client.post("/sign-in/", {"name": name, "password": PUBLISHED, "enter_as": name})
        assert not is_in(client)


def test_the_made_up_club_stores_no_way_in(db):
    demo.create()
    assert_shut()
    assert not any(member.has_usable_password() for member in Member.objects.all())
    assert not Link.objects.exists()


@pytest.mark.parametrize("way", ["database", "backup"])
def test_an_upgrade_shuts_a_club_that_began_as_a_demo(db, tmp_path, way):
    def fill(old):
        old.add("Club", pk=1, is_demo=True)
        old.ladder()
        admin = old.member(demo.ADMIN, role="admin", password=make_password(PUBLISHED))
        old.member(demo.MEMBER, password=admin.password)
        old.add("Link", kind="sign_in", member=admin)
        old.member("Ada", role="admin", password=make_password("her own"))

    with opened(way, fill, tmp_path):
        assert_shut()
        assert not Link.objects.exists()
        (ada := Client()).post("/sign-in/", {"name": "Ada", "password": "her own"})
        assert is_in(ada)

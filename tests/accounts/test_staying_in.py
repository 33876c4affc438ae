"""Use keeps members and screens signed in, and nobody is signed out by surprise."""

from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.contrib.sessions.backends import db as plain_sessions
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.members.services import sign_in
from ratings.models import Link
from tests.accounts.test_auth import is_in, links_on
from tests.admin_forms import MEMBERS
from tests.cast import URL, client_of, said, text_of


def after(days):
    return time_machine.travel(timezone.now() + timedelta(days))


def test_use_renews_a_session_and_its_cookie(cast):
    active, idle = client_of(cast.ann), client_of(cast.bo)
    with after(300):
        cookie = active.get(URL).cookies["sessionid"]
        assert (cookie["max-age"], cookie["httponly"]) == (settings.SESSION_COOKIE_AGE, True)
    with after(600):
        assert (is_in(active), is_in(idle)) == (True, False)


def test_renewing_writes_once_a_week(cast):
    ann, writes = client_of(cast.ann), []
    for day in (0, 6, 8, 8, 14, 16):
        with after(day), CaptureQueriesContext(connection) as made:
            ann.get(URL)
        writes.append(sum(query["sql"].startswith("UPDATE") for query in made))
    assert writes == [0, 0, 1, 0, 0, 1]


def test_a_page_is_shown_when_the_renewal_cannot_be_written(cast):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    ann = client_of(cast.ann)
    with after(30), connection.execute_wrapper(full_disk):
        assert ann.get(URL).status_code == 200


def test_a_session_that_djangos_own_store_wrote_is_kept_and_renewed(cast, client):
    session = plain_sessions.SessionStore()
    session["_auth_user_id"] = str(cast.ann.pk)
    session["_auth_user_backend"] = "django.contrib.auth.backends.ModelBackend"
    session["_auth_user_hash"] = cast.ann.get_session_auth_hash()
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(2))
    client.cookies["sessionid"] = session.session_key
    assert is_in(client)
    with after(100):
        assert is_in(client)


def test_use_renews_the_screens_cookie_until_its_link_is_revoked(cast, client):
    link = links.club_link(Link.Kind.SCREEN, HOST)
    client.cookies["screen"] = link.token
    cookie = client.get("/screen/").cookies["screen"]
    assert (cookie.value, cookie["max-age"]) == (link.token, settings.SESSION_COOKIE_AGE)
    links.revoke(link, HOST)
    assert "screen" not in client.get("/screen/").cookies


def test_another_members_link_asks_before_it_switches(cast):
    ann, [link] = client_of(cast.ann), sign_in.sign_in_links([cast.bo], HOST)
    for unasked in (ann.get(link.path), ann.post(link.path)):
        assert "You are signed in as Ann Archer" in text_of(unasked)
    assert "Signed in as Ann Archer" in text_of(ann.get("/account/"))
    assert 'name="switch"' in unasked.content.decode()
    ann.post(link.path, {"switch": "yes"})
    assert "Signed in as Bo Baker" in text_of(ann.get("/account/"))


def test_ones_own_link_asks_nothing(cast):
    [link] = sign_in.sign_in_links([cast.ann], HOST)
    assert client_of(cast.ann).post(link.path).status_code == 302


@pytest.mark.parametrize("has_link", [True, False])
def test_a_new_role_tells_the_admin_of_the_link_that_it_ends(cast, client, has_link):
    sign_in.sign_in_links([cast.ann] * has_link, HOST)
    admin, form = client_of(cast.admin), {"name": "Ann Archer", "role": "confirmer"}
    page = said(admin.post(f"{MEMBERS}{cast.ann.pk}/change/", form))
    assert ("unused sign-in link has stopped working" in page) == has_link
    assert ("Make a sign-in link" in page) == has_link
    [path] = links_on(
        admin.post(MEMBERS, {"action": "sign_in_links", "_selected_action": cast.ann.pk})
    )
    client.post(path)
    assert client.get("/admin/").status_code == 200


def test_an_unknown_kind_of_link_is_an_error(cast, client):
    response = client.get(Link.objects.create(kind="novel").path)
    assert response.status_code == 400
    assert "screen" not in response.cookies

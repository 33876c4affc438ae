"""Headers, limits on size, error pages and the log."""

import errno
import logging
import sqlite3
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.utils import DatabaseErrorWrapper
from django.test import Client

from clubladder.hosting import jobs, logs
from clubladder.middleware import sizes
from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.models import Club, Match
from tests.cast import URL, client_of, text_of


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(logs.Readable())
    return caplog


@pytest.fixture
def failing(monkeypatch):
    """The answer to a request whose first read of the database does this instead."""

    def failing(act, path="/"):
        monkeypatch.setattr(Club, "current", act)
        return Client(raise_request_exception=False).get(path)

    return failing


def raising(error):
    def act():
        raise error

    return act


@pytest.mark.parametrize("path", ["/", "/admin/", "/admin/ratings/member/", "/nowhere/"])
def test_every_answer_has_the_policy_and_stays_out_of_shared_caches(cast, path):
    headers = client_of(cast.admin).get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "private" in headers["Cache-Control"]
    assert headers["Referrer-Policy"] == "strict-origin"


def test_a_poll_that_is_signed_out_leaves_the_page_for_the_sign_in(cast, client):
    assert client.get("/", headers={"HX-Request": "true"})["HX-Redirect"] == "/sign-in/?next=/"


def test_an_unknown_host_name_points_to_the_setting(db, client, log):
    answer = client.get("/", headers={"Host": "elsewhere.test"})
    assert answer.status_code == 400 and "set CLUBLADDER_URL" in text_of(answer)
    assert "'elsewhere.test'" in log.text and "Traceback" not in log.text


def test_a_form_that_is_too_large_is_refused_whole(cast):
    form = {"opponent": cast.bo.pk, "result": "win", "padding": "x" * sizes.MAX_FORM_BYTES}
    answer = client_of(cast.ann).post(f"{URL}report/", form)
    assert answer.status_code == 413 and "at most 1 MB" in text_of(answer)
    assert not Match.objects.exists()


def upload(client, path, **more):
    file = SimpleUploadedFile("large", b"x" * 2 * sizes.MAX_FORM_BYTES)
    return client.post(path, {"file": file}, **more)


def test_only_an_admin_may_send_a_large_file(cast, client):
    path, admin = "/admin/ratings/event/import/", client_of(cast.admin)
    assert upload(admin, path).status_code in (200, 302)
    assert upload(client_of(cast.ann), path).status_code == 413
    assert "Sign in" in text_of(upload(client, path))
    too_large = upload(admin, path, CONTENT_LENGTH=str(sizes.MAX_UPLOAD_BYTES + 1))
    assert "at most 100 MB" in text_of(too_large)


def test_the_set_up_link_takes_a_large_backup_and_no_other_link_does(db, client):
    assert upload(client, f"{links.set_up_link().path}?from=backup").status_code == 422
    assert upload(client, links.club_link("join", HOST).path).status_code == 413


def test_a_fault_is_logged_with_its_traceback_and_without_the_token(db, failing, log):
    link = links.set_up_link()
    answer = failing(raising(KeyError(link.token)), link.path)
    assert answer.status_code == 500 and "its log has the cause" in text_of(answer)
    assert "Traceback" in log.text and "/link/.../" in log.text
    assert link.nonce not in log.text


def test_a_full_disk_is_a_clear_page_and_one_line_of_log(db, failing, log):
    def fill():
        if connection.vendor == "sqlite":
            raise OSError(errno.ENOSPC, "No space left on device")
        connection.cursor().execute("DO $$ BEGIN RAISE disk_full; END $$")

    answer = failing(fill)
    assert answer.status_code == 503 and "run out of space" in text_of(answer)
    assert "The disk is full" in log.text and len(log.text.splitlines()) == 1


def test_a_writer_that_waited_too_long_is_told_to_try_again(failing, tmp_path):
    def wait_in_vain():
        holder, waiter = (sqlite3.connect(tmp_path / "held", timeout=0) for _ in range(2))
        with closing(holder), closing(waiter), DatabaseErrorWrapper(SQLite({})):
            holder.execute("BEGIN IMMEDIATE")
            waiter.execute("BEGIN IMMEDIATE")

    answer = failing(wait_in_vain)
    assert answer.status_code == 503 and "The site is busy" in text_of(answer)


def test_a_chore_that_keeps_failing_is_logged_once_and_so_is_its_recovery(monkeypatch, log):
    outcomes = iter([OSError("no room"), OSError("no room"), None, None, SystemExit()])

    def job():
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(jobs, "connection", SQLite({"NAME": ""}))
    with pytest.raises(SystemExit):
        jobs.Worker(jobs.Schedule(0, {"Sweeping": job})).run()
    assert [(each.levelno, each.message) for each in log.records] == [
        (logging.WARNING, "Sweeping failed and will be tried again: no room"),
        (logging.INFO, "Sweeping works again."),
    ]

"""What the sweep of every form cannot show: lost answers, races, and sending anew."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier
from unittest.mock import patch

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from ratings.accounts import services as links
from ratings.ledger.actors import HOST
from ratings.members.services import sign_in
from ratings.models import Adjustment, JoinRequest, Link, Match
from ratings.models.sendings import Sending
from ratings.web import sendings
from tests.browsing import Tab
from tests.cast import MARCH_1, URL, Cast, said, text_of
from tests.competitions.evening import Evening

ADJUST = "/admin/ratings/adjustment/add/"
PRIZE = {"member": "Bo Baker", "amount": 10, "reason": "A prize"}


def personal_link(member):
    [link] = sign_in.sign_in_links([member], HOST)
    return Tab.of(None, link.path)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_a_link_whose_answer_never_arrived_signs_in_at_the_second_tap(cast):
    tab = personal_link(cast.ann)
    tab.send_unheard()
    assert not is_signed_in(tab.client)
    assert "You stay signed in" in said(tab.send())
    assert is_signed_in(tab.client)


def test_a_link_stays_spent_for_any_other_browser_even_with_the_same_form(cast):
    tab = personal_link(cast.ann)
    other = Tab.of(None, tab.address)
    tab.send()
    assert other.send().status_code == 404
    assert other.client.post(*tab.form()).status_code == 403
    assert not is_signed_in(other.client)


@pytest.mark.parametrize("is_heard", [True, False])
def test_a_repeat_revives_no_session_that_was_signed_out(cast, is_heard):
    tab = personal_link(cast.ann)
    if is_heard:
        tab.send()
        tab.client.post(*Tab(tab.client, "/account/").forms()[1])
    else:
        tab.send_unheard()
        sign_in.sign_out_everywhere(cast.ann, HOST)
    tab.send()
    assert not is_signed_in(tab.client)


def test_a_password_whose_answer_never_arrived_leaves_its_owner_signed_in(cast):
    tab = Tab.of(cast.ann, "/account/password/")
    tab.send_unheard(password="seven quiet otters")
    assert "Your password is set" in said(tab.send(password="seven quiet otters"))
    assert is_signed_in(tab.client)


def test_asking_to_join_twice_makes_one_request(cast):
    tab = Tab.of(None, links.club_link(Link.Kind.JOIN, HOST).path)
    first, second = tab.send_unheard(name="Dev Dale"), tab.send(name="Dev Dale")
    assert first.url == second.url == JoinRequest.objects.get().link.path


def test_an_adjustment_sent_by_two_threads_at_once_is_made_once(transactional_db):
    tab, together = Tab.of(Cast().admin, ADJUST), Barrier(2)

    def tap(_):
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(tab.client.cookies)
        together.wait()
        try:
            return said(client.post(*tab.form(**PRIZE)))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert all("Added: A prize." in each for each in threads.map(tap, range(2)))
    assert Adjustment.objects.count() == 1


def test_an_effect_is_not_saved_without_its_answer(transactional_db):
    tab = Tab.of(Cast().admin, ADJUST)
    tab.client.raise_request_exception = False
    with patch.object(sendings, "keep", side_effect=OperationalError("database or disk is full")):
        assert tab.client.post(*tab.form(**PRIZE)).status_code >= 500
    assert not Adjustment.objects.exists()
    tab.send(**PRIZE)
    assert Adjustment.objects.count() == 1


def test_a_new_page_other_values_or_a_later_hour_make_a_new_sending(cast):
    tab = Tab.of(cast.admin, ADJUST)
    tab.send(**PRIZE)
    tab.send(**PRIZE | {"amount": 11})
    tab = Tab(tab.client, ADJUST)
    tab.send(**PRIZE | {"amount": 11})
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        tab.send(**PRIZE | {"amount": 11})
    assert cast.ratings(cast.bo) == [1543]


def test_a_form_is_sent_anew_after_what_it_did_was_undone(cast):
    tab = Tab.of(cast.admin, ADJUST)
    tab.send(**PRIZE)
    Tab(tab.client, f"/admin/ratings/adjustment/{Adjustment.objects.get().pk}/delete/").send()
    tab.send(**PRIZE)
    assert cast.ratings(cast.bo) == [1510]


def test_a_kept_answer_shows_no_cookie_or_name_and_is_cleared(cast):
    tab = Tab.of(None, links.club_link(Link.Kind.JOIN, HOST).path)
    answer = tab.send(name="Dev Dale")
    stored = str(Sending.objects.values().get())
    secrets = ["Dale", answer.url, *(cookie.value for cookie in tab.client.cookies.values())]
    assert not [each for each in secrets if each and each in stored]
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        sendings.drop_stale()
    assert not Sending.objects.exists()


def test_a_report_sent_after_the_session_ended_says_so_and_comes_back_filled_in(cast):
    tab = Tab.of(cast.ann, f"{URL}report/")
    cast.ann.set_password("seven quiet otters")
    cast.ann.save()
    answer = tab.send(opponent=cast.cy.pk, result="loss", note="A long game")
    door = Tab(tab.client, answer.url)
    assert "that was not saved" in door.page
    assert not Match.objects.exists()
    back = door.send(name="Ann Archer", password="seven quiet otters")
    Tab(tab.client, back.url).send()
    match = Match.objects.get()
    assert (match.player2, match.result, match.note) == (cast.cy, 0, "A long game")


def test_an_admins_form_sent_after_the_session_ended_says_so(cast):
    tab = Tab.of(cast.admin, ADJUST)
    tab.client.session.delete()
    assert "that was not saved" in text_of(tab.client.post(*tab.form(**PRIZE), follow=True))


@pytest.mark.parametrize("in_memory", [0, 10_000])
def test_a_file_is_told_from_another_by_what_it_holds(cast, settings, in_memory):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = in_memory
    evening = Evening(cast, [cast.ann, cast.bo])
    evening.play("first", day=MARCH_1)
    tab = Tab.of(cast.admin, "/admin/ratings/event/import/")
    trf = tab.client.get(f"{URL}events/{evening.event.pk}/event.trf").getvalue()
    trf = trf.replace(b"Archer", b"Arrows").replace(b"Spring Cup", b"Summer Cup")
    other = trf.replace(b"Arrows", b"Abbott").replace(b"Summer", b"Autumn")
    first, again, new = (
        tab.send(file=SimpleUploadedFile("cup.trf", data), answer="another").url
        for data in (trf, trf, other)
    )
    assert first == again != new
    assert Match.objects.count() == 3

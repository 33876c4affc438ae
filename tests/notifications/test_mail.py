import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.accounts import services as links
from ratings.challenges import services as challenges
from ratings.club import services as club
from ratings.elo.steps import DRAW
from ratings.ledger import writing
from ratings.ledger.actors import HOST, SCREEN
from ratings.matches.services import reports
from ratings.members.services import erasure, members
from ratings.models import Link, Mail, Match
from ratings.notifications import sending as mail
from tests.cast import URL, Cast, client_of, text_of
from tests.notifications.mail_server import MailServer
from tests.processes import Install

SITE = "https://ladder.example.org"
ASK = "/sign-in/email/"
ANN, BO, ADA = "ann@example.org", "bo@example.org", "ada@example.org"


@pytest.fixture(autouse=True)
def clock():
    """Before the hour of the daily note."""
    with time_machine.travel(datetime(2026, 4, 1, 5, tzinfo=UTC)) as traveller:
        yield traveller


@pytest.fixture
def server(settings):
    server = MailServer()
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, SITE
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", server.port, 20
    server.start()
    yield server
    server.stop()


def with_addresses(cast):
    for member, address in [(cast.ann, ANN), (cast.bo, BO), (cast.admin, ADA)]:
        members.update(member, HOST, email=address)
    return cast


@pytest.fixture
def cast(db):
    return with_addresses(Cast())


@pytest.fixture
def committed_cast(transactional_db):
    return with_addresses(Cast())


def delivered(server):
    """What arrives at the next turn of the job."""
    before = len(server.received)
    mail.send_due()
    return server.received[before:]


def subject_of(message):
    # Python's parser keeps the space of a header that is folded straight after its name.
    return message["Subject"].lstrip().removesuffix(" · Test Club")


def headings(messages):
    return [(each["To"], subject_of(each)) for each in messages]


def link_in(message):
    return re.search(rf"{SITE}(/link/\S+)", message.get_content())[1]


def as_another_server():
    try:
        mail.send_due()
    finally:
        connection.close()


def test_without_a_mail_server_nothing_is_kept_or_offered(cast, django_assert_num_queries):
    cast.report(cast.ann, cast.bo)
    assert not Mail.objects.exists()
    assert ASK not in Client().get("/sign-in/").content.decode()
    assert Client().post(ASK, {"email": ANN}).status_code == 404
    with django_assert_num_queries(0):
        mail.send_due()


def test_the_opponent_is_asked_once_to_check_a_result(cast, server):
    for _ in range(2):
        match = reports.report(cast.ladder, cast.result(cast.ann, cast.bo), cast.ann, "one form")
    assert server.received == []
    [message] = delivered(server)
    assert headings([message]) == [(BO, "A result to check: Ann Archer beat Bo Baker")]
    assert f"{SITE}{URL}results/{match.pk}/" in message.get_content()
    assert f"{SITE}/account/" in message.get_content()
    assert delivered(server) == []


def test_both_players_hear_of_a_report_from_the_screen(cast, server):
    reports.report(cast.ladder, cast.result(cast.ann, cast.bo), SCREEN)
    assert sorted(each["To"] for each in delivered(server)) == [ANN, BO]


def test_a_changed_result_is_sent_again_but_a_changed_note_is_not(cast, server):
    match = cast.report(cast.ann, cast.bo)
    delivered(server)
    reports.edit(match.pk, cast.result(cast.ann, cast.bo, note="Close"), cast.ann)
    assert delivered(server) == []
    reports.edit(match.pk, cast.result(cast.ann, cast.bo, DRAW), cast.ann)
    assert headings(delivered(server)) == [(BO, "A result to check: Ann Archer drew with Bo Baker")]


def test_what_is_undone_before_sending_sends_nothing(cast, server):
    with writing.dry_run():
        cast.report(cast.ann, cast.bo)
    assert not Mail.objects.exists()
    reports.withdraw(cast.report(cast.ann, cast.bo).pk, cast.ann)
    challenges.withdraw(challenges.make(cast.ladder, cast.ann, cast.bo.pk).pk, cast.ann)
    assert delivered(server) == []
    assert not Mail.objects.exists()


def test_a_challenge_and_its_answers_are_sent(cast, server):
    made = challenges.make(cast.ladder, cast.ann, cast.bo.pk, "Friday?")
    assert "“Friday?”" in delivered(server)[0].get_content()
    challenges.accept(made.pk, cast.bo)
    delivered(server)
    challenges.withdraw(made.pk, cast.ann)
    challenges.decline(challenges.make(cast.ladder, cast.ann, cast.bo.pk).pk, cast.bo)
    delivered(server)
    assert headings(server.received) == [
        (BO, "Ann Archer challenges you"),
        (ANN, "Bo Baker accepted your challenge"),
        (BO, "Ann Archer called off your game"),
        (ANN, "Bo Baker declined your challenge"),
    ]


def test_turning_email_off_stops_all_but_a_link_that_is_asked_for(cast, server):
    cast.report(cast.ann, cast.bo)
    client_of(cast.bo).post("/account/", {"email": BO})
    challenges.make(cast.ladder, cast.ann, cast.bo.pk)
    Client().post(ASK, {"email": BO})
    assert headings(delivered(server)) == [(BO, "Sign-in link for Bo Baker")]


def test_an_email_that_waits_does_not_bring_an_erased_name_back(cast, server):
    cast.report(cast.ann, cast.bo)
    cast.report(cast.bo, cast.ann)
    erasure.erase(cast.ann, HOST)
    [message] = delivered(server)
    assert message["To"] == BO
    assert "Archer" not in message["Subject"] + message.get_content()


def test_what_people_typed_stays_text(cast, server):
    name = "<b>Ann</b> =?utf-8?q?x=0ABcc:?= {{7}}"
    members.update(cast.ann, HOST, name=name)
    club.update({"name": "Club\r\nBcc: cy@example.org"}, HOST)
    challenges.make(cast.ladder, cast.ann, cast.bo.pk, "Hi\u202e\r\n.\r\nQUIT")
    [message] = delivered(server)
    assert subject_of(message) == f"{name} challenges you · Club Bcc: cy@example.org"
    assert (message["Bcc"], message.get_content_type()) == (None, "text/plain")
    assert f"{name} challenges you" in message.get_content()
    assert "“Hi . QUIT”" in message.get_content()


def test_a_requested_link_signs_in_once_and_ignores_the_host_header(cast, server):
    assert ASK in Client().get("/sign-in/").content.decode()
    Client().post(ASK, {"email": "ANN@Example.org"}, headers={"Host": "localhost:9"})
    [message] = delivered(server)
    browser = Client()
    browser.post(link_in(message))
    assert "Signed in as Ann Archer" in text_of(browser.get("/account/"))
    assert Client().post(link_in(message)).status_code == 404


def test_a_requested_link_lasts_an_hour(cast, server, clock):
    Client().post(ASK, {"email": ANN})
    [message] = delivered(server)
    clock.shift(timedelta(minutes=61))
    assert Client().post(link_in(message)).status_code == 404


def test_known_and_unknown_addresses_get_the_same_answers_and_throttle(cast, server):
    def answers(address):
        pages = [Client().post(ASK, {"email": address}, follow=True) for _ in range(4)]
        return [(each.status_code, text_of(each)) for each in pages]

    known = answers(ANN)
    assert known == answers("nobody@example.org")
    assert [status for status, _ in known] == [200, 200, 200, 429]
    assert [each["To"] for each in delivered(server)] == [ANN] * 3


def test_one_client_cannot_ask_for_address_after_address(cast, server):
    asked = [Client().post(ASK, {"email": f"{number}@example.org"}) for number in range(41)]
    assert [each.status_code for each in asked[-2:]] == [302, 429]


def test_siblings_each_get_a_link_and_an_admin_who_shares_their_address_gets_none(cast, server):
    for child in (cast.ann, cast.bo):
        members.update(child, HOST, email=ADA.upper())
    Client().post(ASK, {"email": ADA})
    parent, *children = sorted(delivered(server), key=subject_of)
    assert headings([parent]) == [(ADA, "No sign-in link for Ada Admin")]
    assert not cast.admin.links.exists()
    for message, name in zip(children, ("Ann Archer", "Bo Baker"), strict=True):
        assert f"Welcome, {name}" in text_of(Client().get(link_in(message)))


def test_an_admin_with_an_address_of_their_own_gets_a_link(cast, server):
    Client().post(ASK, {"email": ADA})
    assert "Welcome, Ada Admin" in text_of(Client().get(link_in(delivered(server)[0])))


def test_admins_hear_once_each_morning_and_only_when_something_waits(cast, server, clock):
    club.update({"time_zone": "America/New_York"}, HOST)
    clock.move_to(datetime(2026, 4, 1, 13, tzinfo=UTC))
    assert delivered(server) == []
    cast.report(cast.ann, cast.cy)
    reports.dispute(cast.play(cast.ann, cast.cy).pk, "I won", cast.cy)
    links.ask_to_join("Dee", "")
    clock.move_to(datetime(2026, 4, 2, 11, tzinfo=UTC))
    assert delivered(server) == []
    for _ in range(2):
        clock.shift(timedelta(hours=2))
        mail.send_due()
    assert headings(server.received) == [(ADA, "1 result to confirm, 1 dispute, 1 request to join")]


def test_an_idle_turn_only_reads(cast, server, clock):
    clock.shift(timedelta(hours=6))
    mail.send_due()
    with CaptureQueriesContext(connection) as seen:
        mail.send_due()
    assert [query["sql"].split()[0] for query in seen] == ["SELECT"] * 3


def test_a_server_that_is_down_loses_nothing_and_is_tried_less_and_less(cast, server, clock):
    server.stop()
    cast.report(cast.ann, cast.bo)
    tries = []
    for _ in range(8):
        mail.send_due()
        tries.append(Mail.objects.get().tries)
        clock.shift(timedelta(seconds=31))
    assert tries == [1, 2, 2, 3, 3, 3, 3, 4]
    server.start()
    clock.shift(timedelta(hours=1))
    assert [each["To"] for each in delivered(server)] == [BO]


def test_a_link_that_was_never_delivered_is_revoked_and_in_time_given_up(cast, server, clock):
    server.stop()
    Client().post(ASK, {"email": ANN})
    mail.send_due()
    assert not Link.objects.exists()
    server.start()
    clock.shift(timedelta(hours=2))
    assert delivered(server) == []
    assert not Mail.objects.exists()


@pytest.mark.parametrize(("refusal", "kept"), [("550 5.1.1 No such user", 0), ("451 Later", 1)])
def test_one_refused_mailbox_does_not_hold_up_the_others(cast, server, refusal, kept):
    server.refusals[BO] = refusal
    cast.report(cast.ann, cast.bo)
    cast.report(cast.bo, cast.ann)
    assert [each["To"] for each in delivered(server) + delivered(server)] == [ANN]
    assert Mail.objects.count() == kept


def test_a_server_that_never_answers_is_left_for_later(cast, server, settings):
    settings.EMAIL_TIMEOUT = 0.2
    server.delays["RCPT"] = 1
    cast.report(cast.ann, cast.bo)
    mail.send_due()
    assert Mail.objects.get().tries == 1


def test_a_slow_server_holds_up_no_report_and_two_senders_send_once(committed_cast, server):
    cast = committed_cast
    cast.report(cast.ann, cast.bo)
    cast.report(cast.bo, cast.ann)
    server.may_answer.clear()
    with ThreadPoolExecutor(3) as servers:
        turns = [servers.submit(as_another_server) for _ in range(3)]
        assert server.is_receiving.wait(15)
        cast.report(cast.ann, cast.cy)
        assert (Match.objects.count(), server.received) == (3, [])
        server.may_answer.set()
        assert [turn.result() for turn in turns] == [None] * 3
    assert sorted(each["To"] for each in server.received) == [ANN, BO]


TWENTY_LINKS = """
from ratings.ledger import actors
from ratings.members.services import members
from ratings.notifications import services as notifications
for number in range(20):
    members.add(f"Player {number}", actors.HOST, email=f"{number}@example.org")
    notifications.ask_for_links(f"{number}@example.org", "one client")
"""


def test_two_running_servers_empty_the_outbox_by_themselves(server, tmp_path):
    address = f"smtp://127.0.0.1:{server.port}?from=club@example.org"
    install = Install(tmp_path / "club", EMAIL_URL=address, CLUBLADDER_URL=SITE)
    with install.serving(), install.serving():
        install.run("shell", "-c", TWENTY_LINKS)
        deadline = time.monotonic() + 60
        while len(server.received) < 20 and time.monotonic() < deadline:
            time.sleep(0.05)
    assert sorted(each["To"] for each in server.received) == sorted(
        f"{number}@example.org" for number in range(20)
    )
    assert server.received[0]["From"] == "club@example.org"
    assert link_in(server.received[0])

"""From EMAIL_URL to a mailbox, through mail servers that are secure, slow or unwilling."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from clubladder.hosting import environment
from ratings.models import DailyNote, Link, Mail, Member
from ratings.notifications import sending as mail
from tests.notifications.mail_server import MailServer, certified

SITE, ANN = "https://ladder.example.org", "ann@example.org"
USER, PASSWORD = "club@example.org", "p+ss/w@rd"
LOGIN = "club%40example.org:p+ss%2Fw%40rd"

# aiosmtpd does not know that a connection which began in TLS is secure.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")


@pytest.fixture
def server(cast):
    Member.objects.filter(pk=cast.ann.pk).update(email=ANN)
    yield (server := MailServer())
    server.stop()


@pytest.fixture
def use(server, settings, monkeypatch):
    def use(url="smtp://{}"):
        monkeypatch.setenv("EMAIL_URL", url.format(f"127.0.0.1:{server.port}"))
        for name, value in environment.email(SITE).items():
            setattr(settings, name, value)
        settings.SENDS_EMAIL, settings.PUBLIC_URL = True, SITE

    return use


def ask_for_a_link():
    Client().post("/sign-in/email/", {"email": ANN})
    mail.send_due()


def try_again():
    Mail.objects.update(due_at=timezone.now())
    mail.send_due()


def signs_in(message):
    path = re.search(r"/link/\S+", message.get_content())[0]
    return Client().post(path).status_code == 302


@pytest.fixture(params=["submission", "smtps"], ids=["STARTTLS", "TLS from the start"])
def scheme(request, server, tmp_path, monkeypatch):
    """Starts a server that takes nothing without TLS and the password, and trusts it."""
    context, certificate = certified(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    if request.param == "smtps":
        server.start(PASSWORD, ssl_context=context, auth_require_tls=False)
    else:
        server.start(PASSWORD, tls_context=context, require_starttls=True)
    return request.param


def test_mail_goes_over_tls_with_a_password_however_slowly_it_is_accepted(server, use, scheme):
    use(f"{scheme}://{LOGIN}@{{}}?timeout=1")
    server.delays["DATA"] = 1.3
    ask_for_a_link()
    [message] = server.received
    assert (server.logins, message["From"]) == ([(USER, PASSWORD)], USER)
    assert signs_in(message) and not Mail.objects.exists()


def test_a_wrong_password_loses_no_mail_and_is_not_logged(server, use, scheme, caplog):
    use(f"{scheme}://club:hunter2@{{}}")
    ask_for_a_link()
    assert server.received == [] and not Link.objects.exists()
    assert "535" in caplog.text and "hunter2" not in caplog.text
    use(f"{scheme}://{LOGIN}@{{}}")
    try_again()
    assert signs_in(server.received[0])


def test_an_untrusted_certificate_gets_no_password(server, use, scheme, monkeypatch, caplog):
    monkeypatch.delenv("SSL_CERT_FILE")
    use(f"{scheme}://{LOGIN}@{{}}")
    ask_for_a_link()
    assert (server.logins, server.received, Mail.objects.get().tries) == ([], [], 1)
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text


def test_a_server_without_starttls_gets_no_password(server, use):
    server.start(PASSWORD, auth_require_tls=False)
    use(f"submission://{LOGIN}@{{}}")
    ask_for_a_link()
    assert (server.logins, server.received, Mail.objects.get().tries) == ([], [], 1)


@pytest.mark.parametrize(
    "refusal",
    [
        "553 5.7.1 <club@example.org>: Sender address rejected: not owned by user",
        "550 5.1.0 <club@example.org>: Sender address rejected: User unknown",
        "550 5.1.1 Sender unknown",
        "554 5.7.1 <ann@example.org>: Relay access denied",
        "550 relay not permitted",
    ],
)
def test_a_refusal_that_the_host_can_mend_loses_no_mail(server, use, refusal):
    server.start()
    use()
    server.refusals[ANN] = refusal
    ask_for_a_link()
    server.refusals.clear()
    try_again()
    assert signs_in(server.received[0])


def test_a_link_that_may_have_arrived_keeps_working(server, use):
    server.start()
    use()
    server.hangs_up = True
    ask_for_a_link()
    assert Mail.objects.get().tries == 1
    assert signs_in(server.received[0])


@pytest.mark.parametrize(
    ("query", "sender", "domain"),
    [
        ("", "ladder@ladder.example.org", "ladder.example.org"),
        ("?from=club+ladder@example.net", "club+ladder@example.net", "example.net"),
        ("?from=Our%20Club%20<a%2Bb@example.net>", "Our Club <a+b@example.net>", "example.net"),
    ],
)
def test_the_sender_is_as_typed_and_names_the_message(server, use, query, sender, domain):
    server.start()
    use("smtp://{}" + query)
    ask_for_a_link()
    [message] = server.received
    assert message["From"] == sender
    assert message["Message-ID"].endswith(f"@{domain}>")


def test_an_unknown_kind_of_mail_is_an_error_and_is_not_sent(cast, server, use, caplog):
    server.start()
    use()
    DailyNote.objects.create(day=cast.today)
    cast.report(cast.bo, cast.cy)
    Mail.objects.create(kind="newsletter", member=cast.ann)
    mail.send_due()
    assert server.received == []
    assert "“newsletter” is not a kind of email" in caplog.text

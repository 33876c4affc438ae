import re
from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.utils import timezone

from ratings.accounts import services as links
from ratings.accounts.views.auth import MAX_TRIES_PER_NAME
from ratings.accounts.views.joining import MAX_REQUESTS_PER_ADDRESS
from ratings.elo.rules import PRESETS
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.members.services.sign_in import sign_in_links
from ratings.models import Club, JoinRequest, Ladder, Link, Match, Member
from tests.admin_forms import MEMBERS, act
from tests.browsing import Tab
from tests.cast import URL, client_of, said, text_of

LINKS = "/admin/ratings/link/"
PASSWORD = "rook to the seventh"


def is_in(client):
    return client.get("/account/").status_code == 200


def links_on(response):
    return re.findall(r"http://testserver(/link/\S+/)", said(response))


def shared_link(cast, kind):
    [path] = links_on(client_of(cast.admin).post(f"{LINKS}sheet/", {"kind": kind}))
    return path


def sign_in(client, name="ann  ARCHER", password=PASSWORD, to="", **options):
    return client.post(f"/sign-in/{to}", {"name": name, "password": password}, **options)


@pytest.mark.django_db
class TestSettingUp:
    ANSWERS = {
        "club_name": "Rooks", "time_zone": "Europe/Oslo", "rules": "fixed-16", "name": "Ada",
        "password": PASSWORD, "sport": "chess", "confirmation": "admin",
    }  # fmt: skip

    def test_the_link_makes_one_admin_once(self, client):
        path = links.set_up_link().path
        assert "Three steps start the ladder" in said(client.post(path, self.ANSWERS))
        assert (Club.current().name, Club.current().time_zone) == ("Rooks", "Europe/Oslo")
        assert Ladder.objects.get(slug="main").timeline.first.k == 16
        assert Client().post(path, self.ANSWERS | {"name": "Eve"}).status_code == 404
        assert links.set_up_link() is None
        assert Member.objects.get().is_admin

    def test_a_club_without_draws_is_offered_none(self, client):
        client.post(links.set_up_link().path, self.ANSWERS | {"sport": "go"})
        assert "drew" not in text_of(client.get("/ladders/main/report/"))
        assert "beat lost to" in text_of(client.get("/admin/ratings/match/add/"))

    def test_the_sport_and_who_confirms_shape_the_ladder_and_elo_is_the_default(self):
        tab = Tab.of(None, links.set_up_link().path)
        typed = {"club_name": "Rods", "name": "Ada", "password": PASSWORD, "time_zone": "UTC"}
        assert "Choose a sport" in text_of(tab.send(sport="", **typed))
        tab.send(sport="table-football", doubles="on", confirmation="opponent", **typed)
        ladder = Ladder.objects.get()
        assert (ladder.play_to, ladder.doubles, ladder.confirmation) == (10, True, "opponent")
        assert ladder.timeline.first == replace(PRESETS["fide"], draws=False)

    def test_a_ladder_that_an_import_made_gets_the_sport_and_keeps_its_rules(self, client):
        ladders.create(Ladder(name="Imported", slug="main"), PRESETS["fixed-32"], by=HOST)
        path = links.set_up_link().path
        assert "Advanced" not in text_of(client.get(path))
        client.post(path, self.ANSWERS | {"sport": "squash", "confirmation": "trust"})
        ladder = Ladder.objects.get()
        assert (ladder.sport, ladder.best_of, ladder.confirmation) == ("squash", 5, "trust")
        assert ladder.timeline.first == replace(PRESETS["fixed-32"], draws=False)

    def test_adaptive_doubles_is_refused_and_keeps_the_link(self, client):
        path = links.set_up_link().path
        refused = client.post(path, self.ANSWERS | {"rules": "adaptive", "doubles": "on"})
        assert "singles only" in text_of(refused) and b'"extras" open' in refused.content
        assert client.post(path, self.ANSWERS).status_code == 302

    def test_nobody_else_gets_in_first(self, client):
        link = links.set_up_link()
        for guess in (link.nonce, f"{link.nonce}.forged", "set-up"):
            assert client.post(f"/link/{guess}/", self.ANSWERS).status_code == 404
        page = client.get("/", follow=True)
        assert "not set up yet" in text_of(page)
        assert link.nonce not in page.content.decode()

    def test_a_weak_password_keeps_the_link(self, client):
        path = links.set_up_link().path
        assert client.post(path, self.ANSWERS | {"password": "abc"}).status_code == 422
        assert client.post(path, self.ANSWERS).status_code == 302


class TestSignInLinks:
    def test_siblings_with_one_email_each_get_in(self, cast):
        for sibling in (cast.ann, cast.bo):
            members.update(sibling, HOST, email="parent@example.org")
        sheet = act(cast.admin, MEMBERS, "sign_in_links", cast.ann, cast.bo)
        for path, name in zip(links_on(sheet), ("Ann Archer", "Bo Baker"), strict=True):
            phone = Client()
            phone.post(path)
            assert f"Signed in as {name}" in text_of(phone.get("/account/"))

    def test_a_preview_does_not_spend_one_and_a_use_does(self, cast, client):
        [link] = sign_in_links([cast.ann], HOST)
        assert client.get(link.path).status_code == client.head(link.path).status_code == 200
        assert not is_in(client)
        client.post(link.path)
        assert is_in(client)
        assert "no longer works" in text_of(Client().post(link.path))

    def test_one_expires_but_the_member_stays_signed_in(self, cast, client):
        used, unused = sign_in_links([cast.ann, cast.bo], HOST)
        client.post(used.path)
        with time_machine.travel(timezone.now() + timedelta(days=200)):
            assert Client().post(unused.path).status_code == 404
            assert is_in(client)

    def test_one_can_be_revoked(self, cast, client):
        [link] = sign_in_links([cast.ann], HOST)
        act(cast.admin, LINKS, "revoke", link)
        assert client.post(link.path).status_code == 404

    def test_an_admin_signs_a_lost_phone_out(self, cast):
        phone = client_of(cast.ann)
        act(cast.admin, MEMBERS, "sign_out", cast.ann)
        assert not is_in(phone)


class TestPasswords:
    @pytest.fixture(autouse=True)
    def anns_password(self, cast):
        members.update(cast.ann, HOST, password=make_password(PASSWORD))

    def test_setting_one_signs_other_devices_out(self, cast, client):
        phone, laptop = client_of(cast.bo), client_of(cast.bo)
        phone.post("/account/password/", {"password": PASSWORD})
        assert (is_in(phone), is_in(laptop)) == (True, False)
        sign_in(client, "Bo Baker")
        assert is_in(client)

    @pytest.mark.parametrize(("name", "password"), [("Ann Archer", "wrong"), ("Bo Baker", "!")])
    def test_a_wrong_or_unset_one_opens_nothing(self, client, name, password):
        assert "do not match" in text_of(sign_in(client, name, password))
        assert not is_in(client)

    @pytest.mark.parametrize(
        ("wanted", "reached"),
        [("/account/", "/account/"), ("//example.org/", "/"), ("https://example.org/", "/")],
    )
    def test_signing_in_leads_only_into_the_site(self, client, wanted, reached):
        assert sign_in(client, to=f"?next={wanted}").url == reached

    def test_guessing_is_throttled_without_locking_the_member_out(self, client):
        stranger = Client(REMOTE_ADDR="192.0.2.7")
        for _ in range(MAX_TRIES_PER_NAME):
            assert sign_in(stranger, password="guess").status_code == 422
        assert sign_in(stranger).status_code == 429
        assert sign_in(client).status_code == 302
        with time_machine.travel(timezone.now() + timedelta(minutes=16)):
            assert sign_in(stranger).status_code == 302

    def test_signing_out(self, client):
        sign_in(client)
        assert client.get("/sign-out/").status_code == 405
        client.post("/sign-out/")
        assert not is_in(client)


class TestJoining:
    def answer(self, cast, verb):
        return client_of(cast.admin).post(
            "/admin/", {"do": f"{verb} {JoinRequest.objects.get().pk}"}
        )

    def test_someone_asks_and_an_admin_approves(self, cast, client):
        own = client.post(shared_link(cast, "join"), {"name": "Dee Dyer"}).url
        assert "Your request is in" in text_of(client.post(own))
        assert not is_in(client)
        self.answer(cast, "approve")
        client.post(own)
        assert "Signed in as Dee Dyer" in text_of(client.get("/account/"))

    def test_an_admin_can_approve_someone_as_the_member_whom_they_resemble(self, cast, client):
        own = client.post(shared_link(cast, "join"), {"name": "Ann"}).url
        admin = client_of(cast.admin)
        assert "Approve as Ann Archer Approve as a new member" in text_of(admin.get("/admin/"))
        admin.post("/admin/", {"do": f"approve {JoinRequest.objects.get().pk} {cast.ann.pk}"})
        client.post(own)
        assert "Signed in as Ann Archer" in text_of(client.get("/account/"))

    def test_nobody_is_approved_as_an_admin(self, cast, client):
        own = client.post(shared_link(cast, "join"), {"name": "Ada"}).url
        sent = {"do": f"approve {JoinRequest.objects.get().pk} {cast.admin.pk}"}
        assert "in person" in said(client_of(cast.admin).post("/admin/", sent))
        client.post(own)
        assert not is_in(client)

    def test_a_declined_request_opens_nothing(self, cast, client):
        own = client.post(shared_link(cast, "join"), {"name": "Dee Dyer"}).url
        self.answer(cast, "decline")
        assert client.post(own).status_code == 404
        assert not Member.objects.named("Dee Dyer")

    def test_asking_in_an_admins_name_never_gives_their_account(self, cast, client):
        own = client.post(shared_link(cast, "join"), {"name": "ada admin"}).url
        assert "in person" in said(self.answer(cast, "approve"))
        client.post(own)
        assert not is_in(client)

    def test_requests_are_throttled(self, cast, client):
        path = shared_link(cast, "join")
        answers = [
            client.post(path, {"name": "Dee"}).status_code
            for _ in range(MAX_REQUESTS_PER_ADDRESS + 1)
        ]
        assert answers == [302] * MAX_REQUESTS_PER_ADDRESS + [429]


class TestLeaving:
    def test_a_member_leaves(self, cast):
        cast.base()
        bo = client_of(cast.bo)
        assert "You have left the club" in said(bo.post("/account/leave/"))
        assert cast.table.rank(cast.bo.pk) is None
        assert Member.objects.named("Bo Baker")

    def test_or_has_themselves_erased(self, cast):
        client_of(cast.bo).post("/account/leave/", {"erase": "on"})
        assert not Member.objects.named("Bo Baker")


class TestTheScreen:
    def test_the_join_link_does_not_open_it(self, cast, client):
        client.cookies["screen"] = links.club_link(Link.Kind.JOIN, HOST).token
        assert client.get("/screen/").status_code == 403

    def test_it_shows_a_private_club_until_its_link_is_revoked(self, cast, client):
        cast.base()
        page = text_of(client.get(shared_link(cast, "screen"), follow=True))
        assert "Bo Baker beat Cy Cooper" in page
        assert client.get(URL).status_code == 302
        assert client.get("/screen/main/report/").status_code == 403
        act(cast.admin, LINKS, "revoke", Link.objects.get())
        assert client.get("/screen/").status_code == 403

    def test_its_reports_always_wait(self, cast, client):
        ladders.update(cast.ladder, {"confirmation": "trust"}, HOST)
        client.get(shared_link(cast, "kiosk"))
        game = {"player": cast.ann.pk, "opponent": cast.bo.pk, "result": "loss"}
        assert "Bo Baker beat Ann Archer" in said(client.post("/screen/main/report/", game))
        assert Match.objects.get().is_pending

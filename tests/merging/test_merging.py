import pytest
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from ratings.accounts import services as links
from ratings.errors import Refused
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members, sign_in
from ratings.merging import services as merging
from ratings.models import (
    Board,
    Challenge,
    Entrant,
    Event,
    Group,
    Link,
    Mail,
    Match,
    Member,
    PositionMove,
    RatingSnapshot,
    Round,
    Standing,
)
from ratings.seasons import services as seasons
from tests.cast import MARCH_1, MARCH_2, MARCH_3, URL, client_of, text_of


@pytest.fixture
def anne(cast):
    anne = members.add("Anne", HOST)
    cast.play(cast.ann, cast.bo, day=MARCH_1)
    cast.play(anne, cast.cy, day=MARCH_2)
    return anne


def screen(*two):
    return reverse("admin:merge", args=[each.pk for each in two])


def test_a_merge_handles_every_column_that_points_at_a_member():
    handled = [(table, field) for table, fields in merging.MOVED.items() for field in fields]
    handled += [(table, "member") for table in (Link, Mail, RatingSnapshot, Standing)]
    handled += [(PositionMove, "member"), (PositionMove, "opponent")]
    assert sorted(handled, key=str) == sorted(members.references(), key=str)


def test_the_preview_shows_what_the_merge_then_gives(cast, anne):
    admin = client_of(cast.admin)
    chosen = {"action": "merge", "_selected_action": [anne.pk, cast.ann.pk]}
    url = admin.post("/admin/ratings/member/", chosen).url
    assert "Which name stays?" in text_of(admin.get(url))
    assert "1531.3 from 2 games" in text_of(admin.post(url, {"keep": cast.ann.pk}))
    assert cast.ratings(cast.ann, anne) == [1516, 1516]
    admin.post(url, {"keep": cast.ann.pk, "sure": ""})
    assert cast.ratings(cast.ann) == [1531.26] and anne.pk not in cast.table.players
    assert Member.objects.named("anne") == cast.ann
    assert admin.get(url).status_code == 404


def test_two_who_played_each_other_are_refused_until_that_game_is_void(cast):
    first, _ = cast.base()
    page = client_of(cast.admin).post(screen(cast.ann, cast.bo), {"sure": ""})
    assert "Ann Archer beat Bo Baker on 1 Mar 2026" in text_of(page)
    assert cast.ratings() == [1516, 1500.74, 1483.26]
    matches.void(first.pk, HOST)
    merging.merge(cast.ann, cast.bo, HOST)
    assert cast.ratings(cast.ann, cast.cy) == [1516, 1484] and Match.objects.count() == 1


def test_only_an_admin_merges_and_never_themselves_away(cast, anne):
    confirmer = members.update(cast.bo, HOST, role=Member.Role.CONFIRMER)
    assert client_of(confirmer).post(screen(cast.ann, anne), {"sure": ""}).status_code == 403
    page = client_of(cast.admin).post(screen(anne, cast.admin), {"sure": ""})
    assert "You are signed in as Ada Admin" in text_of(page)
    assert "two different" in text_of(client_of(cast.admin).get(screen(anne, anne)))


@pytest.mark.parametrize(("own_seed", "rating"), [(None, 1622.55), (1400, 1440.08)])
def test_the_starting_point_is_that_of_the_kept_member_if_they_have_one(
    cast, anne, own_seed, rating
):
    cast.seed(anne, 1600)
    cast.seed(cast.ann, own_seed)
    merging.merge(cast.ann, anne, HOST)
    assert cast.ratings(cast.ann) == [rating]


def test_the_account_keeps_the_privacy_and_rights_of_both_and_no_link_gains_any(cast, anne):
    juniors = Group.objects.create(name="Juniors")
    juniors.members.add(anne, cast.ann)
    members.update(anne, HOST, is_private=True, email="a@example.org", role=Member.Role.CONFIRMER)
    sign_in.sign_in_links([anne, cast.ann], HOST)
    kept = merging.merge(cast.ann, anne, HOST)
    assert (kept.is_private, kept.email, kept.role) == (True, "a@example.org", "confirmer")
    assert list(juniors.members.all()) == [kept] and not Link.objects.exists()


def test_a_lost_phone_stays_signed_out_after_a_merge(cast, anne):
    phone = client_of(cast.ann)
    sign_in.sign_out_everywhere(cast.ann, HOST)
    merging.merge(cast.ann, anne, HOST)
    assert phone.get(URL).status_code == 302


def test_a_members_password_or_phone_does_not_come_to_open_the_admin(cast, anne):
    members.update(anne, HOST, password=make_password("a member's own"))
    admin = merging.merge(cast.admin, anne, HOST)
    assert not admin.has_usable_password()
    phone = client_of(cast.bo)
    merging.merge(cast.bo, members.add("Bob", HOST, role=Member.Role.ADMIN), HOST)
    assert phone.get("/admin/").status_code == 302


def test_an_admin_is_warned_when_a_merged_name_asks_to_join(cast, anne):
    merging.merge(cast.ann, anne, HOST)
    links.ask_to_join("Anne", "")
    assert "Ann Archer is already a member" in text_of(client_of(cast.admin).get("/admin/"))


def test_events_seasons_and_challenges_follow(cast, anne):
    season = seasons.close(cast.ladder, "Spring", MARCH_3, after=None, by=HOST)
    event = Event.objects.create(ladder=cast.ladder, name="Cup", day=MARCH_1)
    first = Round.objects.create(event=event, number=1, day=MARCH_1)
    days = {"made_on": cast.today, "last_day": cast.today, "place": 1}
    for number, (one, other) in enumerate([(cast.ann, cast.bo), (anne, cast.cy)]):
        Board.objects.create(round=first, number=number, first=one, second=other)
        Entrant.objects.bulk_create(Entrant(event=event, member=each) for each in (one, other))
        Challenge.objects.create(
            ladder=cast.ladder, challenger=anne, opponent=[cast.ann, other][number], **days
        )
    with pytest.raises(Refused, match="both paired in “Cup”"):
        merging.merge(cast.ann, anne, HOST)
    second = Round.objects.create(event=event, number=2, day=MARCH_2)
    Board.objects.filter(first=anne).update(round=second)
    merging.merge(cast.ann, anne, HOST)
    assert event.entrants.count() == 3 and Board.objects.filter(first=cast.ann).count() == 2
    assert Challenge.objects.get().challenger == cast.ann
    client = client_of(cast.ann)
    for page in (f"events/{event.pk}/", f"seasons/{season.pk}/"):
        assert "Ann Archer" in text_of(client.get(URL + page))

import pytest
from django.apps import apps
from django.db import connection

from ratings.accounts import services as links
from ratings.elo.steps import LOSS, WIN
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import members, sign_in
from ratings.models import Group, Member
from tests.admin_forms import MEMBERS, act
from tests.cast import MARCH_1, URL, client_of, said, text_of


def save(cast, member=None, **fields):
    address = f"{MEMBERS}{member.pk}/change/" if member else f"{MEMBERS}add/"
    return client_of(cast.admin).post(address, {"name": str(member), **fields})


def test_a_name_is_enough_and_ranks_nobody(cast):
    cast.base()
    save(cast, name="  Dee   Dyer ")
    dee = Member.objects.get(name="Dee Dyer")
    assert (cast.table.rank(dee.pk), cast.table.rank(cast.cy.pk)) == (None, 3)
    assert "Dee Dyer yet to play" in text_of(client_of(cast.ann).get(URL, {"q": "dee"}))


def test_a_seeded_member_is_ranked_at_once(cast):
    cast.base()
    save(cast, name="Dee", **{f"rating_{cast.ladder.pk}": 1700})
    assert cast.table.rank(Member.objects.named("Dee").pk) == 1


def test_a_seed_given_later_rerates_from_the_first_game(cast):
    cast.play(cast.ann, cast.bo, WIN, MARCH_1)
    save(cast, cast.bo, **{f"rating_{cast.ladder.pk}": 1700})
    assert cast.ratings(cast.ann, cast.bo) == [1524.31, 1675.69]
    save(cast, cast.bo)
    assert cast.ratings(cast.ann, cast.bo) == [1516, 1484]


@pytest.mark.parametrize("name", ["ann archer", "Ann  Archer", "ANN-ARCHER", "Ａnn Archer"])
def test_no_two_members_have_matching_names(cast, name):
    assert "already" in text_of(save(cast, name=name))
    assert Member.objects.count() == 4


def test_accents_tell_members_apart_and_search_ignores_them(cast):
    save(cast, name="Émile")
    save(cast, name="Emile")
    page = text_of(client_of(cast.ann).get(URL, {"q": "emi"}))
    assert "Émile" in page
    assert "Emile" in page


@pytest.mark.parametrize("rating", ["nan", "-1", "1e9"])
def test_a_bad_seed_adds_nobody(cast, rating):
    assert save(cast, name="Dee", **{f"rating_{cast.ladder.pk}": rating}).status_code == 200
    assert not Member.objects.named("Dee")


def test_a_rename_shows_at_once(cast):
    cast.base()
    ann = client_of(cast.ann)
    assert "Bo Baker" in text_of(ann.get(URL))
    save(cast, cast.bo, name="Bo Butler")
    assert "Baker" not in text_of(ann.get(URL))


def test_someone_who_leaves_keeps_their_games_and_moves_nobody(cast):
    cast.base()
    bo = client_of(cast.bo)
    act(cast.admin, MEMBERS, "leave", cast.bo)
    assert [each.member for each in cast.table.ranked] == [cast.ann.pk, cast.cy.pk]
    assert cast.ratings() == [1516.00, 1500.74, 1483.26]
    assert "Bo Baker" in text_of(client_of(cast.ann).get(f"{URL}players/{cast.ann.pk}/"))
    assert bo.get(URL).status_code == 302

    act(cast.admin, MEMBERS, "come_back", cast.bo)
    assert cast.table.rank(cast.bo.pk) == 2
    assert bo.get(URL).status_code == 302  # The old session does not come back with him.


def test_the_last_admin_stays_one(cast):
    assert "is the only admin" in said(act(cast.admin, MEMBERS, "leave", cast.admin))
    assert "is the only admin" in text_of(save(cast, cast.admin, role="member"))
    save(cast, cast.ann, role="admin")
    save(cast, cast.admin, role="member")
    assert list(Member.objects.admins()) == [cast.ann]


def test_a_link_made_for_a_member_does_not_come_to_open_the_admin(cast, client):
    [link] = sign_in.sign_in_links([cast.ann], HOST)
    save(cast, cast.ann, role="admin")
    assert client.post(link.path).status_code == 404


def test_only_someone_without_results_can_be_deleted(cast):
    cast.play(cast.ann, cast.bo)
    cast.seed(cast.cy, 1600)
    admin = client_of(cast.admin)
    assert "has results" in said(admin.post(f"{MEMBERS}{cast.bo.pk}/delete/", {"post": "yes"}))
    admin.post(f"{MEMBERS}{cast.cy.pk}/delete/", {"post": "yes"})
    assert not Member.objects.named("Cy Cooper")
    assert cast.ratings(cast.ann, cast.bo) == [1516, 1484]


def test_deleting_a_private_group_keeps_its_members_private(cast):
    admin = client_of(cast.admin)
    admin.post("/admin/ratings/group/add/", {"name": "Juniors", "is_private": "on"})
    juniors = Group.objects.get()
    act(cast.admin, MEMBERS, "add_to_group", cast.bo, group=juniors.pk)
    admin.post(f"/admin/ratings/group/{juniors.pk}/delete/", {"post": "yes"})
    assert not Group.objects.exists()
    assert list(Member.objects.filter(is_private=True)) == [cast.bo]


def everything_stored():
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            yield from (f"{model.__name__} {row}" for row in cursor.fetchall())


def test_a_number_in_an_erased_name_stays_in_other_peoples_scores(cast):
    game = cast.play(cast.ann, cast.bo, score="147-0")
    act(cast.admin, MEMBERS, "erase", members.add("Dee 147", HOST), sure="")
    game.refresh_from_db()
    assert game.score == "147-0"


def test_an_erased_name_is_in_no_table_and_no_rating_moves(cast):
    first, _ = cast.base()
    save(cast, cast.bo, email="bo.baker@example.org")
    reports.dispute(first.pk, "Bo Baker never played this", cast.bo)
    matches.confirm({first.pk: None}, cast.admin, "BAKER signed the sheet")
    other = cast.report(cast.ann, cast.cy, LOSS, note="bo baker kept the score")
    links.ask_to_join("Bo Baker", "")

    assert "go for good" in text_of(act(cast.admin, MEMBERS, "erase", cast.bo))
    assert Member.objects.named("Bo Baker")
    act(cast.admin, MEMBERS, "erase", cast.bo, sure="")

    assert [row for row in everything_stored() if "baker" in row.lower()] == []
    assert cast.ratings() == [1516.00, 1500.74, 1483.26]
    other.refresh_from_db()
    assert other.note == f"Former member {cast.bo.pk} kept the score"
    assert "Baker" not in text_of(client_of(cast.ann).get(URL))
    assert members.add("Bo Baker", HOST).pk != cast.bo.pk

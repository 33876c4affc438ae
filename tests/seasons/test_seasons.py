from datetime import timedelta

import pytest
from django.test import Client

from ratings.demo import extras as demo_extras
from ratings.elo.rules import Rules
from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import erasure, members
from ratings.models import Adjustment, Ladder, Result, Season, SeasonLine
from ratings.seasons import services as seasons
from tests.cast import MARCH_1, MARCH_2, MARCH_3, URL, client_of, text_of

LIST, CURRENT = f"{URL}seasons/", f"{URL}seasons/current/"


def close(cast, name="Spring", day=MARCH_2, pull=0):
    latest = cast.ladder.seasons.first()
    return seasons.close(cast.ladder, name, day, pull, by=cast.admin, after=latest and latest.pk)


def send(cast, **data):
    form = {"name": "Spring", "last_day": MARCH_2, "pull": 50, **data}
    address = f"/admin/ratings/season/close/{cast.ladder.pk}/"
    return client_of(cast.admin).post(address, form, follow=True)


def page(cast, season):
    return text_of(client_of(cast.ann).get(f"{LIST}{season.pk}/"))


def winners(season, award):
    return [line.member for line in season.lines.filter(**{award: True})]


def test_the_old_table_stays_readable_and_the_empty_one_loads(cast):
    cast.base()
    said = page(cast, close(cast))
    assert "1 Mar 2026 to 2 Mar 2026 · 2 games" in said
    assert "1 Ann Archer ★ 1–0–0 +16 1516 2 Bo Baker ★ 1–0–1 +1 1501 3 Cy Cooper 0–0–1 −17" in said
    ann = client_of(cast.ann)
    assert "No game has been rated in this season yet" in text_of(ann.get(CURRENT))
    listed = text_of(ann.get(LIST))
    assert "Top rating 1516 Ann Archer Most improved +16 Ann Archer" in listed
    assert "Most active 2 games Bo Baker" in listed


def test_a_club_without_games_has_seasons_pages(cast):
    assert "No season has been closed yet" in text_of(client_of(cast.ann).get(LIST))
    assert "No game has been rated" in text_of(client_of(cast.ann).get(CURRENT))
    assert "no rated game yet" in text_of(send(cast))


def test_later_rerating_leaves_a_closed_season_alone(cast):
    first, second = cast.base()
    season = close(cast, pull=0.5)
    before = page(cast, season)
    matches.correct(first.pk, first.as_result._replace(result=LOSS), HOST)
    matches.void(second.pk, HOST)
    cast.use_rules("fide")
    members.leave(cast.cy, HOST)
    assert cast.ratings() == [1490, 1510, 1500]
    assert page(cast, season) == before


def test_a_pull_moves_ratings_after_the_table_is_taken(cast):
    cast.base()
    season = close(cast, pull=0.5)
    assert cast.ratings() == [1508, 1500.37, 1491.63]
    assert season.lines.first().rating == 1516
    assert "50% of the way back" in page(cast, season)


def test_a_season_closed_late_leaves_later_games_to_the_next(cast):
    cast.base()
    cast.play(cast.cy, cast.ann, WIN, MARCH_3)
    assert close(cast, pull=1).games == 2
    assert cast.ratings() == [1484, 1500, 1516]
    summer = close(cast, "Summer", MARCH_3)
    assert (summer.first_day, summer.games) == (MARCH_3, 1)
    assert list(summer.lines.values_list("gain", "games")) == [(16, 1), (0, 0), (-16, 1)]


def test_a_game_after_the_close_on_the_same_day_is_in_the_new_season(cast):
    cast.play(cast.ann, cast.bo)
    close(cast, day=cast.today, pull=1)
    assert "0 games" in text_of(client_of(cast.ann).get(CURRENT))
    cast.play(cast.bo, cast.ann)
    assert "1 Bo Baker ★ 1–0–0 +16 1516" in text_of(client_of(cast.ann).get(CURRENT))


def test_seeds_and_adjustments_win_no_award(cast):
    cast.seed(cast.admin, 2000)
    cast.play(cast.ann, cast.bo, WIN, MARCH_1)
    ladders.adjust(
        cast.ladder, cast.bo.pk, Adjustment.Kind.POINTS, 100, MARCH_2, "Underrated", HOST
    )
    season = close(cast, day=cast.today)
    assert winners(season, "is_top") == [cast.bo]
    assert winners(season, "is_most_improved") == [cast.ann]
    assert season.lines.get(member=cast.bo).gain == -16


def test_a_newcomers_head_start_is_no_improvement(cast):
    cast.use_rules(Rules(adaptive=True, newcomer_pull=0.7))
    cast.seed(cast.bo, 1900)
    cast.play(cast.ann, cast.bo, LOSS, MARCH_1)
    season = close(cast)
    assert round(season.lines.get(member=cast.ann).gain, 2) == round(1653.18 - 1780, 2)
    assert winners(season, "is_most_improved") == [cast.bo]


def test_equals_share_an_award_and_nobody_improves_by_standing_still(cast):
    cast.play(cast.ann, cast.bo, DRAW, MARCH_1)
    season = close(cast)
    assert winners(season, "is_top") == winners(season, "is_most_active") == [cast.ann, cast.bo]
    assert winners(season, "is_most_improved") == []


def test_a_doubles_game_counts_once(cast):
    pairs = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    matches.enter(
        pairs, [Result(cast.ann.pk, cast.bo.pk, WIN, MARCH_1, cast.cy.pk, cast.admin.pk)], HOST
    )
    season = seasons.close(pairs, "Spring", MARCH_2, after=None, by=HOST)
    assert (season.games, season.lines.count()) == (1, 4)
    assert client_of(cast.ann).get(f"{LIST}{season.pk}/").status_code == 404


def test_the_preview_shows_everything_and_saves_nothing(cast):
    cast.base()
    cast.report(cast.cy, cast.ann, WIN, MARCH_2)
    cast.report(cast.cy, cast.bo, WIN, MARCH_3)
    said = text_of(send(cast))
    assert "Still waiting for a decision: 1 result." in said
    assert "Most active: Bo Baker" in said
    assert "1516.0 → 1508.0" in said
    assert not Season.objects.exists()
    assert cast.ratings() == [1516, 1500.74, 1483.26]


def test_a_form_sent_twice_closes_and_pulls_once(cast):
    cast.base()
    assert "Spring is closed" in text_of(send(cast, sure=""))
    cast.play(cast.bo, cast.cy, DRAW, MARCH_2)
    assert "nothing more was closed" in text_of(send(cast, sure=""))
    assert (Season.objects.count(), Adjustment.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"last_day": "2999-01-01"}, "in the future"),
        ({"last_day": "2026-02-01"}, "first game was on 1 Mar 2026"),
        ({"last_day": "soon"}, "valid date"),
        ({"pull": 101}, "less than or equal to 100"),
        ({"name": " "}, "required"),
    ],
)
def test_a_bad_close_says_why(cast, data, cause):
    cast.base()
    assert cause in text_of(send(cast, sure="", **data))
    assert not Season.objects.exists()


def test_only_the_latest_close_is_undone_with_its_pull(cast):
    cast.base()
    first, second = close(cast, day=MARCH_1), close(cast, "Summer", pull=0.5)
    with pytest.raises(Refused, match="latest season"):
        seasons.reopen(first.pk, HOST)
    admin, address = client_of(cast.admin), f"/admin/ratings/season/{second.pk}/reopen/"
    assert "1508.0 → 1516.0" in text_of(admin.post(address))
    assert "Summer is running again" in text_of(admin.post(address, {"sure": ""}, follow=True))
    assert "already been reopened" in text_of(admin.post(address, {"sure": ""}, follow=True))
    assert list(Season.objects.all()) == [first]
    assert SeasonLine.objects.count() == 2
    assert cast.ratings() == [1516, 1500.74, 1483.26]


def test_a_pull_goes_only_by_reopening_its_season(cast):
    cast.base()
    season = close(cast, pull=0.5)
    admin, address = client_of(cast.admin), f"/admin/ratings/adjustment/{season.pull_id}/"
    assert b"/delete/" not in admin.get(f"{address}change/").content
    answer = admin.post(f"{address}delete/", {"post": "yes"}, follow=True)
    assert "part of closing “Spring”. To undo it, reopen that season" in text_of(answer)
    assert cast.ratings() == [1508, 1500.37, 1491.63]


def test_a_season_stored_without_its_pull_is_shown_and_reopened(cast):
    cast.base()
    season = close(cast, pull=0.5)
    Season.objects.update(pull=None)
    ladders.remove_adjustment(season.pull, HOST)
    assert "of the way back" not in page(cast, season)
    seasons.reopen(season.pk, HOST)
    assert not Season.objects.exists()


def test_only_admins_close_seasons(cast):
    cast.base()
    members.update(cast.bo, HOST, role="confirmer")
    form = {"name": "Spring", "last_day": MARCH_2, "sure": ""}
    for member in (cast.ann, cast.bo):
        address = f"/admin/ratings/season/close/{cast.ladder.pk}/"
        assert client_of(member).post(address, form, follow=True).status_code == 403
    assert not Season.objects.exists()


def test_private_and_erased_winners_lose_their_names(cast):
    cast.base()
    season = close(cast, "The Bo Baker Cup", pull=0.5)
    cast.make_public()
    members.update(cast.ann, HOST, is_private=True)
    erasure.erase(cast.bo, HOST)
    for address in (LIST, CURRENT, f"{LIST}{season.pk}/"):
        said = Client().get(address).content.decode()
        assert "Private member" in said
        assert "Archer" not in said
        assert "Baker" not in said


def test_a_closed_table_follows_a_rename(cast):
    cast.base()
    season = close(cast)
    members.update(cast.ann, HOST, name="Ann <i>Abbot")
    said = client_of(cast.bo).get(f"{LIST}{season.pk}/").content.decode()
    assert "Ann &lt;i&gt;Abbot" in said
    assert "Archer" not in said


def test_the_extras_of_the_demo_move_no_rating(cast):
    cast.play(cast.ann, cast.bo, WIN, cast.today - timedelta(weeks=30))
    cast.play(cast.bo, cast.cy)
    before = cast.ratings()
    demo_extras.create(cast.ladder, cast.admin, cast.ann)
    assert Season.objects.get().games == 1
    assert "challenges you" in text_of(client_of(cast.ann).get(f"{URL}challenges/"))
    assert cast.ratings() == before


def test_a_long_table_is_paged(cast):
    people = [members.add(f"Player {number}", HOST) for number in range(104)]
    pairs = zip(people[::2], people[1::2], strict=True)
    matches.enter(cast.ladder, [cast.result(*pair, WIN, MARCH_1) for pair in pairs], HOST)
    address = f"{LIST}{close(cast).pk}/"
    assert client_of(cast.ann).get(address).content.count(b'scope="row"') == 100
    assert "101–104 of 104" in text_of(client_of(cast.ann).get(address, {"page": 2}))

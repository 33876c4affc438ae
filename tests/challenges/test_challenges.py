from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ratings.challenges import services as challenges
from ratings.challenges.queries import open_for
from ratings.elo.steps import LOSS
from ratings.errors import Refused
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST, SCREEN
from ratings.matches.services import matches, reports
from ratings.members.services import erasure, members
from ratings.models import Challenge, Club, Ladder
from tests.cast import URL, client_of, text_of

OWN, NEW = f"{URL}challenges/", f"{URL}challenges/new/"


def open_ones(cast, member):
    return list(open_for(Club.current(), Ladder.objects.get(pk=cast.ladder.pk), member.pk))


def challenge(member, opponent, **data):
    return client_of(member).post(f"{NEW}?opponent={opponent.pk}", data, follow=True)


def answer(member, made, verb):
    return client_of(member).post(f"{OWN}{made.pk}/", {"do": verb}, follow=True)


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


@pytest.fixture
def made(cast):
    return challenges.make(cast.ladder, cast.ann, cast.bo.pk)


def test_the_challenger_sees_the_stakes_first(cast):
    cast.seed(cast.ann, 1600)
    cast.seed(cast.bo, 1400)
    said = text_of(client_of(cast.ann).get(NEW, {"opponent": cast.bo.pk}))
    assert all(stake in said for stake in ("+7.7", "−8.3", "−24.3"))
    assert not Challenge.objects.exists()


def test_a_challenge_is_accepted_and_the_report_closes_it(cast):
    assert "You challenged Bo Baker" in text_of(challenge(cast.ann, cast.bo, note="<b>Friday?"))
    page = client_of(cast.bo).get(OWN)
    assert "Ann Archer challenges you" in text_of(page)
    assert "&lt;b&gt;Friday?" in page.content.decode()
    assert "You play Ann Archer" in text_of(answer(cast.bo, Challenge.objects.get(), "accept"))
    match = cast.report(cast.bo, cast.ann)
    page = client_of(cast.ann).get(OWN)
    assert "You have no open challenge" in text_of(page)
    assert f'results/{match.pk}/">played' in page.content.decode()


@pytest.mark.parametrize("way", ["challenger", "opponent", "admin", "screen"])
def test_a_game_closes_it_however_it_comes_in(cast, made, way):
    assert open_ones(cast, cast.bo) == [made]
    {
        "challenger": lambda: cast.report(cast.ann, cast.bo),
        "opponent": lambda: cast.report(cast.bo, cast.ann, LOSS),
        "admin": lambda: cast.play(cast.bo, cast.ann),
        "screen": lambda: reports.report(cast.ladder, cast.result(cast.ann, cast.bo), SCREEN),
    }[way]()
    assert open_ones(cast, cast.ann) == open_ones(cast, cast.bo) == []


def test_a_game_that_does_not_stand_leaves_it_open(cast, made):
    reports.withdraw(cast.report(cast.ann, cast.bo).pk, cast.ann)
    matches.reject({cast.report(cast.bo, cast.ann).pk: None}, cast.admin)
    matches.void(cast.play(cast.ann, cast.bo).pk, HOST)
    assert open_ones(cast, cast.ann) == [made]


def test_earlier_games_and_other_games_leave_it_open(cast):
    earlier_today = cast.report(cast.ann, cast.bo)
    made = challenges.make(cast.ladder, cast.ann, cast.bo.pk)
    matches.confirm({earlier_today.pk: None}, HOST)
    cast.play(cast.ann, cast.bo, day=cast.today - timedelta(days=1))
    cast.play(cast.ann, cast.cy)
    blitz = ladders.create(Ladder(name="Blitz", slug="blitz"), by=HOST)
    matches.enter(blitz, [cast.result(cast.ann, cast.bo)] * 9, HOST)
    assert open_ones(cast, cast.ann) == [made]


@pytest.mark.parametrize(("who", "verb"), [("bo", "decline"), ("ann", "withdraw")])
def test_declining_or_withdrawing_ends_it_for_good(cast, made, who, verb):
    for _ in range(2):
        assert answer(getattr(cast, who), made, verb).status_code == 200
    assert "no longer open" in text_of(answer(cast.bo, made, "accept"))
    assert open_ones(cast, cast.ann) == []


def test_it_expires_after_a_week_without_any_write(cast, made):
    with days_later(7):
        assert open_ones(cast, cast.bo) == [made]
    with days_later(8):
        assert "expired" in text_of(client_of(cast.bo).get(OWN))
        assert "no longer open" in text_of(answer(cast.bo, made, "accept"))
    assert Challenge.objects.get().status == "offered"


def test_accepting_gives_a_fortnight_and_accepting_again_gives_no_more(cast, made):
    for day in (5, 10):
        with days_later(day):
            challenges.accept(made.pk, cast.bo)
    with days_later(19):
        assert open_ones(cast, cast.ann) == [made]
    with days_later(20):
        assert open_ones(cast, cast.ann) == []


def test_nobody_answers_for_another(cast, made):
    for verb in ("accept", "decline", "withdraw"):
        assert answer(cast.cy, made, verb).status_code == 404
        assert answer(cast.admin, made, verb).status_code == 404
    for member, verb in [(cast.ann, "accept"), (cast.bo, "withdraw"), (cast.bo, "ignore")]:
        assert answer(member, made, verb).status_code == 400
    assert Challenge.objects.get().status == "offered"
    assert "Ann" not in text_of(client_of(cast.cy).get(OWN))


def test_two_members_have_one_challenge_between_them(cast, made):
    challenge(cast.ann, cast.bo)
    assert "already have an open challenge" in text_of(challenge(cast.bo, cast.ann))
    assert list(Challenge.objects.all()) == [made]


def test_a_member_has_three_open_at_most_and_makes_ten_a_day(cast):
    for opponent in (cast.bo, cast.cy, cast.admin):
        last = challenges.make(cast.ladder, cast.ann, opponent.pk)
    dee = members.add("Dee", HOST)
    assert "You have 3 challenges open" in text_of(challenge(cast.ann, dee))
    for _ in range(7):
        challenges.withdraw(last.pk, cast.ann)
        last = challenges.make(cast.ladder, cast.ann, dee.pk)
    challenges.withdraw(last.pk, cast.ann)
    assert "10 challenges today" in text_of(challenge(cast.ann, dee))


def test_the_reach_limits_who_is_offered_and_who_is_taken(cast):
    for member, rating in [(cast.ann, 1700), (cast.bo, 1600), (cast.cy, 1500)]:
        cast.seed(member, rating)
    ladders.update(cast.ladder, {"challenge_reach": 1}, HOST)
    for query in ({}, {"q": "a"}):
        offered = text_of(client_of(cast.cy).get(NEW, query))
        assert "Bo Baker" in offered
        assert "Ann Archer" not in offered
    assert "Ann Archer is too far up" in text_of(challenge(cast.cy, cast.ann))
    assert "which reaches 3rd" in text_of(challenge(cast.admin, cast.bo))
    for member, opponent in [(cast.cy, cast.bo), (cast.ann, cast.cy), (cast.admin, cast.cy)]:
        assert "You have challenged" in text_of(challenge(member, opponent))


def test_players_who_share_the_place_above_are_all_in_reach(cast):
    for member, rating in [(cast.ann, 1600), (cast.bo, 1600), (cast.cy, 1500)]:
        cast.seed(member, rating)
    ladders.update(cast.ladder, {"challenge_reach": 1}, HOST)
    for opponent in (cast.ann, cast.bo):
        assert "You have challenged" in text_of(challenge(cast.cy, opponent))


def test_impossible_challenges_are_refused_in_words(cast):
    members.leave(cast.cy, HOST)
    assert "cannot challenge yourself" in text_of(challenge(cast.ann, cast.ann))
    assert "Cy Cooper has left the club" in text_of(challenge(cast.ann, cast.cy))
    assert "at most 200 characters" in text_of(challenge(cast.ann, cast.bo, note="x" * 201))
    assert client_of(cast.ann).post(f"{NEW}?opponent=999999").status_code == 404
    pairs = ladders.create(Ladder(name="Pairs", slug="pairs", doubles=True), by=HOST)
    with pytest.raises(Refused, match="a partner and two opponents"):
        challenges.make(pairs, cast.ann, cast.bo.pk)
    assert not Challenge.objects.exists()


def test_erasing_a_member_ends_their_challenges_and_takes_their_name_out(cast):
    challenges.make(cast.ladder, cast.ann, cast.bo.pk, "Your turn, Bobo")
    challenges.make(cast.ladder, cast.ann, cast.cy.pk, "After Bo Baker")
    erasure.erase(cast.bo, HOST)
    assert "left the club" in text_of(client_of(cast.ann).get(OWN))
    notes = [each.note for each in Challenge.objects.all()]
    assert notes == [f"After Former member {cast.bo.pk}", ""]


def test_open_challenges_are_read_once_for_each_revision(cast, made, django_assert_num_queries):
    ladder, club = Ladder.objects.get(), Club.current()
    with django_assert_num_queries(1):
        found = [open_for(club, ladder, each.pk) for each in (cast.ann, cast.bo, cast.cy)]
    assert found == [[made], [made], []]


def test_more_challenges_take_no_more_queries(cast, made):
    def queries():
        client = client_of(cast.bo)
        client.get(OWN)
        with CaptureQueriesContext(connection) as seen:
            client.get(OWN)
        return len(seen)

    few = queries()
    for number in range(12):
        challenges.make(cast.ladder, members.add(f"Rival {number}", HOST), cast.bo.pk)
    assert queries() == few


def test_a_challenge_is_back_on_the_ladder_page_when_its_challenger_is(cast):
    challenges.make(cast.ladder, cast.bo, cast.ann.pk)
    members.leave(cast.bo, HOST)
    assert "needs your answer" not in text_of(client_of(cast.ann).get(URL))
    members.come_back(cast.bo, HOST)
    assert "needs your answer" in text_of(client_of(cast.ann).get(URL))

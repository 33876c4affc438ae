from urllib.parse import urlencode

import pytest

from ratings.challenges import services as challenges
from ratings.elo.rules import PRESETS
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Challenge, Club, Ladder, Mail
from ratings.notifications import emails
from tests.backups import archives
from tests.cast import client_of, text_of

URL = "/ladders/pairs/"
OWN, NEW = f"{URL}challenges/", f"{URL}challenges/new/"


@pytest.fixture
def cast(cast):
    cast.ladder = ladders.create(
        Ladder(name="Pairs", slug="pairs", doubles=True), PRESETS["fixed-32"], by=HOST
    )
    cast.di = members.add("Di Diaz", HOST)
    return cast


@pytest.fixture
def made(cast):
    """Ann and Bo challenge Cy and Di."""
    return challenges.make(
        cast.ladder, cast.ann, cast.cy.pk, "Friday?", partner=cast.bo.pk, opponent2=cast.di.pk
    )


def seats(partner, opponent, opponent2):
    return urlencode({"opponent": opponent.pk, "partner": partner.pk, "opponent2": opponent2.pk})


def challenge(member, *others):
    return text_of(client_of(member).post(f"{NEW}?{seats(*others)}", follow=True))


def answer(member, made, verb):
    return client_of(member).post(f"{OWN}{made.pk}/", {"do": verb}, follow=True)


def is_open(cast):
    return Challenge.objects.open(cast.today).exists()


def test_all_four_see_it_with_their_own_stakes(cast, made):
    cast.seed(cast.ann, 1900)
    for member, headline, win in [
        (cast.ann, "You and Bo Baker challenged Cy Cooper & Di Diaz", "+7.7"),
        (cast.bo, "You and Ann Archer challenged Cy Cooper & Di Diaz", "+7.7"),
        (cast.cy, "Ann Archer & Bo Baker challenge you and Di Diaz", "+24.3"),
        (cast.di, "Ann Archer & Bo Baker challenge you and Cy Cooper", "+24.3"),
    ]:
        page = text_of(client_of(member).get(OWN))
        assert all(each in page for each in (headline, f"If you win {win}", "Friday?"))
        assert headline in text_of(client_of(member).get("/play/"))
    assert "Friday?" not in text_of(client_of(cast.admin).get(OWN))


def test_either_opponent_answers_and_either_challenger_withdraws(cast, made):
    for member, verb in [(cast.bo, "accept"), (cast.di, "withdraw")]:
        assert answer(member, made, verb).status_code == 400
    page = answer(cast.di, made, "accept").content.decode()
    assert f"report/?{seats(cast.cy, cast.ann, cast.bo)}".replace("&", "&amp;") in page
    assert "called off" in text_of(answer(cast.bo, made, "withdraw"))


def test_only_a_game_between_those_pairs_closes_it(cast, made):
    def play(one, partner, other, theirs):
        game = cast.result(one, other, partner1_id=partner.pk, partner2_id=theirs.pk)
        return matches.enter(cast.ladder, [game], HOST)[0]

    play(cast.ann, cast.di, cast.cy, cast.bo)
    play(cast.ann, cast.bo, cast.cy, cast.admin)
    assert is_open(cast)
    match = play(cast.di, cast.cy, cast.bo, cast.ann)
    assert not is_open(cast)
    assert f'results/{match.pk}/">played' in client_of(cast.bo).get(OWN).content.decode()


def test_two_pairs_have_one_challenge_between_them(cast, made):
    assert "already have an open" in challenge(cast.di, cast.cy, cast.bo, cast.ann)
    assert "four different players" in challenge(cast.ann, cast.bo, cast.bo, cast.cy)
    too_few = client_of(cast.ann).get(NEW, {"opponent": cast.bo.pk, "stakes": ""})
    assert "Choose one partner and two opponents" in text_of(too_few)
    assert "You have challenged" in challenge(cast.ann, cast.cy, cast.bo, cast.di)
    assert Challenge.objects.count() == 2


def test_reach_goes_by_each_pairs_mean_rating(cast):
    order = cast.admin, cast.cy, cast.di, cast.ann, cast.bo
    for member, rating in zip(order, (1900, 1700, 1500, 1400, 1200), strict=True):
        cast.seed(member, rating)
    ladders.update(cast.ladder, {"challenge_reach": 2}, HOST)
    assert "which reaches 3rd" in challenge(cast.ann, cast.bo, cast.admin, cast.cy)
    assert "You have challenged" in challenge(cast.ann, cast.bo, cast.cy, cast.di)


def test_the_other_three_hear_of_each_step(cast, settings):
    def told():
        posted = list(Mail.objects.all())
        Mail.objects.all().delete()
        subjects = {emails.write(each, Club.current(), each.member).subject for each in posted}
        return {each.member for each in posted}, subjects

    settings.SENDS_EMAIL = True
    for member in (cast.ann, cast.bo, cast.cy, cast.di):
        members.update(member, HOST, email=f"{member.pk}@example.org")
    challenge(cast.ann, cast.bo, cast.cy, cast.di)
    asked = "Ann Archer & Bo Baker challenge Cy Cooper & Di Diaz"
    assert told() == ({cast.bo, cast.cy, cast.di}, {asked})
    answer(cast.di, Challenge.objects.get(), "accept")
    accepted = "Cy Cooper & Di Diaz accepted the challenge from Ann Archer & Bo Baker"
    assert told() == ({cast.ann, cast.bo, cast.cy}, {accepted})


def test_it_ends_when_a_partner_leaves_or_is_erased(cast, made):
    members.leave(cast.bo, HOST)
    assert "left the club" in text_of(client_of(cast.ann).get(OWN))
    members.come_back(cast.bo, HOST)
    assert is_open(cast)
    erasure.erase(cast.di, HOST)
    assert not is_open(cast)
    assert Challenge.objects.get().note == ""


def test_it_follows_a_merge_unless_that_leaves_three_players(cast, made):
    merging.merge(cast.admin, cast.di, HOST)
    assert "challenge you and Cy Cooper" in text_of(client_of(cast.admin).get(OWN))
    merging.merge(cast.admin, cast.bo, HOST)
    assert not Challenge.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_back_all_four(cast, made):
    backup = archives.made()
    challenges.withdraw(made.pk, cast.bo)
    archives.restore(backup)
    assert Challenge.objects.open(cast.today).get().players == made.players

"""What members are told of their own results."""

from ratings.challenges import services as challenges
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST, SCREEN
from ratings.matches.services import matches, reports
from ratings.members.services import members
from ratings.models import Ladder, Match
from tests.admin_forms import MATCHES, decide
from tests.cast import URL, client_of, said, text_of


def read(member, path):
    return text_of(client_of(member).get(path))


def test_a_restored_result_is_not_said_to_be_voided(cast):
    match = cast.play(cast.ann, cast.bo)
    matches.void(match.pk, cast.admin)
    assert "was voided" in read(cast.ann, f"{URL}results/")
    matches.restore(match.pk, cast.admin)
    assert "was voided" not in read(cast.ann, f"{URL}results/")


def test_a_dispute_is_not_called_the_loss_of_someone_who_says_that_they_won(cast):
    reports.dispute(cast.report(cast.ann, cast.bo).pk, "I won", cast.bo)
    page = read(cast.bo, f"{URL}results/")
    assert "“Ann Archer beat Bo Baker” is disputed" in page and "Your loss" not in page


def test_a_result_says_who_reported_it(cast):
    own = cast.report(cast.ann, cast.bo)
    assert "Reported by Ann Archer" in read(cast.bo, f"{URL}results/{own.pk}/")
    other = reports.report(cast.ladder, cast.result(cast.bo, cast.cy), SCREEN)
    assert "on the clubhouse screen" in read(cast.bo, f"{URL}results/{other.pk}/")


def test_results_and_rulings_of_another_ladder_are_shown(cast):
    blitz = ladders.create(Ladder(name="Blitz", slug="blitz"), by=HOST)
    assert "Blitz:" not in read(cast.bo, f"{URL}results/")
    match = reports.report(blitz, cast.result(cast.ann, cast.bo), cast.ann)
    assert "Blitz: Your loss to Ann Archer was reported" in read(cast.bo, f"{URL}results/")
    decide(cast.admin, "reject", match)
    assert "Blitz: “Ann Archer beat Bo Baker” was rejected" in read(cast.bo, "/play/")
    assert "1 ruling on your results" in read(cast.bo, "/")


def test_a_challenge_that_was_accepted_is_called_off_and_not_declined(cast):
    challenge = challenges.make(cast.ladder, cast.ann, cast.bo.pk)
    challenges.accept(challenge.pk, cast.bo)
    page = said(client_of(cast.bo).post(f"{URL}challenges/{challenge.pk}/", {"do": "decline"}))
    assert "Called off." in page and "declined" not in page.lower()
    assert "called off" in read(cast.ann, f"{URL}challenges/")


def test_only_an_admin_rules_on_a_dispute(cast):
    confirmer, match = members.add("Connie", HOST, role="confirmer"), cast.play(cast.ann, cast.bo)
    reports.dispute(match.pk, "I won", cast.bo)
    assert "Let it stand" not in read(confirmer, f"{MATCHES}{match.pk}/change/")
    decide(confirmer, "confirm", Match.objects.get())
    assert Match.objects.get().disputes


def test_a_day_that_someone_else_has_reordered_is_not_put_back(cast):
    first, second = cast.play(cast.ann, cast.bo), cast.play(cast.bo, cast.cy)
    stale = {"seen": f"{first.pk},{second.pk}", f"number-{first.pk}": 1, f"number-{second.pk}": 2}
    matches.reorder(cast.ladder, cast.today, [second.pk, first.pk], HOST)
    assert "changed meanwhile" in said(
        client_of(cast.admin).post(f"{MATCHES}{first.pk}/order/", stale)
    )
    assert list(Match.objects.oldest_first()) == [second, first]


def test_an_opponent_can_say_yes_where_an_admin_confirms(cast):
    match = cast.report(cast.ann, cast.bo)
    address = f"{URL}results/{match.pk}/"
    assert "Yes, that is right" in read(cast.bo, address)
    client_of(cast.bo).post(address, {"do": "agree", "version": match.version})
    assert Match.objects.get().is_pending
    assert "Agreed by Bo Baker" in read(cast.ann, address)
    assert "Is it right?" not in read(cast.bo, "/play/")

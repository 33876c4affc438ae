from ratings.models import AuditEntry
from ratings.scores.scoring import Method, Scoring
from tests.cast import MARCH_2


def test_a_sport_fills_in_the_settings_and_moves_no_rating(cast):
    cast.base()
    cast.use_rules("fixed-20", MARCH_2)
    before = cast.ratings()
    cast.use_sport("squash")
    assert (cast.ladder.scoring, cast.ladder.colours) == (Scoring(Method.GAMES, 5, 11), False)
    assert [(rules.k, rules.draws) for rules in cast.ladder.timeline.all] == [
        (32, False),
        (20, False),
    ]
    assert cast.ratings() == before
    assert AuditEntry.objects.filter(code="draws_refused").count() == 1

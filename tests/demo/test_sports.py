from ratings.demo import services as demo
from ratings.ledger import services as ledger
from ratings.models import Ladder, Match


def sound_club(sport):
    demo.create(sport)
    for ladder in Ladder.objects.all():
        assert ladder.sport == sport and ledger.verify(ladder) == []
        assert all(ladder.scoring.is_usual(each.scoreline) for each in ladder.matches.all())
    return Ladder.objects.all()


def test_the_squash_club_has_games_a_margin_rule_and_a_retirement(db):
    [ladder] = sound_club("squash")
    assert ladder.timeline.first.usual_margin
    assert Match.objects.exclude(game_scores="").count() > 100
    assert not Match.objects.filter(event__isnull=False, count1=None).exists()
    assert Match.objects.rated().filter(ending="retired").exists()


def test_the_table_football_club_has_doubles_and_singles(db):
    doubles, singles = sound_club("table-football")
    assert doubles.matches.rated().filter(partner1__isnull=False, count1=10).count() > 100
    assert doubles.matches.filter(event__system="casual").exists()
    assert not singles.doubles and singles.matches.rated().exists()

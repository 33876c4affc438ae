from ratings.ledger import services as ledger
from ratings.ledger import writing
from ratings.models import Member, StartingPoint


def seed_many(cast, count):
    """Ranks "Player 0" and onwards on the ladder, with one replay for them all."""
    with writing.club(), writing.ladder(cast.ladder) as ladder:
        people = Member.objects.bulk_create(
            Member(name=f"Player {n}", key=f"player {n}", joined_on=cast.today)
            for n in range(count)
        )
        place = ladder.next_place(cast.today)
        StartingPoint.objects.bulk_create(
            StartingPoint(ladder=ladder, member=each, rating=1000 + n, place=place)
            for n, each in enumerate(people)
        )
        ledger.rerate(ladder)

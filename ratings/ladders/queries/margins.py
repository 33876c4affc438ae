from django.db.models import Avg, F
from django.db.models.functions import Abs

from ratings.elo.steps import DRAW
from ratings.ledger.cache import cached
from ratings.models import Club, Ladder
from ratings.scores.score import Ending


@cached
def mean_margin(club: Club, ladder: Ladder) -> float | None:
    """Over the ladder's decided, scored games, to one decimal."""
    scored = ladder.matches.rated().filter(count1__isnull=False)
    decided = scored.exclude(result=DRAW).exclude(ending=Ending.RETIRED.value)
    mean = decided.aggregate(mean=Avg(Abs(F("count1") - F("count2"))))["mean"]
    return round(float(mean), 1) if mean else None

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_lazy

from ratings.competitions.pairing.swiss import pair_swiss
from ratings.models.systems import Field, System, strongest_first
from ratings.scores.boards import Board, Kind


class Swiss(System):
    code = "swiss"
    label = gettext_lazy("Swiss")
    description = gettext_lazy(
        "Players on equal points meet, seeded afresh each round by their live ratings."
    )
    trf_type = "Swiss-System"
    allows_requested_byes = True
    needs_results_to_pair = True

    def pair(self, field: Field, allow_rematch: bool) -> list[Board]:
        paired = pair_swiss(
            field.ratings,
            field.rounds,
            seeds=field.lots,
            colours=field.colours,
            free_leaders=self.frees_leaders(field),
            allow_rematch=allow_rematch,
        )
        return paired + [Board(each, None, 0.5, None, Kind.REQUESTED_BYE) for each in field.byes]

    def frees_leaders(self, field: Field) -> bool:
        """Whether the leaders may break the limits on colours in the next round."""
        return False


class SwissSeededOnce(Swiss):
    code = "swiss_seeded_once"
    label = gettext_lazy("Swiss, seeded once")
    description = gettext_lazy(
        "As FIDE does it: the ratings at round 1 give seeds that last the whole event."
    )
    is_for_chess = True

    def draw(self, lots: Sequence[int], ratings: Mapping[int, float]) -> list[int]:
        """A late entrant goes in above the first seed with a lower rating."""
        seeds = list(lots)
        for late in strongest_first(ratings, but=lots):
            lower = (n for n, s in enumerate(seeds) if s in ratings and ratings[s] < ratings[late])
            seeds.insert(next(lower, len(seeds)), late)
        return seeds

    def frees_leaders(self, field: Field) -> bool:
        return len(field.rounds) + 1 == field.planned_rounds

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.competitions.pairing.casual import pair_casual
from ratings.competitions.pairing.casual_doubles import pair_casual_doubles
from ratings.errors import Refused
from ratings.models.systems import Field, System
from ratings.scores.boards import Board


class CasualNight(System):
    code = "casual"
    label = gettext_lazy("Casual night")
    description = gettext_lazy(
        "Whoever is free meets a near-rated opponent. In doubles, partners rotate."
    )
    takes_doubles = True
    pairs_whoever_is_free = True
    needs_results_to_finish = False
    days_to_play = 1  # A pairing that nobody played must not take the pair's game weeks later.
    recent_days = 28

    def pair(self, field: Field, allow_rematch: bool) -> list[Board]:
        free = {each: rating for each, rating in field.ratings.items() if each not in field.playing}
        if len(free) < (4 if field.doubles else 2) <= len(field.ratings):
            if field.doubles:
                cause = _("Fewer than four players are free: the others have a match to finish.")
            else:
                cause = _("Fewer than two players are free: the others have a match to finish.")
            advice = _("Enter its result, or mark it as not played.")
            raise Refused(f"{cause} {advice}")
        if field.doubles:
            return pair_casual_doubles(free, field.rounds)
        return pair_casual(free, field.rounds, field.met_lately)

    def planned_rounds(self, asked: int | None, drawn: int) -> int | None:
        return None

from ratings.elo.rules import PRESETS
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.ledger.audit import in_words
from ratings.models import Adjustment, AuditEntry
from tests.cast import MARCH_1


def test_the_log_words_each_change_to_a_ladder(cast):
    ladder, ann, kinds = cast.ladder, cast.ann.pk, Adjustment.Kind
    ladders.set_start(ladder, ann, 1600, 1, by=HOST)
    ladders.change_rules(ladder, PRESETS["classic"], MARCH_1, HOST)
    penalty = ladders.adjust(ladder, ann, kinds.POINTS, -10, MARCH_1, "Late", HOST)
    ladders.remove_adjustment(penalty, HOST)
    ladders.adjust(ladder, ann, kinds.STAND_AT, 1650, MARCH_1, "List", HOST)
    ladders.adjust(ladder, None, kinds.SEASON, 0.25, MARCH_1, "", HOST)
    assert [in_words(entry) for entry in AuditEntry.objects.order_by("pk")][-6:] == [
        "Changed the starting point from “no rating with 0 games” to “1600 with 1 game”.",
        "Changed the rules from 1 Mar 2026.",
        "Added an adjustment of −10.0 on 1 Mar 2026.",
        "Removed an adjustment of −10.0 on 1 Mar 2026.",
        "Added an adjustment to 1650 on 1 Mar 2026.",
        "Added a pull of 25% towards the start on 1 Mar 2026.",
    ]

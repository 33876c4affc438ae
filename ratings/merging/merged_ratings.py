"""What a merge does where both members have one of something that a player has only once."""

from django.db.models import F

from ratings.elo import places
from ratings.files.imports import starts
from ratings.ledger import day_order
from ratings.models import Adjustment, Ladder, Member, SeasonLine
from ratings.seasons.queries import AWARDS


def join(ladder: Ladder, kept: Member, gone: Member) -> list[int]:
    """Returns the places of any entries that it moved."""
    starts.join(ladder, kept.pk, gone.pk)
    _join_season_lines(ladder, kept, gone)
    return _put_own_rating_last(ladder, kept, gone)


def _put_own_rating_last(ladder: Ladder, kept: Member, gone: Member) -> list[int]:
    """Of two ratings set on one day, the later stands. The other is kept, for an undo."""
    stood = ladder.adjustments.filter(kind=Adjustment.Kind.STAND_AT).order_by("place")
    moved = []
    for other in stood.filter(member=gone):
        that_day = stood.filter(place__gte=places.on(other.day), place__lt=places.after(other.day))
        own = that_day.filter(member=kept).last()
        if own and own.place < other.place:
            day_order.move_before(ladder, other, own.place)
            moved.append(own.place)
    return moved


def _join_season_lines(ladder: Ladder, kept: Member, gone: Member) -> None:
    """The higher line stays, with the games and awards of both, and those below close up."""
    lines = SeasonLine.objects.filter(season__ladder=ladder, member__in=[kept, gone])
    highest: dict[int, SeasonLine] = {}
    for line in lines.order_by("pk"):
        if (higher := highest.setdefault(line.season_id, line)) is line:
            continue
        for field in ("gain", "games", "wins", "draws"):
            setattr(higher, field, getattr(higher, field) + getattr(line, field))
        for award in AWARDS:
            setattr(higher, award.flag, getattr(higher, award.flag) or getattr(line, award.flag))
        higher.save()
        line.delete()
        if line.rank:
            below = SeasonLine.objects.filter(season=line.season_id, rank__gt=line.rank)
            below.update(rank=F("rank") - 1)

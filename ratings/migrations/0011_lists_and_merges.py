"""Brings what lists and merges stored into today's form. No rating changes."""

from itertools import groupby, pairwise
from operator import attrgetter

from django.db import migrations
from django.db.models import Count, F, Q

NO_START = [None, 0]


def count_games_from_the_list_on(apps, schema_editor):
    """Only where the starting point already leads to the list's count."""
    Match, StartingPoint = (apps.get_model("ratings", name) for name in ("Match", "StartingPoint"))
    entries = apps.get_model("ratings", "ImportedMember").objects
    counted = entries.filter(adjustment__isnull=False, games__isnull=False)
    for entry in counted.select_related("adjustment"):
        stood, member = entry.adjustment, entry.member_id
        theirs = Q(player1=member) | Q(player2=member) | Q(partner1=member) | Q(partner2=member)
        rated = Match.objects.filter(theirs, ladder=stood.ladder_id, status="confirmed", kind="rated")
        played = rated.filter(place__lt=stood.place).aggregate(all=Count("pk"), events=Count("event"))
        start = StartingPoint.objects.filter(ladder=stood.ladder_id, member=member).first()
        # An event may be rated as a whole, after the list.
        if not played["events"] and max(0, entry.games - played["all"]) == (start.games if start else 0):
            stood.games = entry.games
            stood.save()


def chain_merged_starts(apps, schema_editor):
    """So that undoing one of a merged member's two lists leaves the other's rating."""
    merged = apps.get_model("ratings", "Alias").objects.values("member")
    entries = apps.get_model("ratings", "ImportedMember").objects.filter(
        member__in=merged, start_before__isnull=False, adjustment=None
    )
    entries = entries.annotate(ladder=F("imported__ladder")).order_by("ladder", "member_id", "pk")
    starts = apps.get_model("ratings", "StartingPoint").objects.values_list("rating", "games")
    for (ladder, member), theirs in groupby(list(entries), attrgetter("ladder", "member_id")):
        current = list(starts.filter(ladder=ladder, member=member).first() or NO_START)
        for earlier, later in pairwise(theirs):
            if later.start_before == NO_START and later.start_after == current:
                later.start_before = earlier.start_after
                later.save()


def join_season_lines(apps, schema_editor):
    lines = apps.get_model("ratings", "SeasonLine").objects.order_by("pk")
    each = lines.order_by().values("season", "member").annotate(lines=Count("pk"))
    for twice in list(each.filter(lines__gt=1)):
        highest, *others = lines.filter(season=twice["season"], member=twice["member"])
        for line in reversed(others):
            for field in ("gain", "games", "wins", "draws"):
                setattr(highest, field, getattr(highest, field) + getattr(line, field))
            for field in ("is_top", "is_most_improved", "is_most_active"):
                setattr(highest, field, getattr(highest, field) or getattr(line, field))
            line.delete()
            if line.rank:
                lines.filter(season=line.season_id, rank__gt=line.rank).update(rank=F("rank") - 1)
        highest.save()


class Migration(migrations.Migration):
    dependencies = [("ratings", "0010_systems_from_registry")]

    operations = [
        migrations.RunPython(count_games_from_the_list_on, migrations.RunPython.noop),
        migrations.RemoveField(model_name="importedmember", name="games"),
        migrations.RunPython(chain_merged_starts, migrations.RunPython.noop),
        migrations.RunPython(join_season_lines, migrations.RunPython.noop),
    ]

"""The two floors that every row is measured against."""

from time import perf_counter

from django.contrib.auth.decorators import login_required
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path
from django.utils.html import format_html

from clubladder.urls import urlpatterns as site
from ratings.elo.steps import Step
from ratings.models import Ladder, Match, RatingSnapshot
from ratings.services import bulk, ledger


@login_required
def bare_page(request):
    """A signed-in view through our middleware that makes one query and renders one line."""
    return HttpResponse(format_html("<p>{}</p>", Ladder.objects.all()[0].name))


urlpatterns = [path("bare/", bare_page), *site]


def bare_replay(ladder):
    """The seconds that it takes to read the matches, run plain Elo, and store two rows for each."""
    started = perf_counter()
    with transaction.atomic():
        played = Match.objects.filter(ladder=ladder).confirmed().oldest_first()
        ratings, rows = {}, []
        for pk, place, one, two, score in played.values_list(
            "pk", "place", "player1", "player2", "result"
        ):
            first, second = ratings.get(one, 1500.0), ratings.get(two, 1500.0)
            change = 32 * (score - 1 / (1 + 10 ** ((second - first) / 400)))
            ratings[one], ratings[two] = first + change, second - change
            rows.append((one, place, first + change, first, pk))
            rows.append((two, place, second - change, second, pk))
        RatingSnapshot.objects.all().delete()
        computed = ["member", "place", "rating", "before", "match"]
        text = ("form", "trend", "reason")
        rest = [each for each in Step._fields if each not in (*computed, "adjustment")]
        constants = {each: "" if each in text else 0 for each in rest} | {"ladder": ladder.pk}
        bulk.insert(RatingSnapshot, computed, rows, **constants)
    seconds = perf_counter() - started
    ledger.rerate(ladder)
    settle()
    return seconds


def settle():
    """What PostgreSQL's own housekeeping does within a minute of a large write."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

"""The two floors that every row is measured against."""

from time import perf_counter

from django.contrib.auth.decorators import login_required
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path
from django.utils.html import format_html

from clubladder.urls import urlpatterns as site
from ratings.elo.steps import Step
from ratings.ledger import services as ledger
from ratings.models import Ladder, Match, RatingSnapshot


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
            rows.append((one, place, first + change, first, pk, ladder.pk))
            rows.append((two, place, second - change, second, pk, ladder.pk))
        RatingSnapshot.objects.all().delete()
        store(rows)
    seconds = perf_counter() - started
    ledger.rerate(ladder)
    settle()
    return seconds


def store(rows):
    """With `executemany` or `COPY`. The columns that plain Elo has no use for are blank."""
    computed = ["member", "place", "rating", "before", "match", "ladder"]
    rest = [each for each in Step._fields if each not in (*computed, "adjustment")]
    blanks = tuple("" if each in ("form", "trend", "reason") else 0 for each in rest)
    table = RatingSnapshot._meta
    columns = [f'"{table.get_field(each).column}"' for each in computed + rest]
    target = f"{table.db_table} ({', '.join(columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + blanks)
        else:
            statement = f"INSERT INTO {target} VALUES ({', '.join('?' * len(columns))})"
            cursor.connection.executemany(statement, (row + blanks for row in rows))


def settle():
    """What PostgreSQL's own housekeeping does within a minute of a large write."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.actors import HOST


def queries(club):
    """Just after a write, when nothing is remembered."""
    client, counts = club.client("admin"), {}
    member = club.client("member")
    for route, address in club.addresses():
        with writing.club():
            ladders.update(club.cast.ladder, {}, HOST)
        with CaptureQueriesContext(connection) as made:
            (client if route.startswith("admin") else member).get(address).getvalue()
        counts[route] = len(made)
    return counts


def test_more_rows_take_no_more_queries(club):
    club.grow(2)
    few = queries(club)
    club.grow(5)
    assert {route: (few[route], n) for route, n in queries(club).items() if n > few[route]} == {}

"""What pages keep between requests is never stale, never another's, and never too much."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
import time_machine
from django.utils import timezone

from ratings.elo.steps import LOSS, WIN
from ratings.ledger import cache, writing
from ratings.ledger.actors import HOST
from ratings.ledger.roster import roster
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Club, Ladder
from tests.cast import URL, Cast, client_of, text_of


@pytest.fixture
def cast(transactional_db):
    return Cast()


def test_each_kind_of_write_shows_as_it_would_to_a_server_that_has_just_started(cast):
    ann, dee = client_of(cast.ann), members.add("Dee Dyer", HOST)
    long_ago = cast.today - timedelta(60)
    addresses = [URL, f"{URL}?show=unranked", f"{URL}players/{cast.ann.pk}/"]

    def rehearse():
        with writing.dry_run():
            cast.play(cast.cy, cast.bo)
            assert cast.table.rank(cast.cy.pk)

    played = []
    for write in [
        lambda: played.append(cast.play(cast.ann, cast.bo, WIN, long_ago)),
        lambda: played.append(cast.play(cast.ann, cast.bo)),
        lambda: played.append(cast.play(cast.ann, dee)),
        lambda: (rehearse(), cast.play(cast.ann, cast.bo)),
        lambda: matches.void(played[2].pk, HOST),
        lambda: cast.play(cast.ann, cast.cy, LOSS, long_ago, kind="friendly"),
        lambda: matches.correct(played[1].pk, played[1].as_result._replace(result=LOSS), HOST),
        lambda: matches.void(played[0].pk, HOST),
    ]:
        write()
        kept = [text_of(ann.get(each)) for each in addresses]
        cast.use_rules("fixed-32")  # The same rules, so all is replayed and read again.
        assert kept == [text_of(ann.get(each)) for each in addresses]


def test_an_answer_is_kept_for_one_revision_audience_language_and_day(cast, monkeypatch):
    @cache.cached
    def drawn(club, ladder, people):
        return object()

    def ask(for_visitor=False):
        club = Club.current()
        return drawn(club, Ladder.objects.get(), roster(club, for_visitor=for_visitor))

    answers = [ask(), ask(for_visitor=True)]
    with monkeypatch.context() as patch:
        patch.setattr(cache, "get_language", lambda: "de")
        answers.append(ask())
    with time_machine.travel(timezone.now() + timedelta(1)):
        answers.append(ask())
    assert ask() is answers[0]
    cast.play(cast.ann, cast.bo)
    answers.append(ask())
    cast.make_public()
    answers.append(ask())
    assert len(set(answers)) == 6


def test_a_row_without_a_revision_is_no_key(cast):
    with pytest.raises(TypeError, match="Member has no revision"):
        cache.cached(lambda club, member: member.name)(Club.current(), cast.ann)


def test_threads_that_ask_at_once_share_one_answer():
    club, together = Club(), Barrier(6)
    slow = cache.cached(lambda club: [sum(range(1_000_000))])

    def ask(_):
        together.wait()
        return slow(club)

    with ThreadPoolExecutor(6) as pool:
        assert len({id(each) for each in list(pool.map(ask, range(6)))}) == 1


@pytest.mark.parametrize("rows", [1, 3000], ids=["a few large texts", "many small rows"])
def test_the_cache_holds_no_more_than_its_bytes_whatever_the_size_of_an_answer(rows):
    club, size = Club(), 600_000

    @cache.cached
    def answer(club, number):
        return {row: (row / 7, "x" * (size // rows)) for row in range(rows)}

    @cache.cached
    def part(club, whole):
        return len(whole.rows)

    class Whole:
        def __init__(self, rows):
            self.rows = rows

    tracemalloc.start()
    try:
        for number in range(2 * cache.MAX_BYTES // size):
            part(club, Whole(answer(club, number)))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cache.MAX_BYTES / 2 < held < 1.2 * cache.MAX_BYTES
    assert answer(club, number) is answer(club, number)

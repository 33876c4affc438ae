"""Pages build on what they read before, which happens only outside a transaction."""

from datetime import timedelta

import pytest

from ratings.elo.steps import LOSS, WIN
from ratings.services import matches, members, writing
from ratings.services.actors import HOST
from tests.cast import URL, Cast, client_of, text_of


@pytest.fixture
def cast(transactional_db):
    return Cast()


def test_each_kind_of_write_shows_as_it_would_to_a_server_that_has_just_started(cast):
    ann, dee = client_of(cast.ann), members.add("Dee Dyer", HOST)
    long_ago = cast.today - timedelta(60)
    addresses = [URL, f"{URL}?show=unranked", f"{URL}players/{cast.ann.pk}/"]

    def rehearse():
        with writing.rehearsal():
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
        built_on = [text_of(ann.get(each)) for each in addresses]
        cast.use_rules("fixed-32")  # The same rules, so all is replayed and read again.
        assert built_on == [text_of(ann.get(each)) for each in addresses]

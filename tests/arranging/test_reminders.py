from datetime import timedelta

import pytest

from ratings.addresses import url
from ratings.competitions.services import events
from ratings.ledger import writing
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Board, Club, DailyNote, Mail, Round
from ratings.notifications import sending, services
from tests.cast import client_of


@pytest.fixture
def days_pass(settings, clock, mailoutbox):
    """Returns the day of the month, reader and subject of each reminder."""
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://ladder.example.org"

    def days_pass(days):
        got = []
        for _ in range(days):
            clock.shift(timedelta(1))
            before = len(mailoutbox)
            sending.send_due()
            DailyNote.objects.all().delete()  # as another server might find it after a restore
            sending.send_due()
            day = Club.current().today.day
            got += [(day, *each.to, each.subject) for each in mailoutbox[before:]]
        return sorted(each for each in got if "to play by" in each[2])

    return days_pass


def test_both_players_of_a_challenge_hear_once(cast, challenge, days_pass, mailoutbox):
    address = url("arrange_challenge", "main", challenge.pk)
    client_of(cast.ann).post(address, {"agreed_at": "2026-04-14T19:00"})
    subject = "1 match to play by 15 Apr 2026 · Test Club"
    assert days_pass(16) == [(12, "ann@example.org", subject), (12, "bo@example.org", subject)]
    body = mailoutbox[-1].body
    assert "You agreed on Tue 14 Apr, 19:00." in body and address in body


def test_a_rounds_fixtures_share_an_email_and_a_new_deadline_gets_its_own(cast, board, days_pass):
    members.update(cast.bo, HOST, wants_email=False)
    with events.editing(board.round.event):
        Board.objects.create(round=board.round, number=2, first=cast.ann, second=cast.cy)
    assert days_pass(7) == [(7, "ann@example.org", "2 matches to play by 10 Apr 2026 · Test Club")]
    cast.play(cast.ann, cast.bo)
    with writing.ladder(cast.ladder):
        Round.objects.update(deadline="2026-04-14")
    assert days_pass(8) == [(11, "ann@example.org", "1 match to play by 14 Apr 2026 · Test Club")]


def test_a_reminder_is_dropped_if_the_match_is_played_before_it_goes(cast, board, days_pass, clock):
    clock.shift(timedelta(6))
    services.post_daily_note(cast.today)
    assert Mail.objects.filter(kind=Mail.Kind.ROUND_ENDS).count() == 2
    cast.play(cast.ann, cast.bo)
    assert days_pass(1) == []

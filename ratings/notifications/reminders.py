"""One reminder before a deadline."""

from datetime import timedelta

from ratings.arranging import fixtures
from ratings.arranging.fixtures import Fixture
from ratings.ledger import outbox
from ratings.matches.queries.fixtures import all_open
from ratings.models import Board, Challenge, Club, Ladder, Mail, Reminder

NOTICE = timedelta(days=3)


def post_due(club: Club) -> None:
    """Call it under the lock. A player gets one email for all their fixtures of a round."""
    first, last = club.today, club.today + NOTICE
    Reminder.objects.filter(deadline__lt=first).delete()
    sent = set(Reminder.objects.values_list("kind", "about", "deadline"))
    boards = (board for ladder in Ladder.objects.all() for board in all_open(club, ladder))
    due = [
        ((Mail.Kind.ROUND_ENDS, board.pk, deadline), board.round_id, board.players)
        for board in boards
        if board.second_id and (deadline := board.round.deadline) and first <= deadline <= last
    ]
    accepted = Challenge.objects.filter(status=Challenge.Status.ACCEPTED, last_day__lte=last)
    due += [
        ((Mail.Kind.GAME_DUE, each.pk, each.last_day), each.pk, each.players)
        for each in accepted.open(first)
    ]
    readers: dict[tuple[str, int], set[int]] = {}
    new = []
    for (kind, row, deadline), about, players in due:
        if (kind, row, deadline) not in sent:
            new.append(Reminder(kind=kind, about=row, deadline=deadline))
            readers.setdefault((kind, about), set()).update(players)
    Reminder.objects.bulk_create(new)
    for (each_kind, about), members in readers.items():
        outbox.post(each_kind, members, about)


def still_to_play(mail: Mail, club: Club) -> list[Fixture]:
    """Those of the reader's that the email is about, while their deadline is near."""
    return [
        each
        for ladder in Ladder.objects.all()
        for each in fixtures.of(club, ladder, mail.member_id)
        if _subject(each) == (mail.kind, mail.about)
        and each.deadline
        and club.today <= each.deadline <= club.today + NOTICE
    ]


def _subject(fixture: Fixture) -> tuple[str, int]:
    if isinstance(fixture.row, Board):
        return Mail.Kind.ROUND_ENDS, fixture.row.round_id
    return Mail.Kind.GAME_DUE, fixture.row.pk

"""The emails that no other change causes: a link that is asked for, and the daily ones."""

from datetime import date

from ratings.ledger import outbox, writing
from ratings.models import DailyNote, JoinRequest, Mail, Match, Member
from ratings.notifications import reminders
from ratings.web import throttle

# A club shares its Wi-Fi, so one network address may ask for many members.
MAX_LINKS_PER_MAILBOX, MAX_LINKS_PER_CLIENT = 3, 40


def ask_for_links(address: str, client: str) -> None:
    """Queues a sign-in link for each member with this address, without telling if there is one."""
    # One transaction, so that a known address takes no more writes to the disk than another.
    with writing.lock():
        throttle.attempt(f"link-for:{address.casefold()}", MAX_LINKS_PER_MAILBOX)
        throttle.attempt(f"link-from:{client}", MAX_LINKS_PER_CLIENT)
        outbox.post(
            Mail.Kind.SIGN_IN, [each.pk for each in Member.objects.filter(email__iexact=address)]
        )


def post_daily_note(today: date) -> None:
    """The first call of a day, from whichever server, reminds players and admins."""
    done = DailyNote.objects.filter(day=today)
    if done.exists():
        return
    with writing.lock() as club:
        if done.exists():
            return
        DailyNote.objects.all().delete()
        DailyNote.objects.create(day=today)
        reminders.post_due(club)
        if Match.objects.waiting().exists() or JoinRequest.objects.exists():
            outbox.post(Mail.Kind.WAITING, [each.pk for each in Member.objects.admins()])

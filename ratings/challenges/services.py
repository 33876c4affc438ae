"""Making a challenge, answering it and taking it back."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.challenges import queries
from ratings.errors import Refused
from ratings.figures import ordinal
from ratings.ledger import actors, checks, outbox, writing
from ratings.ledger.roster import roster
from ratings.ledger.table import table
from ratings.models import Challenge, Club, Ladder, Mail, Member
from ratings.models.challenges import MAX_MESSAGE_LENGTH

Status = Challenge.Status

TO_ANSWER, TO_PLAY = timedelta(days=7), timedelta(days=14)
MAX_OPEN = 3  # made by one member on one ladder
MAX_PER_DAY = 10  # so that withdrawing and challenging again cannot flood a mailbox


def make(ladder: Ladder, by: Member, opponent: int, note: str = "") -> Challenge:
    """Challenges the opponent. Doing so again while that is open adds nothing."""
    actors.require_member(by)
    checks.check_text(note, "message", MAX_MESSAGE_LENGTH)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        own = ladder.challenges.filter(challenger=by)
        if made := own.filter(opponent=opponent).open(club.today).first():
            return made
        check(club, ladder, by.pk, opponent)
        if own.filter(made_on=club.today).count() >= MAX_PER_DAY:
            raise Refused(
                ngettext(
                    "You have made %(count)d challenge today. Try again tomorrow.",
                    "You have made %(count)d challenges today. Try again tomorrow.",
                    MAX_PER_DAY,
                )
                % {"count": MAX_PER_DAY}
            )
        challenge = ladder.challenges.create(
            challenger=by,
            opponent_id=opponent,
            note=note,
            made_on=club.today,
            last_day=club.today + TO_ANSWER,
            place=ladder.next_place(club.today),
        )
        outbox.post(Mail.Kind.CHALLENGE, [opponent], challenge.pk)
        return challenge


def check_ladder(ladder: Ladder) -> None:
    if ladder.doubles:
        raise Refused(
            _("Challenges are for singles, and %(ladder)s is a doubles ladder.")
            % {"ladder": ladder}
        )


def check(club: Club, ladder: Ladder, member: int, opponent: int) -> None:
    """Refuses a challenge that the ladder does not allow just now."""
    check_ladder(ladder)
    if member == opponent:
        raise Refused(_("You cannot challenge yourself."))
    checks.check_members([member, opponent], current=True)
    name = roster(club)[opponent].name
    running = list(ladder.challenges.of(member).open(club.today))
    if any(each.other_than(member) == opponent for each in running):
        raise Refused(_("You and %(name)s already have an open challenge.") % {"name": name})
    if sum(each.challenger_id == member for each in running) >= MAX_OPEN:
        raise Refused(
            ngettext(
                "You have %(count)d challenge open. Play or withdraw it first.",
                "You have %(count)d challenges open. Play or withdraw one first.",
                MAX_OPEN,
            )
            % {"count": MAX_OPEN}
        )
    reach = ladder.challenge_reach
    if reach and not queries.is_in_reach(now := table(club, ladder), reach, member, opponent):
        highest = ordinal(queries.highest_rank(now, reach, member))
        raise Refused(
            ngettext(
                "%(name)s is too far up. You may challenge %(count)d place above you, "
                "which reaches %(rank)s.",
                "%(name)s is too far up. You may challenge %(count)d places above you, "
                "which reaches %(rank)s.",
                reach,
            )
            % {"name": name, "count": reach, "rank": highest}
        )


def accept(challenge_id: int, by: Member) -> Challenge:
    return _change(challenge_id, Status.ACCEPTED, opponent=by)


def decline(challenge_id: int, by: Member) -> Challenge:
    """Also for calling off a game that one had accepted."""
    return _change(challenge_id, Status.DECLINED, opponent=by)


def withdraw(challenge_id: int, by: Member) -> Challenge:
    return _change(challenge_id, Status.WITHDRAWN, challenger=by)


def _change(challenge_id: int, status: Challenge.Status, **role: Member) -> Challenge:
    """Gives an open challenge a new status, if the member has that role in it."""
    actors.require_member(*role.values())
    with writing.lock() as club:
        own = Challenge.objects.filter(pk=challenge_id, **role)
        challenge = own.first()
        if challenge is None:
            raise Refused(_("This challenge is not yours to answer."))
        if challenge.status == status:
            return challenge
        if not own.open(club.today).exists():
            raise Refused(_("This challenge is no longer open."))
        if status != Status.WITHDRAWN:
            outbox.post(Mail.Kind.ANSWER, [challenge.challenger_id], challenge.pk)
        elif challenge.is_accepted:
            outbox.post(Mail.Kind.ANSWER, [challenge.opponent_id], challenge.pk)
        with writing.ladder(challenge.ladder_id):
            challenge.status = status
            if challenge.is_accepted:
                challenge.was_accepted, challenge.last_day = True, club.today + TO_PLAY
            challenge.save()
        return challenge

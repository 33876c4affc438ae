"""Making a challenge, answering it and taking it back."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.challenges import queries
from ratings.errors import Refused
from ratings.figures import ordinal
from ratings.ledger import actors, checks, outbox, writing
from ratings.ledger.describe import full_day
from ratings.ledger.roster import roster
from ratings.ledger.table import Table, table
from ratings.members import away
from ratings.models import Challenge, Club, Ladder, Mail, Member
from ratings.models.challenges import MAX_MESSAGE_LENGTH
from ratings.positions import services as positions

Status = Challenge.Status

MAX_OPEN = 3  # made by one member on one ladder
MAX_PER_DAY = 10  # so that withdrawing and challenging again cannot flood a mailbox


def make(
    ladder: Ladder,
    by: Member,
    opponent: int,
    note: str = "",
    *,
    partner: int | None = None,
    opponent2: int | None = None,
) -> Challenge:
    """Challenges the other side. Doing so again while that is open adds nothing."""
    actors.require_member(by)
    checks.check_text(note, "message", MAX_MESSAGE_LENGTH)
    seats = [by.pk, opponent, *filter(None, (partner, opponent2))]
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        own = ladder.challenges.filter(challenger=by)
        for made in own.open(club.today):
            if made.is_between(seats):
                return made
        check(club, ladder, seats)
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
            partner_id=partner,
            opponent2_id=opponent2,
            note=note,
            made_on=club.today,
            last_day=club.today + timedelta(ladder.days_to_answer),
            place=ladder.next_place(club.today),
        )
        positions.set_walkover(ladder, challenge, challenge.last_day + timedelta(1))
        outbox.post(Mail.Kind.CHALLENGE, seats[1:], challenge.pk)
        return challenge


def check(club: Club, ladder: Ladder, seats: Sequence[int]) -> None:
    """Refuses a challenge that the ladder does not allow just now.

    `seats` are the challenger and an opponent, then their partners.
    """
    member = seats[0]
    _check_seats(ladder, seats)
    away.check_here(club, seats[1::2])
    name = roster(club).names(seats[1::2])
    running = list(ladder.challenges.of(member).open(club.today))
    if any(each.is_between(seats) for each in running):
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
    if day := queries.too_soon(club, ladder, member).get(seats[1]):
        why = _("You and %(name)s have played lately. You may challenge them from %(day)s.")
        raise Refused(why % {"name": name, "day": full_day(day)})
    if reach := queries.reach_of(club, ladder, member):
        _check_reach(table(club, ladder), reach, seats, name)


def _check_seats(ladder: Ladder, seats: Sequence[int]) -> None:
    if len(seats) != (4 if ladder.doubles else 2):
        why = (
            _("%(ladder)s is a doubles ladder. Choose a partner and two opponents.")
            if ladder.doubles
            else _("%(ladder)s is a singles ladder. Choose one opponent.")
        )
        raise Refused(why % {"ladder": ladder})
    if seats[0] in seats[1::2]:
        raise Refused(_("You cannot challenge yourself."))
    if len(set(seats)) < len(seats):
        raise Refused(_("Doubles takes four different players."))
    checks.check_members(seats, current=True)


def _check_reach(now: Table, reach: int, seats: Sequence[int], name: str) -> None:
    if queries.is_in_reach(now, reach, seats):
        return
    if len(seats) == 2:
        why = ngettext(
            "%(name)s is too far up. You may challenge %(count)d place above you, "
            "which reaches %(rank)s.",
            "%(name)s is too far up. You may challenge %(count)d places above you, "
            "which reaches %(rank)s.",
            reach,
        )
    else:
        why = ngettext(
            "By their mean rating, %(name)s are too far up. Your pair may challenge "
            "%(count)d place above its own, which reaches %(rank)s.",
            "By their mean rating, %(name)s are too far up. Your pair may challenge "
            "%(count)d places above its own, which reaches %(rank)s.",
            reach,
        )
    highest = ordinal(queries.highest_rank(now, reach, seats[::2]))
    raise Refused(why % {"name": name, "count": reach, "rank": highest})


def accept(challenge_id: int, by: Member) -> Challenge:
    return _change(challenge_id, Status.ACCEPTED, by)


def decline(challenge_id: int, by: Member) -> Challenge:
    """Also for calling off a game that one had accepted."""
    return _change(challenge_id, Status.DECLINED, by)


def withdraw(challenge_id: int, by: Member) -> Challenge:
    return _change(challenge_id, Status.WITHDRAWN, by)


def _change(challenge_id: int, status: Challenge.Status, by: Member) -> Challenge:
    """Gives an open challenge a new status, if that is for the member's side to do."""
    actors.require_member(by)
    is_withdrawal = status == Status.WITHDRAWN
    with writing.lock() as club:
        own = Challenge.objects.of(by.pk).filter(pk=challenge_id)
        challenge = own.first()
        if challenge is None or (by.pk in challenge.challengers) != is_withdrawal:
            raise Refused(_("This challenge is not yours to answer."))
        if challenge.status == status:
            return challenge
        if not own.open(club.today).exists():
            raise Refused(_("This challenge is no longer open."))
        # Opponents who never accepted have lost nothing by a withdrawal.
        is_quiet = is_withdrawal and not challenge.is_accepted
        told = challenge.challengers if is_quiet else challenge.players
        outbox.post(Mail.Kind.ANSWER, set(told) - {by.pk}, challenge.pk)
        with writing.ladder(challenge.ladder_id) as ladder:
            challenge.status = status
            if challenge.is_accepted:
                challenge.was_accepted = True
                challenge.last_day = club.today + timedelta(ladder.days_to_play)
            challenge.save()
            walkover_on = club.today if status == Status.DECLINED else None
            positions.set_walkover(ladder, challenge, walkover_on)
        return challenge

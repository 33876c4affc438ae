"""Making one member of two who are the same person."""

from contextlib import ExitStack

from django.db.models import Min, Model, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.errors import Refused
from ratings.figures import grouped
from ratings.ledger import actors, describe, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.ledger.roster import roster
from ratings.members.services import members
from ratings.merging import audit, merged_ratings
from ratings.models import (
    Absence,
    Adjustment,
    Alias,
    AuditEntry,
    Board,
    Challenge,
    Club,
    Entrant,
    FormerName,
    Import,
    ImportedMember,
    Ladder,
    Match,
    MatchChange,
    Member,
    PositionEntry,
    RatingSnapshot,
    SeasonLine,
    Seed,
    StartingPoint,
)
from ratings.models.events import BOARD_SEATS
from ratings.models.matches import SEATS, MatchQuerySet
from ratings.positions.merging import keeping_the_higher

# Every column that points at a member; a test checks that none is missing. Sign-in links and emails
# are left out, since they must not open another account, and so is what re-rating writes again.
MOVED: dict[type[Model], tuple[str, ...]] = {
    Absence: ("member",),
    Adjustment: ("member",),
    Alias: ("member",),
    Board: BOARD_SEATS,
    Challenge: ("challenger", "opponent", "partner", "opponent2"),
    Entrant: ("member",),
    FormerName: ("member",),
    Import: ("by",),
    ImportedMember: ("member",),
    Match: (*SEATS, "reported_by"),
    MatchChange: (*SEATS, "by"),
    Member.groups.through: ("member",),
    AuditEntry: ("by", "member"),
    PositionEntry: ("member",),
    SeasonLine: ("member",),
    Seed: ("member", "partner"),
    StartingPoint: ("member",),
}


def check(one: Member, other: Member) -> None:
    """Refuses two members who cannot be one person."""
    if one.pk == other.pk:
        raise Refused(_("Choose two different members."))
    games = _games_of_both(one, other).active().oldest_first()
    if game := games.select_related("ladder").first():
        raise Refused(_two_people(one, other, game, more=games.count() - 1))
    for entrant in Entrant.objects.filter(member=one, event__is_finished=False):
        event = entrant.event
        drawn = event.entrants.filter(member=other, lot__isnull=False)
        boards = Board.objects.filter(round__event=event).values_list("round", *BOARD_SEATS)
        rounds = [{row[0] for row in boards if each.pk in row[1:]} for each in (one, other)]
        is_fixed = entrant.lot and event.pairing_system.draw_prevents_merging
        if (is_fixed and drawn.exists()) or rounds[0] & rounds[1]:
            raise Refused(
                _("%(one)s and %(other)s are both paired in “%(event)s”. Finish it first.")
                % {"one": one, "other": other, "event": event}
            )


def _two_people(one: Member, other: Member, game: Match, more: int) -> str:
    if more:
        cause = ngettext(
            "%(one)s and %(other)s played in the same game, so they are two people: "
            "%(headline)s on %(day)s (%(ladder)s), and %(count)s more game.",
            "%(one)s and %(other)s played in the same game, so they are two people: "
            "%(headline)s on %(day)s (%(ladder)s), and %(count)s more games.",
            more,
        )
    else:
        cause = _(
            "%(one)s and %(other)s played in the same game, so they are two people: "
            "%(headline)s on %(day)s (%(ladder)s)."
        )
    cause %= {
        "one": one,
        "other": other,
        "headline": describe.headline(game, roster(Club.current())),
        "day": describe.full_day(game.played_on),
        "ladder": game.ladder,
        "count": grouped(more),
    }
    advice = _("If that is a mistake, correct, void or reject it first.")
    return f"{cause} {advice}"


def merge(kept: Member, gone: Member, by: Actor) -> Member:
    """`kept` gets all that was `gone`'s, whose name is remembered for imports."""
    actors.require_admin(by)
    with writing.club() as club, ExitStack() as stack:
        kept, gone = members.fresh(kept), members.fresh(gone)
        check(kept, gone)
        if by == gone:
            raise Refused(
                _("You are signed in as %(name)s. Keep that member, and rename it after.")
                % {"name": gone}
            )
        stack.enter_context(keeping_the_higher(club, kept, gone))
        firsts = {
            ladder: [*_first_place(ladder, kept, gone), *merged_ratings.join(ladder, kept, gone)]
            for ladder in Ladder.objects.all()
        }
        if gone.left_on and not kept.left_on:
            gone.left_on = None  # As on any return, their forfeits in running events are undone.
            gone.save(update_fields=["left_on"])
        _drop_clashes(kept, gone)
        for table, fields in MOVED.items():
            for field in fields:
                table._base_manager.filter(**{field: gone}).update(**{field: kept})
        _join_accounts(kept, gone)
        both = [kept.pk, gone.pk]
        gone.delete()
        remembered = {"member": kept, "name": gone.name, "former_id": both[1]}
        Alias.objects.update_or_create(key=gone.key, defaults=remembered)
        audit.MERGED.log(by, member=kept.pk, name=gone.name)
        for ladder, first in firsts.items():
            with writing.ladder(ladder) as ladder:
                if first:
                    ledger.rerate(ladder, min(first), members=both)
        return kept


def _games_of_both(one: Member, other: Member) -> MatchQuerySet:
    both = [one, other]
    # The ids are fetched first, so that a caller's filters cannot lead to a slower query plan.
    near = Q(player1__in=both, player2__in=both) | Q(partner1__in=both) | Q(partner2__in=both)
    found = Match.objects.filter(near).involving(one.pk).involving(other.pk)
    return Match.objects.filter(pk__in=list(found.values_list("pk", flat=True)))


def _first_place(ladder: Ladder, kept: Member, gone: Member) -> list[int]:
    """Where the merge first makes a difference, if it does."""
    seeds = ladder.starting_points
    moving = [kept, gone] if seeds.filter(member=gone).exists() else [gone]
    sources: list[QuerySet] = [seeds.all(), RatingSnapshot.objects.filter(ladder=ladder)]
    firsts = (rows.filter(member__in=moving).aggregate(at=Min("place"))["at"] for rows in sources)
    return sorted(filter(None, firsts))[:1]


def _drop_clashes(kept: Member, gone: Member) -> None:
    """What would be there twice, or would set a member against themselves."""
    both = [kept, gone]
    Board.objects.of(kept.pk).of(gone.pk).delete()
    Challenge.objects.of(kept.pk).of(gone.pk).delete()
    _games_of_both(kept, gone).delete()  # None of them counts, or `check` would have refused.
    shared = list(gone.groups.filter(pk__in=kept.groups.all()))
    gone.groups.remove(*shared)
    twice = Entrant.objects.filter(event__in=Entrant.objects.filter(member=gone).values("event"))
    for own in twice.filter(member=kept):
        other = twice.get(member=gone, event=own.event_id)
        min(other, own, key=lambda each: (bool(each.lot), each.status == "here")).delete()

    # Undoing an import takes away only a member whom imports alone brought in.
    entries = ImportedMember.objects.all()
    if not all(entries.filter(member=each, is_new=True).exists() for each in both):
        entries.filter(member__in=both).update(is_new=False)
    # Nor does it take away a group, an address or a number that the member had from elsewhere.
    entries.filter(member__in=both, group__in=shared).update(group=None)
    for detail in ("email", "phone"):
        if stays := getattr(kept, detail):
            is_same = stays.casefold() == getattr(gone, detail).casefold()
            entries.filter(member__in=both if is_same else [gone]).update(
                **{f"gave_{detail}": False}
            )


def _join_accounts(kept: Member, gone: Member) -> None:
    role = max(kept.role, gone.role, key=Member.Role.values.index)
    if role != kept.role:
        kept.links.all().delete()
        kept.set_unusable_password()  # which ends every session
    if gone.role == role and gone.has_usable_password() and not kept.has_usable_password():
        kept.password = gone.password
    kept.role = role
    # What either showed to fewer people, or was never asked about, is not shown to more.
    with_details = [each for each in (kept, gone) if each.email or each.phone] or [kept]
    narrowest_first = ["", *Member.Audience.values]
    kept.contact_for = min((each.contact_for for each in with_details), key=narrowest_first.index)
    kept.email, kept.phone = kept.email or gone.email, kept.phone or gone.phone
    kept.wants_email = kept.wants_email and gone.wants_email
    kept.is_private = kept.is_private or gone.is_private
    kept.joined_on = min(kept.joined_on, gone.joined_on)
    kept.left_on = kept.left_on and gone.left_on and max(kept.left_on, gone.left_on)
    kept.last_login = max(filter(None, (kept.last_login, gone.last_login)), default=None)
    kept.save()

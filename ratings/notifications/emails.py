"""What each email says. It is written when it is sent, from the club as it is then."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings import names
from ratings.addresses import url
from ratings.figures import grouped
from ratings.ledger import describe
from ratings.ledger.actors import HOST
from ratings.ledger.roster import roster
from ratings.matches.services import reports
from ratings.members.services import sign_in
from ratings.models import Challenge, Club, JoinRequest, Link, Mail, Match, Member
from ratings.notifications import reminders

LINK_LASTS = timedelta(hours=1)


class Email(NamedTuple):
    subject: str
    paragraphs: list[str]
    path: str
    link: Link | None = None


def write(mail: Mail, club: Club, reader: Member) -> Email | None:
    """None where there is no longer anything to tell."""
    match mail.kind:
        case Mail.Kind.RESULT:
            return _result(mail.about, club, reader)
        case Mail.Kind.CHALLENGE:
            return _challenge(mail.about, club)
        case Mail.Kind.ANSWER:
            return _answer(mail.about, club, reader)
        case Mail.Kind.SIGN_IN:
            return _sign_in(reader)
        case Mail.Kind.WAITING:
            return _waiting()
        case Mail.Kind.ROUND_ENDS | Mail.Kind.GAME_DUE:
            return _reminder(mail, club)
    raise ValueError(f"“{mail.kind}” is not a kind of email.")


def subject(email: Email, club: Club) -> str:
    # The dot is not ASCII, so the whole subject is encoded, even a name that looks encoded itself.
    return _one_line(f"{email.subject} · {club.name}")


def body(email: Email, mail: Mail, reader: Member) -> str:
    site = settings.PUBLIC_URL
    greeting = _("Hello %(name)s,") % {"name": reader.name}
    ending = (
        _("If you did not ask for this, you need do nothing.")
        if mail.kind == Mail.Kind.SIGN_IN
        else _("To stop these emails, go to %(address)s") % {"address": site + url("account")}
    )
    parts = [greeting, *email.paragraphs, site + email.path, ending]
    return "\n\n".join(map(_one_line, parts)) + "\n"


def _one_line(text: str) -> str:
    # What people typed can then start neither a header nor a paragraph, nor reverse a line.
    return " ".join(names.DIRECTION_MARKS.sub("", text).split())


def _result(match_id: int, club: Club, reader: Member) -> Email | None:
    match = Match.objects.filter(pk=match_id).select_related("ladder").first()
    if not (match and match.is_active and reader.pk in match.players):
        return None
    people, ladder = roster(club), match.ladder
    headline = describe.scored_headline(match, people)
    values = {"headline": headline, "ladder": ladder, "day": describe.full_day(match.played_on)}
    if match.reported_by_id:
        values["name"] = people[match.reported_by_id].name
        news = _("%(name)s reported a game on %(ladder)s, played %(day)s: %(headline)s.")
    else:
        news = _(
            "The clubhouse screen reported a game on %(ladder)s, played %(day)s: %(headline)s."
        )
    if reports.may_agree(match, ladder, reader):
        advice = _("Confirm it or dispute it here:")
    elif match.is_confirmed:
        advice = _("It counts already. If it is wrong, dispute it here:")
    else:
        advice = _("It waits to be confirmed. If it is wrong, dispute it here:")
    return Email(
        _("A result to check: %(headline)s") % values,
        [news % values, advice],
        url("result", ladder.slug, match.pk),
    )


def _challenge(challenge_id: int, club: Club) -> Email | None:
    challenge = Challenge.objects.filter(pk=challenge_id).open(club.today).first()
    if challenge is None or challenge.is_accepted:
        return None
    if challenge.partner_id:
        return _between_pairs(challenge, club)
    values = {
        "name": challenge.challenger.name,
        "ladder": challenge.ladder,
        "message": challenge.note,
        "day": describe.full_day(challenge.last_day),
    }
    walkover = _("If you decline, or do not answer in time, they win by a walkover.")
    return Email(
        _("%(name)s challenges you") % values,
        [
            _("%(name)s challenges you to a game on %(ladder)s.") % values,
            *([_("Their message: “%(message)s”") % values] if challenge.note else []),
            *([walkover] if challenge.ladder.walkovers else []),
            _("See the stakes, and answer by %(day)s:") % values,
        ],
        url("challenges", challenge.ladder.slug),
    )


def _answer(challenge_id: int, club: Club, reader: Member) -> Email | None:
    challenge = Challenge.objects.filter(pk=challenge_id).first()
    if challenge is None:
        return None
    if challenge.partner_id:
        return _between_pairs(challenge, club)
    is_withdrawn = challenge.status == Challenge.Status.WITHDRAWN
    if is_withdrawn and reader.pk == challenge.challenger_id:
        return None
    if challenge.is_called_off:
        title = _("%(name)s called off your game")
        paragraphs = [_("%(name)s called off your game on %(ladder)s.")]
    elif is_withdrawn:
        title = _("%(name)s withdrew their challenge")
        paragraphs = [_("%(name)s withdrew their challenge on %(ladder)s.")]
    elif challenge.is_accepted:
        title = _("%(name)s accepted your challenge")
        paragraphs = [
            _("%(name)s accepted your challenge on %(ladder)s."),
            _("Play by %(day)s, and report the game:"),
        ]
    else:
        title = _("%(name)s declined your challenge")
        paragraphs = [_("%(name)s declined your challenge on %(ladder)s.")]
    values = {
        "name": roster(club).names(challenge.opponents_of(reader.pk)),
        "ladder": challenge.ladder,
        "day": describe.full_day(challenge.last_day),
    }
    path = url("challenges", challenge.ladder.slug)
    return Email(title % values, [each % values for each in paragraphs], path)


def _between_pairs(challenge: Challenge, club: Club) -> Email:
    """It names both pairs, and so reads the same for a partner as for an opponent."""
    people = roster(club)
    values = {
        "first": people.names(challenge.challengers),
        "second": people.names(challenge.opponents),
        "name": people[challenge.challenger_id].name,
        "ladder": challenge.ladder,
        "message": challenge.note,
        "day": describe.full_day(challenge.last_day),
    }
    more = []
    if challenge.is_called_off:
        title = _("The game of %(first)s against %(second)s is called off")
    elif challenge.status == Challenge.Status.WITHDRAWN:
        title = _("%(first)s withdrew their challenge to %(second)s")
    elif challenge.status == Challenge.Status.DECLINED:
        title = _("%(second)s declined the challenge from %(first)s")
    elif challenge.is_accepted:
        title = _("%(second)s accepted the challenge from %(first)s")
        more = [_("Play by %(day)s, and report the game:")]
    else:
        title = _("%(first)s challenge %(second)s")
        more = [_("%(name)s: “%(message)s”")] if challenge.note else []
        more.append(_("Either opponent can answer by %(day)s. See the stakes:"))
    paragraphs = [f"{challenge.ladder}: {title % values}", *(each % values for each in more)]
    return Email(title % values, paragraphs, url("challenges", challenge.ladder.slug))


def _reminder(mail: Mail, club: Club) -> Email | None:
    if not (due := reminders.still_to_play(mail, club)):
        return None
    people, paragraphs = roster(club), []
    for fixture in due:
        assert fixture.deadline
        values = {
            "label": fixture.label,
            "name": people.names(fixture.opponents_of(mail.member_id)),
            "day": describe.full_day(fixture.deadline),
        }
        paragraphs.append(_("%(label)s: you have until %(day)s to play %(name)s.") % values)
        if when := fixture.row.agreed_at:
            with timezone.override(club.time_zone):
                paragraphs.append(_("You agreed on %(time)s.") % {"time": describe.moment(when)})
        paragraphs.append(settings.PUBLIC_URL + fixture.address)
    title = ngettext(
        "%(count)d match to play by %(day)s", "%(count)d matches to play by %(day)s", len(due)
    )
    paragraphs.append(_("If you have played, report the result:"))
    return Email(
        title % {"count": len(due), "day": values["day"]},
        paragraphs,
        url("report", due[0].ladder.slug),
    )


def _sign_in(reader: Member) -> Email:
    sharing = Member.objects.current().filter(email__iexact=reader.email).exclude(pk=reader.pk)
    if reader.is_staff and sharing.exists():
        why = _(
            "Someone asked for a sign-in link. You help to run the club and another member uses "
            "this address too, so this email holds no link to your account."
        )
        advice = _("Ask an admin for a link, or sign in with your password:")
        title = _("No sign-in link for %(name)s") % {"name": reader.name}
        return Email(title, [why, advice], url("sign_in"))
    [link] = sign_in.sign_in_links([reader], HOST, LINK_LASTS)
    advice = _("This link signs you in. It works once, within an hour:")
    return Email(_("Sign-in link for %(name)s") % {"name": reader.name}, [advice], link.path, link)


def _waiting() -> Email | None:
    results = Match.objects.waiting().filter(disputes=0).count()
    disputes = Match.objects.waiting().filter(disputes__gt=0).count()
    joins = JoinRequest.objects.count()
    totals = (
        (results, ngettext("%(num)s result to confirm", "%(num)s results to confirm", results)),
        (disputes, ngettext("%(num)s dispute", "%(num)s disputes", disputes)),
        (joins, ngettext("%(num)s request to join", "%(num)s requests to join", joins)),
    )
    listed = ", ".join(label % {"num": grouped(total)} for total, label in totals if total)
    if not listed:
        return None
    news = _("Waiting for an admin: %(list)s.") % {"list": listed}
    return Email(listed, [news], url("admin:index"))

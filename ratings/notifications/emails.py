"""What each email says. It is written when it is sent, from the club as it is then."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings

from ratings import names
from ratings.figures import count
from ratings.ledger import describe
from ratings.ledger.actors import HOST
from ratings.ledger.roster import roster
from ratings.matches.services import reports
from ratings.members.services import sign_in
from ratings.models import Challenge, Club, JoinRequest, Link, Mail, Match, Member

LINK_LASTS = timedelta(hours=1)


class Letter(NamedTuple):
    subject: str
    paragraphs: list[str]
    path: str
    link: Link | None = None


def write(mail: Mail, club: Club, reader: Member) -> Letter | None:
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
    raise ValueError(f"“{mail.kind}” is not a kind of email.")


def subject(letter: Letter, club: Club) -> str:
    # The dot is not ASCII, so the whole subject is encoded, even a name that looks encoded itself.
    return _one_line(f"{letter.subject} · {club.name}")


def body(letter: Letter, mail: Mail, reader: Member) -> str:
    ending = (
        "If you did not ask for this, you need do nothing."
        if mail.kind == Mail.Kind.SIGN_IN
        else f"To stop these emails, go to {settings.PUBLIC_URL}/account/"
    )
    parts = [f"Hello {reader.name},", *letter.paragraphs, settings.PUBLIC_URL + letter.path, ending]
    return "\n\n".join(map(_one_line, parts)) + "\n"


def _one_line(text: str) -> str:
    # What people typed can then start neither a header nor a paragraph, nor reverse a line.
    return " ".join(names.DIRECTION_MARKS.sub("", text).split())


def _result(match_id: int, club: Club, reader: Member) -> Letter | None:
    match = Match.objects.filter(pk=match_id).select_related("ladder").first()
    if not (match and match.is_active and reader.pk in match.players):
        return None
    people, ladder = roster(club), match.ladder
    reporter = people[match.reported_by_id].name if match.reported_by_id else "The clubhouse screen"
    kind = "" if match.kind == Match.Kind.RATED else f" ({match.kind})"
    headline = describe.headline(match, people) + kind
    if reports.may_agree(match, ladder, reader):
        advice = "Confirm it or dispute it here:"
    else:
        state = "It counts already." if match.is_confirmed else "It waits to be confirmed."
        advice = f"{state} If it is wrong, dispute it here:"
    news = f"{reporter} reported a game on {ladder}, played {describe.full_day(match.played_on)}:"
    return Letter(
        f"A result to check: {headline}",
        [f"{news} {headline}.", advice],
        f"{ladder.url}results/{match.pk}/",
    )


def _challenge(challenge_id: int, club: Club) -> Letter | None:
    challenge = Challenge.objects.filter(pk=challenge_id).open(club.today).first()
    if challenge is None or challenge.is_accepted:
        return None
    news = f"{challenge.challenger.name} challenges you"
    return Letter(
        news,
        [
            f"{news} to a game on {challenge.ladder}.",
            *([f"Their message: “{challenge.note}”"] if challenge.note else []),
            f"See the stakes, and answer by {describe.full_day(challenge.last_day)}:",
        ],
        f"{challenge.ladder.url}challenges/",
    )


def _answer(challenge_id: int, club: Club, reader: Member) -> Letter | None:
    challenge = Challenge.objects.filter(pk=challenge_id).first()
    if challenge is None:
        return None
    is_withdrawn = challenge.status == Challenge.Status.WITHDRAWN
    if is_withdrawn and reader.pk == challenge.challenger_id:
        return None
    other = roster(club)[challenge.other_than(reader.pk)].name
    deed = "withdrew their" if is_withdrawn else f"{challenge.status} your"
    news = (
        f"{other} called off your game" if challenge.is_called_off else f"{other} {deed} challenge"
    )
    paragraphs = [f"{news} on {challenge.ladder}."]
    if challenge.is_accepted:
        paragraphs.append(f"Play by {describe.full_day(challenge.last_day)}, and report the game:")
    return Letter(news, paragraphs, f"{challenge.ladder.url}challenges/")


def _sign_in(reader: Member) -> Letter:
    sharing = Member.objects.current().filter(email__iexact=reader.email).exclude(pk=reader.pk)
    if reader.is_staff and sharing.exists():
        why = (
            "Someone asked for a sign-in link. You help to run the club and another member uses "
            "this address too, so this email holds no link to your account."
        )
        advice = "Ask an admin for a link, or sign in with your password:"
        return Letter(f"No sign-in link for {reader.name}", [why, advice], "/sign-in/")
    [link] = sign_in.sign_in_links([reader], HOST, LINK_LASTS)
    advice = "This link signs you in. It works once, within an hour:"
    return Letter(f"Sign-in link for {reader.name}", [advice], link.path, link)


def _waiting() -> Letter | None:
    waiting = Match.objects.waiting()
    totals = (
        (waiting.filter(disputes=0).count(), "result to confirm", "results to confirm"),
        (waiting.filter(disputes__gt=0).count(), "dispute", "disputes"),
        (JoinRequest.objects.count(), "request to join", "requests to join"),
    )
    listed = ", ".join(count(*total) for total in totals if total[0])
    return Letter(listed, [f"Waiting for an admin: {listed}."], "/admin/") if listed else None

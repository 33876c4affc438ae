"""All that a member has to do, on all their ladders."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from markupsafe import Markup

from ratings.challenges import services as challenges
from ratings.dashboards.queries import agenda, suggestions
from ratings.elo.steps import LOSS, WIN
from ratings.errors import Refused
from ratings.ladders.queries import what_if
from ratings.ledger.cache import cached
from ratings.ledger.table import table
from ratings.matches.forms.report import seats_of
from ratings.matches.queries import feed
from ratings.matches.views.matches import agree
from ratings.models import Challenge, Club, Ladder, Match, Standing
from ratings.web.access import FORM, Who, page
from ratings.web.ids import id_or_none
from ratings.web.jinja import macro
from ratings.web.visit import Visit


@page(Who.MEMBERS, FORM)
def play(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        visit.tell(_answer(visit))
        return redirect(visit.request.path)
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    club, me = visit.club, visit.me.pk
    ladders = sorted(visit.ladders, key=lambda each: each != visit.ladder)
    notices = feed.notices(club, visit.ladders, me)
    return visit.render(
        "dashboards/play.html",
        ladders={each.pk: each for each in ladders},
        to_agree=[match for match in notices.waiting if match.pk in notices.to_check],
        to_answer=[each for ladder in ladders for each in agenda.to_answer(club, ladder, me)],
        unanswered=[each for ladder in ladders for each in agenda.unanswered(club, ladder, me)],
        groups=agenda.to_play(club, ladders, me),
        others=notices._replace(
            waiting=[match for match in notices.waiting if match.pk not in notices.to_check]
        ),
        suggested={
            each: suggestions.opponents(club, each, me) for each in _singles(visit, ladders)
        },
        seats_of=seats_of,
        stakes=lambda ladder, seats: _stakes(club, ladder, tuple(seats)),
    )


def _answer(visit: Visit) -> str:
    sent, me = visit.request.POST, visit.me
    if match_id := id_or_none(sent.get("agree", "")):
        return agree(visit, get_object_or_404(Match.objects.of(me.pk), pk=match_id))
    if challenge_id := id_or_none(sent.get("accept", "")):
        challenges.accept(get_object_or_404(Challenge.objects.of(me.pk), pk=challenge_id).pk, me)
        return _("Accepted. Report the game when you have played it.")
    raise Refused(_("Here you can agree to a result, or accept a challenge."))


def _singles(visit: Visit, ladders: Sequence[Ladder]) -> list[Ladder]:
    """The one that they came from, and any other on which they have a rating."""
    singles = [each for each in ladders if not each.doubles]
    others = [each for each in singles if each != visit.ladder]
    rated = _rated_on(visit.club, others, visit.me.pk) if others else set()
    return [each for each in singles if each == visit.ladder or each.pk in rated]


@cached
def _rated_on(club: Club, ladders: Sequence[Ladder], member: int) -> set[int]:
    own = Standing.objects.filter(ladder__in=ladders, member=member)
    return set(own.values_list("ladder", flat=True))


@cached
def _stakes(club: Club, ladder: Ladder, seats: tuple[int, ...]) -> Markup:
    now = table(club, ladder)
    loss = what_if.steps(now, seats, LOSS)[0]
    draw = macro("dashboards/parts/play.html", "stakes")
    return draw(what_if.outcome(now, seats, WIN), loss, now.rank(seats[0]))

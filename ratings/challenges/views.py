from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.challenges import services
from ratings.challenges.forms import ChallengeForm
from ratings.challenges.queries import candidates, ended_for, open_for
from ratings.errors import Refused
from ratings.ladders.queries import what_if
from ratings.web.access import ACTION, FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.visit import Visit

MAX_OFFERED = 12
MAX_ENDED_SHOWN = 10
MAX_WITH_STAKES = 10

ANSWERS = {
    "accept": (services.accept, gettext_lazy("Accepted. Report the game when you have played it.")),
    "decline": (services.decline, gettext_lazy("Declined.")),
    "withdraw": (services.withdraw, gettext_lazy("Withdrawn.")),
}


@page(Who.MEMBERS)
def own(visit: Visit) -> HttpResponse:
    services.check_ladder(visit.ladder)
    me = visit.me.pk
    running = open_for(visit.club, visit.ladder, me)
    return visit.render(
        "challenges/challenges.html",
        running=running,
        stakes_of={each: _stakes(visit, each.other_than(me)) for each in running[:MAX_WITH_STAKES]},
        ended=ended_for(visit.ladder, me, running, MAX_ENDED_SHOWN),
    )


@page(Who.MEMBERS, FORM)
def new(visit: Visit) -> HttpResponse:
    ladder, me = visit.ladder, visit.me
    services.check_ladder(ladder)
    if (asked := visit.number("opponent")) is None:
        return _choose(visit)
    opponent = visit.person(asked)

    def make(note: str) -> HttpResponse:
        services.make(ladder, me, opponent.id, note)
        visit.tell(_("You have challenged %(name)s.") % {"name": opponent.name})
        return redirect("challenges", ladder.slug)

    if visit.request.method != "POST" or opponent.id == me.pk:
        try:
            services.check(visit.club, ladder, me.pk, opponent.id)
        except Refused as refusal:
            return _choose(visit, str(refusal))
    return form_page(
        visit,
        "challenges/challenge.html",
        bound(visit, ChallengeForm),
        make,
        opponent=opponent,
        outcomes=_stakes(visit, opponent.id),
        to_answer=services.TO_ANSWER.days,
        to_play=services.TO_PLAY.days,
    )


@page(Who.MEMBERS, ACTION)
def answer(visit: Visit, challenge_id: int) -> HttpResponse:
    get_object_or_404(visit.ladder.challenges.of(visit.me.pk), pk=challenge_id)
    if (verb := visit.request.POST.get("do")) not in ANSWERS:
        raise Refused(_("A challenge can be accepted, declined or withdrawn."))
    act, done = ANSWERS[verb]
    visit.tell(_("Called off.") if act(challenge_id, visit.me).is_called_off else str(done))
    return redirect("challenges", visit.ladder.slug)


def _choose(visit: Visit, refusal: str = "") -> HttpResponse:
    now, me = visit.table, visit.me.pk
    reach = visit.ladder.challenge_reach
    found = candidates(now, visit.people, reach, me, visit.text("q"), MAX_OFFERED)
    offered = {
        each: [what_if.steps(now, (me, each), result)[0] for result in what_if.results(now)]
        for each in found
    }
    return visit.render("challenges/challenge_whom.html", offered=offered, refusal=refusal)


def _stakes(visit: Visit, opponent: int) -> list[what_if.Outcome]:
    seats = visit.me.pk, opponent
    return [what_if.outcome(visit.table, seats, each) for each in what_if.results(visit.table)]

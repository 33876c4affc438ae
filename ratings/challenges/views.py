from collections.abc import Sequence
from typing import cast

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.challenges import services
from ratings.challenges.forms import ChallengeForm
from ratings.challenges.queries import candidates, ended_for, open_for, reach_of, too_soon
from ratings.errors import Refused
from ratings.ladders.queries import what_if
from ratings.members.away import away_today
from ratings.web.access import ACTION, FORM, Who, page
from ratings.web.form_pages import bound, form_page
from ratings.web.picker import OFFERED, SEATS, lineup, seated, sides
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
    me = visit.me.pk
    running = open_for(visit.club, visit.ladder, me)
    return visit.render(
        "challenges/challenges.html",
        running=running,
        stakes_of={each: _stakes(visit, each.seats_for(me)) for each in running[:MAX_WITH_STAKES]},
        ended=ended_for(visit.ladder, me, running, MAX_ENDED_SHOWN),
    )


@page(Who.MEMBERS, FORM)
def new(visit: Visit) -> HttpResponse:
    ladder, me = visit.ladder, visit.me
    choose = _choose_three if ladder.doubles else _choose
    try:
        chosen = _three_chosen(visit) if ladder.doubles else {}
    except Refused as refusal:
        return choose(visit, str(refusal))
    if not ladder.doubles and (opponent := visit.number("opponent")) is not None:
        chosen = {"opponent": visit.person(opponent).id}
    if not chosen:
        return choose(visit)
    seats = me.pk, *chosen.values()
    opponents = visit.people.names(seats[1::2])

    def make(note: str) -> HttpResponse:
        services.make(ladder, me, note=note, **chosen)
        visit.tell(_("You have challenged %(name)s.") % {"name": opponents})
        return redirect("challenges", ladder.slug)

    if visit.request.method != "POST" or len(set(seats)) < len(seats):
        try:
            services.check(visit.club, ladder, seats)
        except Refused as refusal:
            return choose(visit, str(refusal))
    return form_page(
        visit,
        "challenges/challenge.html",
        bound(visit, ChallengeForm),
        make,
        seats=seats,
        opponents=opponents,
        outcomes=_stakes(visit, seats),
    )


@page(Who.MEMBERS, ACTION)
def answer(visit: Visit, challenge_id: int) -> HttpResponse:
    get_object_or_404(visit.ladder.challenges.of(visit.me.pk), pk=challenge_id)
    if (verb := visit.request.POST.get("do")) not in ANSWERS:
        raise Refused(_("A challenge can be accepted, declined or withdrawn."))
    act, done = ANSWERS[verb]
    visit.tell(_("Called off.") if act(challenge_id, visit.me).is_called_off else str(done))
    return redirect("challenges", visit.ladder.slug)


def _three_chosen(visit: Visit) -> dict[str, int]:
    """The other players, by seat. It is empty while they are being picked."""
    sent = visit.request.GET
    groups = lineup(sides(sent), {}, visit.people, (), visit.me.pk).ticked
    is_searching = "find" in sent or visit.request.htmx.trigger_name == "lineup_search"
    if is_searching or not (groups["partner"] or "stakes" in sent):
        return {}
    seats = seated(groups, visit.me.pk)
    return {seat: cast(int, seats[seat]) for seat in SEATS[1:]}


def _choose(visit: Visit, refusal: str = "") -> HttpResponse:
    now, me = visit.table, visit.me.pk
    reach = reach_of(visit.club, visit.ladder, me)
    resting = {*too_soon(visit.club, visit.ladder, me), *away_today(visit.club)}
    found = candidates(now, visit.people, reach, me, visit.text("q"), MAX_OFFERED)
    offered = {
        each: [what_if.steps(now, (me, each), result)[0] for result in what_if.results(now)]
        for each in found
        if each not in resting
    }
    return visit.render(
        "challenges/challenge_whom.html", offered=offered, reach=reach, refusal=refusal
    )


def _choose_three(visit: Visit, refusal: str = "") -> HttpResponse:
    me, people = visit.me.pk, visit.people
    near = what_if.nearest(visit.table, people, me, OFFERED)
    everyone = lineup(sides(visit.request.GET), visit.request.GET, people, near, without=me)
    return visit.render("challenges/challenge_pairs.html", everyone=everyone, refusal=refusal)


def _stakes(visit: Visit, seats: Sequence[int]) -> list[what_if.Outcome]:
    return [what_if.outcome(visit.table, seats, each) for each in what_if.results(visit.table)]

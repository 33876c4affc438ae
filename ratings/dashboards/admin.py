"""The admin's first page: what waits for a decision."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from ratings import names
from ratings.accounts import services as accounts
from ratings.ledger.cache import cached
from ratings.ledger.roster import Person, Roster
from ratings.matches.admin.decisions import DECISIONS, decide
from ratings.matches.queries import waiting
from ratings.members.near import near_matches
from ratings.models import Alias, Club, JoinRequest, Match
from ratings.web import alerts
from ratings.web.admin.base import Request, people_of, show
from ratings.web.ids import parse_ids

MAX_SHOWN = 30
TICKS = "ticks"  # A session key: the ticks that the admin changed, by result and version


def queue(request: Request) -> HttpResponse:
    if request.method == "POST":
        _keep_ticks(request)
        if opened := parse_ids(request.POST.getlist("open")):
            return redirect("admin:ratings_match_change", opened[0])
        _act(request)
        return redirect("admin:index")
    people = people_of(request)
    shown = waiting.queue(MAX_SHOWN)
    joining = list(JoinRequest.objects.all()[:MAX_SHOWN]) if request.user.is_admin else []
    known = {person.key: person for person in people.values()} if joining else {}
    if joining:  # Approving takes a name from before a merge to mean that member too.
        known = {key: people[pk] for key, pk in Alias.objects.values_list("key", "member")} | known
    return show(
        request,
        "dashboards/admin/waiting.html",
        _("Waiting"),
        waiting=[(each, _is_ticked(request, each)) for each in waiting.review(shown, people)],
        more=Match.objects.waiting().count() - MAX_SHOWN if len(shown) == MAX_SHOWN else 0,
        joining=[
            (each, known.get(names.key(each.name)), _look_alikes(request.club, each.name, people))
            for each in joining
        ],
        namesakes=people.namesakes if request.user.is_admin else [],
        alert=alerts.current(),
        is_new=not Match.objects.exists(),
    )


def _keep_ticks(request: Request) -> None:
    """Deciding on one result must not undo what was ticked or unticked beside it."""
    sent = request.POST
    ticked = set(sent.getlist("ticked"))
    toggled = parse_ids(list(ticked ^ set(sent.getlist("suggested")))[:MAX_SHOWN])
    changed = {f"{pk}/{sent.get(f'version-{pk}')}": pk in ticked for pk in map(str, toggled)}
    if changed != request.session.get(TICKS, {}):
        request.session[TICKS] = changed


def _is_ticked(request: Request, item: waiting.Waiting) -> bool:
    chosen = request.session.get(TICKS, {})
    return chosen.get(
        f"{item.match.pk}/{item.match.version}", not (item.warnings or item.match.disputes)
    )


@cached
def _look_alikes(club: Club, name: str, people: Roster) -> list[Person]:
    sharing_a_word = {pk for word in name.split() for pk in people.search(word[:3])}
    by_name = {people[pk].name: people[pk] for pk in sorted(sharing_a_word)}
    return [by_name[each] for each in near_matches([name], by_name).get(name, [])]


def _act(request: Request) -> None:
    # A button is "confirm 12" for one result, or "confirm" for all that are ticked.
    verb, *ids = request.POST.get("do", "").split() or [""]
    if verb in DECISIONS:
        decide(request, verb, parse_ids(ids or request.POST.getlist("ticked")))
    elif verb in ("approve", "decline"):
        if not request.user.is_admin:
            raise PermissionDenied
        # "approve 7 12" lets request 7 in as member 12.
        join_request, *known = parse_ids(ids) or [0]
        if verb == "approve":
            member = accounts.approve(join_request, request.user, *known[:1])
            approved = _("%(name)s can now sign in from the page where they asked.")
            messages.success(request, approved % {"name": member})
        else:
            accounts.decline(join_request, request.user)


urlpatterns = [path("", admin.site.admin_view(queue), name="index")]

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.errors import Refused
from ratings.matches.forms.report import seats_of
from ratings.matches.queries import feed
from ratings.matches.queries.history import history
from ratings.matches.services import paired_games, reports
from ratings.matches.views.report import filled_report
from ratings.models import Match, MatchChange
from ratings.positions.queries import effect
from ratings.web.access import FORM, Who, page
from ratings.web.visit import Visit

PAGE_SIZE = 30


@page(Who.VIEWERS)
def results(visit: Visit) -> HttpResponse:
    if visit.is_up_to_date:
        return HttpResponse(status=204)
    ladder, me = visit.ladder, visit.member_id
    before = visit.number("before")
    if before and not places.on(date.min) <= before <= places.on(date.max):
        raise Http404
    played = feed.latest(ladder, PAGE_SIZE + 1, before)
    return visit.render(
        "matches/results.html",
        played=played[:PAGE_SIZE],
        older=played[PAGE_SIZE - 1].match.place if len(played) > PAGE_SIZE else None,
        own_notices=feed.notices(visit.club, visit.ladders, me) if me and not before else None,
    )


@page(Who.VIEWERS, FORM)
def result(visit: Visit, match_id: int) -> HttpResponse:
    ladder, member = visit.ladder, visit.member
    match = get_object_or_404(Match.objects.select_related("event"), ladder=ladder, pk=match_id)
    is_party = member is not None and (member.is_staff or member.pk in match.players)
    if not (is_party or match.is_confirmed):
        raise Http404
    if visit.request.method == "POST":
        if not is_party:
            raise Http404
        visit.tell(_act(visit, match))
        return redirect(visit.request.path)
    [played] = feed.with_steps(ladder, [match])
    entries = history(match, visit.people) if member else []
    again, swapped = _next_games(visit, match)
    return visit.render(
        "matches/result.html",
        match=match,
        board=paired_games.board_of(match),
        steps=played.steps,
        effect=effect(ladder, match, visit.people),
        is_party=is_party,
        history=entries,
        is_duplicate=bool(entries) and entries[-1].change.action == MatchChange.Action.DUPLICATE,
        may_edit=member and reports.may_edit(match, member),
        may_agree=member and reports.may_agree(match, ladder, member),
        may_dispute=member and reports.may_dispute(match, member),
        again=again,
        swapped=swapped,
    )


def _next_games(visit: Visit, match: Match) -> tuple[str, str]:
    """Filled reports, for one of its players: the same sides, and the next partner in turn."""
    me = visit.member_id
    is_anyone_gone = any(visit.people[each].left_on for each in match.players)
    if me is None or me not in match.players or is_anyone_gone or not match.is_active:
        return "", ""
    seats = seats_of(match.side1, match.side2, me)
    again = filled_report(visit, seats, answer=f"another {match.pk}")  # no-translate
    if "partner" not in seats:
        return again, ""
    others = sorted(set(match.players) - {me})
    partner = others.pop((others.index(seats["partner"]) + 1) % len(others))
    return again, filled_report(visit, seats_of((me, partner), others, me))


def agree(visit: Visit, match: Match) -> str:
    """Agrees to the version that the form showed, and says what came of it."""
    is_same = visit.request.POST.get("version") == str(match.version)
    if reports.agree(match.pk, match.version if is_same else 0, visit.me).is_confirmed:
        return _("The result is confirmed.")
    return _("The admin will see that you agree.")


def _act(visit: Visit, match: Match) -> str:
    sent = visit.request.POST
    match sent.get("do"):
        case "withdraw":
            reports.withdraw(match.pk, visit.me)
            return _("Your report is withdrawn.")
        case "agree":
            return agree(visit, match)
        case "dispute":
            reports.dispute(match.pk, sent.get("reason", "").strip(), visit.me)
            return _("An admin will look at it. You will see the ruling here.")
    raise Refused(_("That is not something that can be done with a result."))

"""The addresses of a member who was merged into another lead to the one who was kept."""

from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from ratings.models import Member
from ratings.web.access import View
from ratings.web.visit import Visit


def follows_merges(show: View) -> View:
    """For a page with a `member` in its address, and perhaps a `rival`."""

    @wraps(show)
    def view(visit: Visit, **ids: Any) -> HttpResponseBase:
        kept = {
            seat: visit.person(Member.objects.merged_into(ids[seat]) or ids[seat]).id
            for seat in ("member", "rival")
            if seat in ids and ids[seat] not in visit.people
        }
        if not kept:
            return show(visit, **ids)
        route = visit.request.resolver_match
        assert route
        return redirect(reverse(route.func, kwargs=route.kwargs | kept, query=visit.request.GET))

    return view

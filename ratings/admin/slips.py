"""Typing in one result, or an evening's paper slips."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from ratings import names
from ratings.admin.base import Request, people_of, show
from ratings.errors import Refused
from ratings.figures import count
from ratings.formats.near import near_matches
from ratings.forms.results import EveningForm, Slips
from ratings.models import Ladder, Member
from ratings.models.club import new_token
from ratings.services import checks, matches, members, writing


def enter_results(request: Request) -> HttpResponse:
    ladders = list(Ladder.objects.all())
    ladder = next((each for each in ladders if each.slug == request.GET.get("ladder")), ladders[0])
    sent = request.POST if request.method == "POST" else None
    evening = EveningForm(sent, initial={"played_on": request.club.today, "token": new_token()})
    slips = Slips(sent, form_kwargs={"ladder": ladder})
    newcomers: dict[str, list[str]] = {}
    if evening.is_valid() and slips.is_valid():
        filled = [slip for slip in slips if slip.cleaned_data]
        typed = {name: Member.objects.named(name) for slip in filled for name in slip.names}
        unknown = [name for name, member in typed.items() if member is None]
        if set(unknown) - set(request.POST.getlist("newcomer")):
            near = near_matches(unknown, [person.name for person in people_of(request).current])
            newcomers = {name: near.get(name, []) for name in unknown}
        elif not filled:
            evening.add_error(None, "Fill in at least one result.")
        elif _save(request, ladder, evening, filled, typed):
            return redirect(request.get_full_path())
    return show(
        request,
        "slips.html",
        "Enter results",
        ladder=ladder,
        ladders=ladders,
        evening=evening,
        slips=slips,
        newcomers=newcomers.items(),
        added=request.POST.getlist("newcomer"),
    )


def _save(
    request: Request,
    ladder: Ladder,
    evening: Any,
    slips: list[Any],
    typed: dict[str, Member | None],
) -> bool:
    day, token = evening.cleaned_data["played_on"], evening.cleaned_data["token"]
    at_fault = evening
    try:
        with writing.lock() as club:
            checks.check_day(day, club.today)
            by_key: dict[str, Member] = {}
            for name, member in typed.items():
                key = names.key(name)
                by_key[key] = by_key.get(key) or member or members.add(name, request.user)
            ids = {name: by_key[names.key(name)].pk for name in typed}
            results = [slip.as_result(ids, day) for slip in slips]
            for at_fault, result in zip(slips, results, strict=True):  # noqa: B007
                checks.check_result(ladder, result, club.today)
            at_fault = evening
            entered = matches.enter(ladder, results, request.user, token=token)
    except Refused as refusal:
        at_fault.add_error(None, str(refusal))
        return False
    if entered:
        messages.success(request, f"Entered and rated: {count(len(entered), 'result')}.")
    else:
        messages.warning(request, "That page was already saved, so nothing was added.")
    return True

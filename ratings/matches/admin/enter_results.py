"""Typing in one result, or an evening's paper slips."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from ratings import names
from ratings.errors import Refused
from ratings.figures import count
from ratings.ledger import checks, describe, writing
from ratings.matches.forms import answers
from ratings.matches.forms.results import (
    MAX_SLIPS,
    SLIPS_AT_ONCE,
    EveningForm,
    Slips,
    slips_as_typed,
)
from ratings.matches.queries import doubts, fixtures
from ratings.matches.services import matches
from ratings.matches.services.intake import (
    AlreadySent,
    MaybeDuplicate,
    Receipt,
    Submission,
    Verdict,
)
from ratings.members.near import near_matches
from ratings.members.services import members
from ratings.models import Ladder, Match, Member
from ratings.models.club import new_token
from ratings.models.matches import Source
from ratings.web.admin.base import Request, people_of, show


@dataclass
class Queries:
    """What the admin is asked before anything is saved."""

    newcomers: dict[str, list[str]] = field(default_factory=dict)  # each with the near names
    doubts: list[str] = field(default_factory=list)
    games: dict[str, list[Match]] = field(default_factory=dict)  # by the slip's prefix


class Doubted(Refused):
    pass


def enter_results(request: Request) -> HttpResponse:
    ladders = list(Ladder.objects.all())
    ladder = next((each for each in ladders if each.slug == request.GET.get("ladder")), ladders[0])
    options = {
        "ladder": ladder,
        "has_boards": bool(fixtures.players_with_a_board(request.club, ladder)),
    }
    sent, queries = request.POST, Queries()
    if request.method == "POST" and "redraw" not in sent:
        evening, slips = EveningForm(sent.copy()), Slips(sent, form_kwargs=options)
        if (
            evening.is_valid()
            and slips.is_valid()
            and _save(request, ladder, evening, slips, queries)
        ):
            day = evening.cleaned_data["played_on"]
            kept = {"ladder": ladder.slug, **({"day": day} if day != request.club.today else {})}
            return redirect(f"{request.path}?{urlencode(kept)}")
    else:
        day = sent.get("played_on") or request.GET.get("day") or request.club.today
        evening = EveningForm(initial={"played_on": day, "token": sent.get("token") or new_token()})
        slips = slips_as_typed(sent, SLIPS_AT_ONCE if sent.get("redraw") else 0, **options)
        if not ladder.doubles and any(sent[name] for name in sent if "-partner" in name):
            messages.warning(request, f"{ladder} is for singles, so the partners are left out.")
    return show(
        request,
        "matches/admin/enter_results.html",
        "Enter results",
        ladder=ladder,
        ladders=ladders,
        evening=evening,
        slips=slips,
        rows=[
            (slip, name := _answer_name(slip), queries.games.get(slip.prefix), sent.get(name))
            for slip in slips
        ],
        has_room=len(slips) < MAX_SLIPS,
        newcomers=queries.newcomers.items(),
        added=sent.getlist("newcomer"),
        doubts=queries.doubts,
        asks=bool(queries.games),
    )


def _answer_name(slip: Any) -> str:
    return f"{slip.prefix}-answer"


def _save(request: Request, ladder: Ladder, evening: Any, slips: Any, queries: Queries) -> bool:
    """Whether all was saved. If not, nothing was, and `queries` or the forms say why."""
    filled = [slip for slip in slips if slip.cleaned_data]
    typed = {name: Member.objects.named(name) for slip in filled for name in slip.names}
    unknown = [name for name, member in typed.items() if member is None]
    if set(unknown) - set(request.POST.getlist("newcomer")):
        near = near_matches(unknown, [person.name for person in people_of(request).current])
        queries.newcomers = {name: near.get(name, []) for name in unknown}
        return False
    day, at_fault, submissions = evening.cleaned_data["played_on"], evening, {}
    try:
        with writing.lock() as club:
            if not filled:
                raise Refused("Fill in at least one result.")
            checks.check_day(day, club.today)
            ids = _ids(request, typed)
            for at_fault in filled:
                submission = _submission(request, evening, at_fault, ids)
                checks.check_result(ladder, submission.result, club.today)
                submissions[at_fault.prefix] = submission
            at_fault = evening
            queries.doubts = _doubts(request, evening, filled, submissions)
            if set(queries.doubts) - set(request.POST.getlist("doubted")):
                raise Doubted
            receipts = matches.take(ladder, list(submissions.values()), request.user)
    except Doubted:
        return False
    except MaybeDuplicate as refusal:
        asked = {id(question.submission): question.games for question in refusal.questions}
        queries.games = {at: asked[id(x)] for at, x in submissions.items() if id(x) in asked}
        return False
    except Refused as refusal:
        at_fault.add_error(None, str(refusal))
        if isinstance(refusal, AlreadySent):
            evening.data["token"] = new_token()
        return False
    _tell(request, receipts)
    return True


def _ids(request: Request, typed: dict[str, Member | None]) -> dict[str, int]:
    """Each typed name's member, who is added if new."""
    by_key: dict[str, Member] = {}
    for name, member in typed.items():
        key = names.key(name)
        by_key[key] = by_key.get(key) or member or members.add(name, request.user)
    return {name: by_key[names.key(name)].pk for name in typed}


def _submission(request: Request, evening: Any, slip: Any, ids: dict[str, int]) -> Submission:
    token = evening.cleaned_data["token"]
    return Submission(
        slip.as_result(ids, evening.cleaned_data["played_on"]),
        Source.SLIP,
        answers.read(request.POST.get(_answer_name(slip), "")),
        token and token + slip.prefix.removeprefix("form"),
        outside_event=slip.cleaned_data.get("outside_event", False),
    )


def _doubts(
    request: Request, evening: Any, slips: list[Any], submissions: dict[str, Submission]
) -> list[str]:
    found = [doubts.about_day(evening.cleaned_data["played_on"], request.club.today)]
    for slip in slips:
        if odd := doubts.about_score(submissions[slip.prefix].result):
            found.append(f"{slip.names[0]} beat {slip.names[1]}. {odd}")
    return list(filter(None, found))


def _tell(request: Request, receipts: list[Receipt]) -> None:
    verdicts = Counter(receipt.verdict for receipt in receipts)
    if new := verdicts[Verdict.NEW]:
        messages.success(request, f"Entered and rated: {count(new, 'result')}.")
    if agreed := verdicts[Verdict.AGREED]:
        messages.success(request, f"Already in, and counted once: {count(agreed, 'result')}.")
    if resent := verdicts[Verdict.RESENT]:
        messages.warning(request, f"This page was already saved, with {count(resent, 'result')}.")
    for match, verdict, board in receipts:
        if not (board or verdict in (Verdict.DISPUTED, Verdict.EDITED)):
            continue
        headline = describe.headline(match, people_of(request))
        if board:
            messages.info(
                request, f"{headline}: it fills {str(board).lower()} in {board.round.event}."
            )
        else:
            messages.warning(
                request, f"{headline}: the slip differed, so look at it under Waiting."
            )

"""Typing in one result, or a whole day's."""

from collections import Counter
from dataclasses import dataclass, field

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings import names
from ratings.elo.steps import WIN
from ratings.errors import Refused
from ratings.ledger import checks, describe, writing
from ratings.matches.forms import answers
from ratings.matches.forms.results import (
    MAX_ROWS,
    ROWS_AT_ONCE,
    BaseEntryFormSet,
    DayForm,
    EntryForm,
    EntryFormSet,
    formset_as_typed,
)
from ratings.matches.queries import doubts, fixtures
from ratings.matches.services import matches
from ratings.matches.services.intake import (
    AlreadySent,
    MaybeDuplicate,
    Receipt,
    Submission,
    Verdict,
    WhichFixture,
)
from ratings.members.near import near_matches
from ratings.members.services import members
from ratings.models import Board, Ladder, Match, Member
from ratings.models.club import new_token
from ratings.models.matches import Source
from ratings.scores.scoring import Method
from ratings.web.admin.base import Request, people_of, show


@dataclass
class Questions:
    """What the admin is asked before anything is saved."""

    newcomers: dict[str, list[str]] = field(default_factory=dict)  # each with the near names
    doubts: list[str] = field(default_factory=list)
    games: dict[str, list[Match]] = field(default_factory=dict)  # by the form's prefix
    boards: dict[str, list[Board]] = field(default_factory=dict)  # likewise


class Doubted(Refused):
    """Rolls the transaction back, so that the admin can be asked first."""


def enter_results(request: Request) -> HttpResponse:
    ladders = list(Ladder.objects.all())
    ladder = next((each for each in ladders if each.slug == request.GET.get("ladder")), ladders[0])
    options = {
        "ladder": ladder,
        "has_boards": bool(fixtures.players_with_a_board(request.club, ladder)),
    }
    sent, questions = request.POST, Questions()
    if request.method == "POST" and "redraw" not in sent:
        day_form, formset = DayForm(sent), EntryFormSet(sent, form_kwargs=options)
        if (
            day_form.is_valid()
            and formset.is_valid()
            and _save(request, ladder, day_form, formset, questions)
        ):
            day = day_form.cleaned_data["played_on"]
            kept = {"ladder": ladder.slug, **({"day": day} if day != request.club.today else {})}
            return redirect(f"{request.path}?{urlencode(kept)}")
    else:
        day = sent.get("played_on") or request.GET.get("day") or request.club.today
        day_form = DayForm(initial={"played_on": day, "token": sent.get("token") or new_token()})
        formset = formset_as_typed(sent, ROWS_AT_ONCE if sent.get("redraw") else 0, **options)
        if not ladder.doubles and any(sent[name] for name in sent if "-partner" in name):
            messages.warning(
                request,
                _("%(ladder)s is for singles, so the partners are left out.") % {"ladder": ladder},
            )
    return show(
        request,
        "matches/admin/enter_results.html",
        _("Enter results"),
        ladder=ladder,
        ladders=ladders,
        day_form=day_form,
        formset=formset,
        rows=[
            (
                form,
                name := _answer_name(form),
                questions.games.get(str(form.prefix)),
                sent.get(name),
                questions.boards.get(str(form.prefix)),
                sent.get(form.add_prefix("fixture")),
            )
            for form in formset
        ],
        has_room=len(formset) < MAX_ROWS,
        newcomers=[(name, get_text_list(list(near))) for name, near in questions.newcomers.items()],
        added=sent.getlist("newcomer"),
        doubts=questions.doubts,
        asks=bool(questions.games),
        asks_fixture=bool(questions.boards),
        is_unusual=any(formset.errors) and all(x.is_asking for x in formset if x.errors),
        example=ladder.scoring.example if ladder.scoring.method != Method.NONE else "",
    )


def _answer_name(form: EntryForm) -> str:
    return f"{form.prefix}-answer"


def _save(
    request: Request,
    ladder: Ladder,
    day_form: DayForm,
    formset: BaseEntryFormSet,
    questions: Questions,
) -> bool:
    """Whether all was saved. If not, nothing was, and `questions` or the forms say why."""
    filled = [form for form in formset if form.cleaned_data]
    typed = {name: Member.objects.named(name) for form in filled for name in form.names}
    unknown = [name for name, member in typed.items() if member is None]
    if set(unknown) - set(request.POST.getlist("newcomer")):
        near = near_matches(unknown, [person.name for person in people_of(request).current])
        questions.newcomers = {name: near.get(name, []) for name in unknown}
        return False
    day, submissions = day_form.cleaned_data["played_on"], {}
    at_fault: forms.Form = day_form  # where a refusal is shown
    try:
        with writing.lock() as club:
            if not filled:
                raise Refused(_("Fill in at least one result."))
            checks.check_day(day, club.today)
            ids = _ids(request, typed)
            for form in filled:
                at_fault = form
                submission = _submission(request, day_form, form, ids)
                checks.check_result(ladder, submission.result, club.today)
                submissions[str(form.prefix)] = submission
            at_fault = day_form
            questions.doubts = _doubts(request, day_form, filled, submissions)
            if set(questions.doubts) - set(request.POST.getlist("doubted")):
                raise Doubted
            receipts = matches.take(ladder, list(submissions.values()), request.user)
    except Doubted:
        return False
    except MaybeDuplicate as refusal:
        asked = {id(question.submission): question.games for question in refusal.questions}
        questions.games = {at: asked[id(x)] for at, x in submissions.items() if id(x) in asked}
        return False
    except WhichFixture as refusal:
        boards = {id(submission): found for submission, found in refusal.questions}
        questions.boards = {at: boards[id(x)] for at, x in submissions.items() if id(x) in boards}
        return False
    except Refused as refusal:
        at_fault.add_error(None, str(refusal))
        if isinstance(refusal, AlreadySent):
            day_form.data = {**request.POST.dict(), "token": new_token()}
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


def _submission(
    request: Request, day_form: DayForm, form: EntryForm, ids: dict[str, int]
) -> Submission:
    token = day_form.cleaned_data["token"]
    submission = Submission(
        form.as_result(ids, day_form.cleaned_data["played_on"]),
        Source.SLIP,
        answers.read(request.POST.get(_answer_name(form), "")),
        token and token + str(form.prefix).removeprefix("form"),
        outside_event=form.cleaned_data.get("outside_event", False),
    )
    return answers.with_fixture(submission, request.POST.get(form.add_prefix("fixture"), ""))


def _doubts(
    request: Request, day_form: DayForm, filled: list[EntryForm], submissions: dict[str, Submission]
) -> list[str]:
    found = [doubts.about_day(day_form.cleaned_data["played_on"], request.club.today)]
    for form in filled:
        if odd := doubts.about_score(submissions[str(form.prefix)].result):
            sides = {"first": form.names[0], "second": form.names[1]}
            headline = describe.headline_format(WIN, 1) % sides
            found.append(_("%(headline)s. %(remark)s") % {"headline": headline, "remark": odd})
    return list(filter(None, found))


def _tell(request: Request, receipts: list[Receipt]) -> None:
    verdicts = Counter(receipt.verdict for receipt in receipts)
    if count := verdicts[Verdict.NEW]:
        text = ngettext(
            "Entered and rated: %(count)d result.", "Entered and rated: %(count)d results.", count
        )
        messages.success(request, text % {"count": count})
    if count := verdicts[Verdict.AGREED]:
        text = ngettext(
            "Already in, and counted once: %(count)d result.",
            "Already in, and counted once: %(count)d results.",
            count,
        )
        messages.success(request, text % {"count": count})
    if count := verdicts[Verdict.RESENT]:
        text = ngettext(
            "This page was already saved, with %(count)d result.",
            "This page was already saved, with %(count)d results.",
            count,
        )
        messages.warning(request, text % {"count": count})
    for match, verdict, board in receipts:
        if not (board or verdict in (Verdict.DISPUTED, Verdict.EDITED)):
            continue
        headline = describe.headline(match, people_of(request))
        if board:
            text = (
                _("%(headline)s: it is their match of round %(round)d in %(event)s.")
                if not board.has_own_label
                else _("%(headline)s: it is their %(label)s match in %(event)s.")
            )
            where = {**board.numbers, "label": board.label, "event": board.round.event}
            messages.info(request, text % {"headline": headline, **where})
        else:
            text = _("%(headline)s: the slip differed, so look at it under Waiting.")
            messages.warning(request, text % {"headline": headline})

"""The organiser's page as a form: what it shows of a round, and what it sends back."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.competitions.admin import choices
from ratings.competitions.queries.events import EventState
from ratings.competitions.services import boards
from ratings.errors import Refused
from ratings.matches.forms import answers
from ratings.matches.services.intake import Answer, MaybeDuplicate
from ratings.models import Board, Entrant
from ratings.web.admin.base import Request, people_of, show
from ratings.web.forms.fields import DayInput
from ratings.web.ids import parse_id


class DayForm(forms.Form):
    played_on = forms.DateField(
        label=gettext_lazy("New results were played on"), required=False, widget=DayInput
    )


def shown_round(request: Request) -> int:
    """The round that was on the page or is asked for, or else 0."""
    return parse_id(request.POST.get("shown") or request.GET.get("round") or "0")


def _day_form(request: Request) -> DayForm:
    typed = (request.POST or request.GET).get("played_on")
    return DayForm({"played_on": typed or request.club.today})


def chosen_day(request: Request) -> date:
    if not (form := _day_form(request)).is_valid():
        raise Refused(_("Give the day on which the games were played, such as 2026-03-31."))
    return form.cleaned_data["played_on"] or request.club.today


def chosen_results(request: Request) -> dict[int, tuple[str, str]]:
    """For each board, its state as the page showed it, and what was chosen."""
    picked = {}
    for name in request.POST:
        if name.startswith("board-"):
            seen, _colon, choice = str(request.POST[name]).partition(":")
            picked[parse_id(name.removeprefix("board-"))] = seen, choice
    return picked


def chosen_answers(request: Request, board_ids: Iterable[int]) -> dict[int, Answer]:
    return {pk: answers.read(request.POST.get(f"answer-{pk}", "")) for pk in board_ids}


def render(
    request: Request, state: EventState, refusal: Refused | None = None, **context: Any
) -> HttpResponse:
    """After a refusal, the choices that were sent stay as they were."""
    event, people = state.event, people_of(request)
    number = min(shown_round(request) or state.current_round, len(state.rounds))
    picked = chosen_results(request) if refusal else {}
    questions = refusal.questions if isinstance(refusal, MaybeDuplicate) else []
    asked = {each.submission.board: each.games for each in questions}
    shown = state.boards[number - 1] if number else []
    draws = event.ladder.timeline.on(request.club.today).draws
    typed: dict[str, object] = dict(request.POST.dict()) if refusal else {}
    if isinstance(refusal, choices.BadScore):
        typed |= {f"asked-{pk}": score for pk, score in refusal.asked.items()}
    entered = sorted({people[each.member_id] for each in state.entrants}, key=lambda p: p.key)
    return show(
        request,
        state.system.organiser_template,
        event.name,
        event=event,
        state=state,
        system=state.system,
        refusal=refusal,
        round=state.rounds[number - 1] if number else None,
        is_latest=number == len(state.rounds),
        games=[
            _game(
                board, choices.offer(event, board, people, draws=draws), picked.get(board.pk), typed
            )
            | {
                "same": asked.get(board),
                "sides": [people.names(board.side1), people.names(board.side2)],
            }
            for board in shown
            if board.second_id
        ],
        byes=[board for board in shown if not board.second_id],
        # Answers about duplicates are sent again while another board is asked about.
        answered=[
            (f"answer-{board.pk}", answer)
            for board in shown
            if board not in asked and (answer := request.POST.get(f"answer-{board.pk}"))
        ],
        form=_day_form(request),
        # The round shown is left out of both, since this page's buttons save it.
        unplayed=sorted({board.round.number for board in state.waiting} - {number}),
        unconfirmed=sorted(
            {board.round.number for board in state.unconfirmed}
            - (set() if event.is_finished else {number})
        ),
        seating=boards.seating(shown),
        next_number=len(state.rounds) + 1,
        here=sum(each.status == Entrant.Status.HERE for each in state.entrants),
        entered=[(str(person.id), person.name) for person in entered],
        has_scores=choices.has_scores(event.ladder),
        **context,
    )


def _game(
    board: Board, offer: choices.Offer, picked: tuple[str, str] | None, sent: Mapping[str, object]
) -> dict[str, object]:
    seen = boards.state(board)
    checked = picked[1] if picked and picked[0] == seen else boards.shown_choice(seen)
    if checked not in dict(offer.scores):
        checked = boards.code_of(checked)
    return {
        "board": board,
        "offer": offer,
        "field": f"board-{board.pk}",
        "answer": f"answer-{board.pk}",
        "seen": seen,
        "checked": checked,
        "typed": {name: sent.get(f"{name}-{board.pk}", "") for name in (*choices.TYPED, "asked")},
        "is_forfeit": checked in choices.FORFEITS,
        "has_no_score": checked in dict(offer.winners),
        "is_unusual": checked == "other",
    }

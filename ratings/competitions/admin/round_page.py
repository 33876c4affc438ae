"""The organiser's page as a form: what it shows of a round, and what it sends back."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.html import format_html_join

from ratings.competitions.queries.events import EventState
from ratings.competitions.services import boards
from ratings.errors import Refused
from ratings.matches.forms import answers
from ratings.matches.services.intake import Answer, MaybeDuplicate
from ratings.models import Board, Entrant
from ratings.web.admin.base import Request, numbers, people_of, show
from ratings.web.forms.fields import DayInput

PLAYED = [("first", "1–0"), ("draw", "½–½"), ("second", "0–1")]
UNPLAYED = [
    ("first-forfeit", "+/−"),
    ("second-forfeit", "−/+"),
    ("neither", "−/−"),
    ("none", "No result"),
]


class DayForm(forms.Form):
    played_on = forms.DateField(label="New results were played on", required=False, widget=DayInput)


def shown_round(request: Request) -> int:
    """The round that was on the page or is asked for, or else 0."""
    return numbers([request.POST.get("shown") or request.GET.get("round") or "0"])[0]


def _day_form(request: Request) -> DayForm:
    typed = (request.POST or request.GET).get("played_on")
    return DayForm({"played_on": typed or request.club.today})


def chosen_day(request: Request) -> date:
    if not (form := _day_form(request)).is_valid():
        raise Refused("Give the day on which the games were played, such as 2026-03-31.")
    return form.cleaned_data["played_on"] or request.club.today


def chosen_results(request: Request) -> dict[int, tuple[str, str]]:
    """For each board, its state as the page showed it, and what was chosen."""
    choices = {}
    for name in request.POST:
        if name.startswith("board-"):
            seen, _, choice = str(request.POST[name]).partition(":")
            choices[numbers([name.removeprefix("board-")])[0]] = seen, choice
    return choices


def chosen_answers(request: Request) -> dict[int, Answer]:
    return {
        pk: answers.read(request.POST.get(f"answer-{pk}", "")) for pk in chosen_results(request)
    }


def draw(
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
    played = [choice for choice in PLAYED if draws or choice[0] != "draw"]
    entered = sorted({people[each.member_id] for each in state.entrants}, key=lambda p: p.key)
    return show(
        request,
        "competitions/admin/run.html",
        event.name,
        event=event,
        state=state,
        system=state.system,
        refusal=refusal,
        round=state.rounds[number - 1] if number else None,
        is_latest=number == len(state.rounds),
        games=[
            _game(board, played, picked.get(board.pk)) | {"same": asked.get(board)}
            for board in shown
            if board.second_id
        ],
        byes=[board for board in shown if not board.second_id],
        # An answer that settled its board goes along while another board is asked about.
        answered=[
            (f"answer-{board.pk}", answer)
            for board in shown
            if board not in asked and (answer := request.POST.get(f"answer-{board.pk}"))
        ],
        form=_day_form(request),
        # What the buttons here cannot settle: those of the round shown are saved with it.
        unplayed=sorted({board.round.number for board in state.waiting} - {number}),
        unconfirmed=sorted(
            {board.round.number for board in state.unconfirmed}
            - (set() if event.is_finished else {number})
        ),
        seating=boards.seating(shown),
        next_number=len(state.rounds) + 1,
        here=sum(each.status == Entrant.Status.HERE for each in state.entrants),
        options=format_html_join("", '<option value="{}">{}</option>', (p[:2] for p in entered)),
        **context,
    )


def _game(
    board: Board, played: list[tuple[str, str]], picked: tuple[str, str] | None
) -> dict[str, Any]:
    state = boards.state(board)
    now = picked[1] if picked and picked[0] == state else state.partition("/")[2]

    # Drawn here, because a template's loop is slow for a thousand buttons.
    def buttons(choices: list[tuple[str, str]]) -> str:
        return format_html_join(
            "",
            '<label><input type="radio" name="board-{}" value="{}:{}"{}>{}</label>',
            ((board.pk, state, code, " checked" * (code == now), text) for code, text in choices),
        )

    is_forfeit = now in dict(UNPLAYED) and now != "none"
    return {
        "board": board,
        "answer": f"answer-{board.pk}",
        "played": buttons(played),
        "unplayed": buttons(UNPLAYED),
        "is_forfeit": is_forfeit,
        "is_unusual": now == "other",
    }

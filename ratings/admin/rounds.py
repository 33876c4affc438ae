"""The organiser's page: a round's results, and pairing the next."""

from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html_join
from django.utils.http import urlencode

from ratings.admin.base import Request, numbers, people_of, show
from ratings.errors import Refused
from ratings.figures import count
from ratings.forms.fields import DayInput
from ratings.models import Board, Entrant, Event
from ratings.queries.events import Sheet
from ratings.queries.events import sheet as stored_sheet
from ratings.services import boards, events

PLAYED = [("first", "1–0"), ("draw", "½–½"), ("second", "0–1")]
UNPLAYED = [
    ("first-forfeit", "+/−"),
    ("second-forfeit", "−/+"),
    ("neither", "−/−"),
    ("none", "No result"),
]
SAVING = ("save", "pair", "finish")


class DayForm(forms.Form):
    played_on = forms.DateField(label="New results were played on", required=False, widget=DayInput)


def run(request: Request, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.select_related("ladder"), pk=event_id)
    if request.method == "POST":
        return _act(request, event)
    sheet = stored_sheet(request.club, event.ladder, event.pk) or events.current(event)
    return _page(request, sheet)


def _act(request: Request, event: Event) -> HttpResponse:
    from ratings.pairing.swiss import NoLegalPairing
    from ratings.services import rounds

    sent, verb = request.POST, request.POST.get("do")
    try:
        is_saved = verb == "undo" or _save_results(request, event)
    except Refused as refusal:
        return _page(request, events.current(event), refusal=str(refusal), keep_choices=True)
    if not is_saved:
        return _to_round(request, _shown(request))
    if "go" in sent:
        return _go(request, event, sent.get("go", ""))
    match verb:
        case "save":
            messages.success(request, "The results are saved.")
            return _to_round(request, _shown(request))
        case "pair" | "rematch":
            [number] = numbers([sent.get("number", "")])
            try:
                rounds.pair(event, number, request.user, allow_rematch=verb == "rematch")
            except NoLegalPairing as why:
                return _page(request, events.current(event), no_pairing=str(why))
            return _after_pairing(request, events.current(event), number)
        case "finish":
            events.finish(event, request.user)
            messages.success(request, "The event is finished.")
        case "reopen":
            events.reopen(event, request.user)
        case "undo":
            rounds.undo(event, numbers([sent.get("round", "")])[0], request.user)
            messages.success(request, "The round is undone.")
        case "swap" | "add":
            swap = partial(rounds.swap, seen=sent.get("seating"))
            change = swap if verb == "swap" else rounds.add_board
            round_id, one, other = numbers([sent.get(f, "") for f in ("round", "one", "other")])
            if change(event, round_id, one, other, request.user):
                messages.warning(request, "Changed. Two players now meet for a second time.")
            else:
                messages.success(request, "The pairing is changed.")
            return _to_round(request, _shown(request))
        case _:
            raise Refused("That is not something that can be done with an event.")
    return redirect(request.path)


def _after_pairing(request: Request, sheet: Sheet, number: int) -> HttpResponse:
    if number not in sheet.in_play:
        messages.success(request, f"Round {number} is paired ahead.")
    is_beside_current = number in sheet.in_play and number != sheet.current_round
    return _to_round(request, number if is_beside_current else 0)


def _go(request: Request, event: Event, where: str) -> HttpResponse:
    """Leaving is a button and no link, so that the results picked on the way are saved."""
    match where:
        case "players":
            return redirect("admin:entrants", event.pk)
        case "standings":
            return redirect("event", event.ladder.slug, event.pk)
        case "settings":
            return redirect("admin:ratings_event_change", event.pk)
    return _to_round(request, numbers([where])[0])


def _to_round(request: Request, number: int) -> HttpResponse:
    """Round 0 is whichever is current. A chosen date goes along."""
    day = _day(request)
    query = {"round": number, "played_on": day != request.club.today and day}
    wanted = urlencode({name: value for name, value in query.items() if value})
    return redirect(f"{request.path}?{wanted}" if wanted else request.path)


def _shown(request: Request) -> int:
    """The round that was on the page or is asked for, or else 0."""
    return numbers([request.POST.get("shown") or request.GET.get("round") or "0"])[0]


def _day_form(request: Request) -> DayForm:
    typed = (request.POST or request.GET).get("played_on")
    return DayForm({"played_on": typed or request.club.today})


def _day(request: Request) -> date:
    if not (form := _day_form(request)).is_valid():
        raise Refused("Give the day on which the games were played, such as 2026-03-31.")
    return form.cleaned_data["played_on"] or request.club.today


def _choices(request: Request) -> dict[int, tuple[str, str]]:
    """For each board, its state as the page showed it, and what was chosen."""
    choices = {}
    for name in request.POST:
        if name.startswith("board-"):
            seen, _, choice = str(request.POST[name]).partition(":")
            choices[numbers([name.removeprefix("board-")])[0]] = seen, choice
    return choices


def _save_results(request: Request, event: Event) -> bool:
    """Whether every choice on the page was saved."""
    choices, day = _choices(request), _day(request)
    if request.POST.get("do") not in SAVING:
        # Only a button that says so confirms the reports that the organiser has not touched.
        choices = {pk: each for pk, each in choices.items() if boards.is_changed(*each)}
    left = boards.enter(event, choices, request.user, day) if choices else []
    for board in left:
        messages.warning(request, f"{board} changed after you opened the page. Look at it again.")
    if choices and not left and request.POST.get("do") not in SAVING:
        messages.success(request, f"Saved the {count(len(choices), 'result')} that you picked.")
    return not left


def _page(
    request: Request, sheet: Sheet, keep_choices: bool = False, **context: Any
) -> HttpResponse:
    event, people = sheet.event, people_of(request)
    number = min(_shown(request) or sheet.current_round, len(sheet.rounds))
    picked = _choices(request) if keep_choices else {}
    shown = sheet.boards[number - 1] if number else []
    draws = event.ladder.timeline.on(request.club.today).draws
    played = [choice for choice in PLAYED if draws or choice[0] != "draw"]
    entered = sorted({people[each.member_id] for each in sheet.entrants}, key=lambda p: p.key)
    return show(
        request,
        "events/run.html",
        event.name,
        event=event,
        sheet=sheet,
        round=sheet.rounds[number - 1] if number else None,
        is_latest=number == len(sheet.rounds),
        games=[_game(board, played, picked.get(board.pk)) for board in shown if board.second_id],
        byes=[board for board in shown if not board.second_id],
        form=_day_form(request),
        # What the buttons here cannot settle: those of the round shown are saved with it.
        unplayed=sorted({board.round.number for board in sheet.waiting} - {number}),
        unconfirmed=sorted(
            {board.round.number for board in sheet.unconfirmed}
            - (set() if event.is_finished else {number})
        ),
        seating=boards.seating(shown),
        next_number=len(sheet.rounds) + 1,
        here=sum(each.status == Entrant.Status.HERE for each in sheet.entrants),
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
        "played": buttons(played),
        "unplayed": buttons(UNPLAYED),
        "is_forfeit": is_forfeit,
        "is_unusual": now == "other",
    }

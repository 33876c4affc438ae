"""The organiser's page: a round's results, and pairing the next."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html_join

from ratings.admin.base import Request, numbers, people_of, show
from ratings.errors import Refused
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


def run(request: Request, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.select_related("ladder"), pk=event_id)
    if request.method == "POST":
        return _act(request, event)
    sheet = stored_sheet(request.club, event.ladder, event.pk) or events.current(event)
    [wanted] = numbers([request.GET.get("round") or "0"])
    return _page(request, sheet, min(wanted or len(sheet.rounds), len(sheet.rounds)))


def _act(request: Request, event: Event) -> HttpResponse:
    from ratings.pairing.swiss import NoLegalPairing
    from ratings.services import rounds

    sent, verb = request.POST, request.POST.get("do")
    if not _save_results(request, event) or verb == "save":
        return redirect(request.get_full_path())
    match verb:
        case "pair" | "rematch":
            [number] = numbers([sent.get("number", "")])
            try:
                rounds.pair(event, number, request.user, allow_rematch=verb == "rematch")
            except NoLegalPairing as why:
                sheet = events.current(event)
                return _page(request, sheet, len(sheet.rounds), no_pairing=str(why))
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
        case _:
            raise Refused("That is not something that can be done with an event.")
    return redirect(request.path)


def _save_results(request: Request, event: Event) -> bool:
    """Whether every choice on the page was saved."""
    choices = {}
    for name in request.POST:
        if name.startswith("board-"):
            seen, _, choice = str(request.POST[name]).partition(":")
            choices[numbers([name.removeprefix("board-")])[0]] = seen, choice
    left = boards.enter(event, choices, request.user) if choices else []
    for board in left:
        messages.warning(request, f"{board} changed after you opened the page. Look at it again.")
    if request.POST.get("do") == "save" and not left:
        messages.success(request, "The results are saved.")
    return not left


def _page(request: Request, sheet: Sheet, number: int, **context: Any) -> HttpResponse:
    event, people = sheet.event, people_of(request)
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
        games=[_game(board, played) for board in shown if board.second_id],
        byes=[board for board in shown if not board.second_id],
        seating=boards.seating(shown),
        next_number=len(sheet.rounds) + 1,
        here=sum(each.status == Entrant.Status.HERE for each in sheet.entrants),
        options=format_html_join("", '<option value="{}">{}</option>', (p[:2] for p in entered)),
        **context,
    )


def _game(board: Board, played: list[tuple[str, str]]) -> dict[str, Any]:
    state = boards.state(board)
    now = state.partition("/")[2]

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

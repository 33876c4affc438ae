"""What the organiser does: entering a round's results, and pairing the next."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.competitions.admin import round_page
from ratings.competitions.admin.choices import with_typed_scores
from ratings.competitions.queries.events import EventState, event_state
from ratings.competitions.services import boards, events
from ratings.errors import Refused
from ratings.models import Event
from ratings.web.admin.base import Request
from ratings.web.ids import parse_id, parse_ids

SAVING_ACTIONS = ("save", "pair", "finish")


def run(request: Request, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.select_related("ladder"), pk=event_id)
    if own_page := event.pairing_system.organiser_page(request, event):
        return own_page
    if request.method == "POST":
        return _act(request, event)
    state = event_state(request.club, event.ladder, event.pk) or events.current(event)
    return round_page.render(request, state)


def _act(request: Request, event: Event) -> HttpResponse:
    from ratings.competitions.pairing.swiss import NoLegalPairing
    from ratings.competitions.services import rounds

    sent, action = request.POST, request.POST.get("do")
    try:
        is_saved = action == "undo" or _save_results(request, event)
    except Refused as refusal:
        return round_page.render(request, events.current(event), refusal)
    if not is_saved:
        return _to_round(request, round_page.shown_round(request))
    if "go" in sent:
        return _go(request, event, sent.get("go", ""))
    match action:
        case "save":
            messages.success(request, _("The results are saved."))
            return _to_round(request, round_page.shown_round(request))
        case "pair" | "rematch":
            number = parse_id(sent.get("number", ""))
            try:
                rounds.pair(event, number, request.user, allow_rematch=action == "rematch")
            except NoLegalPairing as why:
                return round_page.render(request, events.current(event), no_pairing=str(why))
            return _after_pairing(request, events.current(event), number)
        case "finish":
            events.finish(event, request.user)
            messages.success(request, _("The event is finished."))
        case "reopen":
            events.reopen(event, request.user)
        case "undo":
            rounds.undo(event, parse_id(sent.get("round", "")), request.user)
            messages.success(request, _("The round is undone."))
        case "swap" | "add":
            swap = partial(rounds.swap, seen=sent.get("seating"))
            change = swap if action == "swap" else rounds.add_board
            round_id, one, other = parse_ids(sent.get(f, "") for f in ("round", "one", "other"))
            if change(event, round_id, one, other, request.user):
                messages.warning(request, _("Changed. Two players now meet for a second time."))
            else:
                messages.success(request, _("The pairing is changed."))
            return _to_round(request, round_page.shown_round(request))
        case _:
            raise Refused(_("That is not something that can be done with an event."))
    return redirect(request.path)


def _after_pairing(request: Request, state: EventState, number: int) -> HttpResponse:
    if number not in state.in_play:
        messages.success(request, _("Round %(round)d is paired ahead.") % {"round": number})
    is_beside_current = number in state.in_play and number != state.current_round
    return _to_round(request, number if is_beside_current else 0)


def _go(request: Request, event: Event, where: str) -> HttpResponse:
    """The page is left by buttons rather than links, so that the picked results are saved."""
    match where:
        case "players":
            return redirect("admin:entrants", event.pk)
        case "standings":
            return redirect("event", event.ladder.slug, event.pk)
        case "settings":
            return redirect("admin:ratings_event_change", event.pk)
    return _to_round(request, parse_id(where))


def _to_round(request: Request, number: int) -> HttpResponse:
    """Round 0 is whichever is current. A chosen date goes along."""
    day = round_page.chosen_day(request)
    query = {"round": number, "played_on": day != request.club.today and day.isoformat()}
    wanted = urlencode({name: value for name, value in query.items() if value})
    return redirect(f"{request.path}?{wanted}" if wanted else request.path)


def _save_results(request: Request, event: Event) -> bool:
    """Whether every choice on the page was saved."""
    choices, day = round_page.chosen_results(request), round_page.chosen_day(request)
    choices = with_typed_scores(event, choices, request.POST.dict())
    if request.POST.get("do") not in SAVING_ACTIONS:
        # Only a button that says so confirms the reports that the organiser has not touched.
        choices = {pk: each for pk, each in choices.items() if boards.is_changed(*each)}
    answers = round_page.chosen_answers(request, choices)
    left = boards.enter(event, choices, request.user, day, answers) if choices else []
    for board in left:
        changed = _(
            "Match %(board)d of round %(round)d changed after you opened the page. "
            "Look at it again."
        )
        messages.warning(request, changed % board.numbers)
    if choices and not left and request.POST.get("do") not in SAVING_ACTIONS:
        saved = ngettext(
            "Saved the %(count)d result that you picked.",
            "Saved the %(count)d results that you picked.",
            len(choices),
        )
        messages.success(request, saved % {"count": len(choices)})
    return not left

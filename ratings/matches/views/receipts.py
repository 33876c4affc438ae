"""What the sender of a result gets back: a question, or word of what became of it."""

from django import forms
from django.http import HttpResponse
from django.utils.timezone import localtime

from ratings.ledger import describe
from ratings.matches.queries.doubts import doubts
from ratings.matches.services.intake import MaybeDuplicate, Receipt, Verdict
from ratings.models import Match
from ratings.web.visit import INVALID, Visit


def ask(visit: Visit, question: MaybeDuplicate, form: forms.Form, back: str = "") -> HttpResponse:
    """Each button sends the form again, with an answer. Without `back`, one returns to the form."""
    sent = {name: form.data[name] for name in form.fields if name != "answer" and name in form.data}
    return visit.render(
        "matches/same_game.html",
        INVALID,
        new=Match(**question.questions[0].submission.result._asdict()),
        games=question.games,
        sent=sent,
        back=back,
        clock=lambda moment: f"{localtime(moment):%H:%M}",
    )


def tell(visit: Visit, receipt: Receipt) -> None:
    match, verdict, board = receipt
    if verdict is Verdict.DISPUTED:
        words = ["That game is already in with another result, so an admin will decide."]
    elif visit.is_screen:
        words = [f"{describe.headline(match, visit.people)}.", _for_the_screen(match, verdict)]
    else:
        words = [_for_a_player(visit, match, verdict)]
    if board:
        words.append(
            f"It fills board {board.number} in round {board.round.number} of {board.round.event}."
        )
    if verdict is Verdict.NEW and (odd := doubts(match.as_result, visit.today)):
        words += ["Please check it.", *odd]
    visit.tell(" ".join(words))


def _for_the_screen(match: Match, verdict: Verdict) -> str:
    if match.is_confirmed:
        return "It counts already."
    once = " It will count once." if verdict is Verdict.AGREED else ""
    return f"An admin will confirm it.{once}"


def _for_a_player(visit: Visit, match: Match, verdict: Verdict) -> str:
    own = describe.own_result(match, visit.me.pk, visit.people)
    if verdict is Verdict.RESENT:
        return f"Your {own} was already sent. For a rematch, report again."
    if verdict is Verdict.AGREED:
        counts = "counts" if match.is_confirmed else "will count"
        return f"Your {own} was already in, and {counts} once."
    return f"Your {own} {'counts' if match.is_confirmed else 'is sent'}."

"""What the sender of a result gets back: a question, or word of what became of it."""

from django import forms
from django.http import HttpResponse
from django.utils import dateformat
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger import describe
from ratings.matches.queries.doubts import doubts
from ratings.matches.services.intake import MaybeDuplicate, Receipt, Verdict
from ratings.models import Board, Match
from ratings.web.visit import INVALID, Visit

LEVEL = Match.Kind.LEVEL

_SENT = {
    WIN: gettext_lazy("Your win over %(opponent)s is sent."),
    DRAW: gettext_lazy("Your draw with %(opponent)s is sent."),
    LOSS: gettext_lazy("Your loss to %(opponent)s is sent."),
    LEVEL: gettext_lazy("Your level match with %(opponent)s is sent."),
}
_COUNTS = {
    WIN: gettext_lazy("Your win over %(opponent)s counts."),
    DRAW: gettext_lazy("Your draw with %(opponent)s counts."),
    LOSS: gettext_lazy("Your loss to %(opponent)s counts."),
    LEVEL: gettext_lazy("Your level match with %(opponent)s counts."),
}
_RESENT = {
    WIN: gettext_lazy("Your win over %(opponent)s was already sent. For a rematch, report again."),
    DRAW: gettext_lazy(
        "Your draw with %(opponent)s was already sent. For a rematch, report again."
    ),
    LOSS: gettext_lazy("Your loss to %(opponent)s was already sent. For a rematch, report again."),
    LEVEL: gettext_lazy(
        "Your level match with %(opponent)s was already sent. For a rematch, report again."
    ),
}
_COUNTS_ONCE = {
    WIN: gettext_lazy("Your win over %(opponent)s was already in, and counts once."),
    DRAW: gettext_lazy("Your draw with %(opponent)s was already in, and counts once."),
    LOSS: gettext_lazy("Your loss to %(opponent)s was already in, and counts once."),
    LEVEL: gettext_lazy("Your level match with %(opponent)s was already in, and counts once."),
}
_WILL_COUNT_ONCE = {
    WIN: gettext_lazy("Your win over %(opponent)s was already in, and will count once."),
    DRAW: gettext_lazy("Your draw with %(opponent)s was already in, and will count once."),
    LOSS: gettext_lazy("Your loss to %(opponent)s was already in, and will count once."),
    LEVEL: gettext_lazy("Your level match with %(opponent)s was already in, and will count once."),
}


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
        # Translators: A Django time format, for a time such as "19:05".
        clock=lambda moment: dateformat.format(localtime(moment), _("H:i")),
    )


def tell(visit: Visit, receipt: Receipt) -> None:
    match, verdict, board = receipt
    if verdict is Verdict.DISPUTED:
        words = [_("That game is already in with another result, so an admin will decide.")]
    elif visit.is_screen:
        said = {
            "headline": describe.headline(match, visit.people),
            "remark": _for_the_screen(match, verdict),
        }
        words = [_("%(headline)s. %(remark)s") % said]
    else:
        words = [_for_a_player(visit, match, verdict)]
    if board:
        words.append(_where(visit, board))
    if verdict is Verdict.NEW and (odd := doubts(match.as_result, visit.today)):
        words += [_("Please check it."), *odd]
    visit.tell(" ".join(words))


def _where(visit: Visit, board: Board) -> str:
    if board.has_own_label:
        sentence = _("It is the %(label)s match in %(event)s.")
    elif visit.ladder.preset.is_chess:
        sentence = _("It fills board %(board)d in round %(round)d of %(event)s.")
    else:
        sentence = _("It is match %(board)d in round %(round)d of %(event)s.")
    return sentence % {**board.numbers, "label": board.label, "event": board.round.event}


def _for_the_screen(match: Match, verdict: Verdict) -> str:
    if match.is_confirmed:
        return _("It counts already.")
    if verdict is Verdict.AGREED:
        return _("An admin will confirm it. It will count once.")
    return _("An admin will confirm it.")


def _for_a_player(visit: Visit, match: Match, verdict: Verdict) -> str:
    if verdict is Verdict.RESENT:
        sentences = _RESENT
    elif verdict is Verdict.AGREED:
        sentences = _COUNTS_ONCE if match.is_confirmed else _WILL_COUNT_ONCE
    else:
        sentences = _COUNTS if match.is_confirmed else _SENT
    opponent = visit.people.names(match.opponents_of(visit.me.pk))
    outcome = LEVEL if match.kind == LEVEL else match.points_of(visit.me.pk)
    return sentences[outcome] % {"opponent": opponent}

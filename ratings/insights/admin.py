"""Fitting a ladder's rules to its games, a few candidates to a request.

How far it has come is in the address, and each page sends the browser on to the next. So it needs
no script, writes nothing, goes on at any server, and stops when its page is closed.
"""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.insights.queries.comparison import replaying
from ratings.insights.queries.fitting import advise, fitting
from ratings.ladders.forms import RulesForm
from ratings.models import Ladder
from ratings.web.admin.base import Request, screen, show
from ratings.web.ids import parse_id

MAX_GAMES_A_REQUEST = 40_000  # replayed, which takes about half a second
SECONDS_TO_WAIT = 2


def fit_rules(request: Request, ladder_id: int) -> HttpResponse:
    ladder = get_object_or_404(Ladder, pk=ladder_id)
    title = _("Fit the rules of %(ladder)s") % {"ladder": ladder}
    page = partial(show, request, "insights/admin/fit_rules.html", title, ladder=ladder)
    if "tried" not in request.GET:
        return page()
    if not replaying.acquire(blocking=False):
        response = page(is_waiting=True, following=request.get_full_path())
        response["Refresh"] = str(SECONDS_TO_WAIT)
        return response
    try:
        return _go_on(request, ladder, page)
    except Refused as refusal:
        return page(refusal=str(refusal))
    finally:
        replaying.release()


def _go_on(request: Request, ladder: Ladder, page: Callable[..., HttpResponse]) -> HttpResponse:
    work = fitting(ladder, request.club.today)
    total = len(work.candidates)
    tried = min(parse_id(request.GET["tried"]), total)
    best = work.candidates[min(parse_id(request.GET.get("best", "0")), total - 1)]
    if tried < total:
        batch = work.candidates[tried : tried + MAX_GAMES_A_REQUEST // len(work.first_half)]
        # The best so far is tried again, since a result may have come in meanwhile.
        best = work.best(dict.fromkeys([best, *batch]))
        tried += len(batch)
        following = f"{request.path}?tried={tried}&best={work.candidates.index(best)}"
        response = page(tried=tried, total=total, following=following)
        response["Refresh"] = f"0; url={following}"  # no-translate
        return response
    form = RulesForm(None, request.club, ladder, best) if best != work.in_use else None
    return page(advice=advise(ladder, work, best), form=form)


urlpatterns = [screen("ladder/<int:ladder_id>/rules/fit/", fit_rules, "fit_rules")]

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from ratings.queries import seasons
from ratings.views.access import Who, page
from ratings.views.paging import page_of, printable_page_of
from ratings.views.visit import Visit

SEASONS = 12
ROWS = 100


@page(Who.VIEWERS)
def closed(visit: Visit) -> HttpResponse:
    shown = page_of(visit, visit.ladder.seasons.all(), SEASONS)
    return visit.render("seasons.html", shown=shown, winners=seasons.stored_winners(list(shown)))


@page(Who.VIEWERS)
def running(visit: Visit) -> HttpResponse:
    latest = visit.ladder.seasons.first()
    lines = seasons.running(visit.club, visit.ladder, latest, visit.today)
    return visit.render(
        "season.html",
        season=None,
        latest=latest,
        games=seasons.games_in(visit.ladder, lines),
        winners=seasons.winners(lines),
        shown=printable_page_of(visit, lines, ROWS),
    )


@page(Who.VIEWERS)
def final(visit: Visit, season_id: int) -> HttpResponse:
    season = get_object_or_404(visit.ladder.seasons.select_related("pull"), pk=season_id)
    lines = season.lines.values_list(*seasons.Line._fields, named=True)
    return visit.render(
        "season.html",
        season=season,
        games=season.games,
        winners=seasons.stored_winners([season])[season.pk],
        shown=printable_page_of(visit, lines, ROWS),
    )


urlpatterns = [
    path("ladders/<slug:slug>/seasons/", closed, name="seasons"),
    path("ladders/<slug:slug>/seasons/current/", running, name="running_season"),
    path("ladders/<slug:slug>/seasons/<id:season_id>/", final, name="season"),
]

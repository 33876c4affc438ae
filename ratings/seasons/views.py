from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from ratings.seasons import queries
from ratings.web.access import Who, page
from ratings.web.paging import page_of, printable_page_of
from ratings.web.visit import Visit

SEASONS_PER_PAGE = 12
ROWS_PER_PAGE = 100


@page(Who.VIEWERS)
def closed(visit: Visit) -> HttpResponse:
    shown = page_of(visit, visit.ladder.seasons.all(), SEASONS_PER_PAGE)
    return visit.render(
        "seasons/seasons.html", shown=shown, winners=queries.stored_winners(list(shown))
    )


@page(Who.VIEWERS)
def running(visit: Visit) -> HttpResponse:
    latest = visit.ladder.seasons.first()
    lines = queries.running(visit.club, visit.ladder, latest, visit.today)
    return visit.render(
        "seasons/season.html",
        season=None,
        latest=latest,
        games=queries.games_in(visit.ladder, lines),
        winners=queries.winners(lines),
        shown=printable_page_of(visit, lines, ROWS_PER_PAGE),
    )


@page(Who.VIEWERS)
def final(visit: Visit, season_id: int) -> HttpResponse:
    season = get_object_or_404(visit.ladder.seasons.select_related("pull"), pk=season_id)
    lines = season.lines.values_list(*queries.SeasonRow._fields, named=True)
    return visit.render(
        "seasons/season.html",
        season=season,
        games=season.games,
        winners=queries.stored_winners([season])[season.pk],
        shown=printable_page_of(visit, lines, ROWS_PER_PAGE),
    )

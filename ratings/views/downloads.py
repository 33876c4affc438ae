"""Standings, results and histories as files. They show what the pages show, to the same people."""

from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpResponseBase, JsonResponse
from django.urls import path
from django.utils.text import slugify

from ratings.formats.writers import CONTENT_TYPES, write_results, write_table
from ratings.queries import exports
from ratings.queries.standings import Line, standings
from ratings.views.access import Who, page
from ratings.views.visit import Visit

IN_MEMORY = 4 * 1024**2


@page(Who.VIEWERS)
def standings_file(visit: Visit, format: str) -> HttpResponseBase:
    as_of = visit.date("as_of")
    lines = standings(visit.club, visit.ladder, visit.people, as_of)
    if format == "json":
        # A browser sends no cookie under "*", so another site gets what a visitor gets.
        headers = {"Access-Control-Allow-Origin": "*"} if visit.club.is_public else {}
        return JsonResponse([line._asdict() for line in lines], safe=False, headers=headers)
    title = f"standings {min(as_of or visit.today, visit.today)}"
    return _download(visit, title, format, lambda to: write_table(to, format, Line._fields, lines))


@page(Who.VIEWERS)
def results_file(visit: Visit, format: str) -> HttpResponseBase:
    ladder = visit.ladder
    games = exports.results(ladder, visit.people)
    return _download(
        visit,
        f"results {visit.today}",
        format,
        lambda to: write_results(to, format, games, doubles=ladder.doubles, event=ladder.name),
    )


@page(Who.VIEWERS)
def history_file(visit: Visit, member: int, format: str) -> HttpResponseBase:
    title = f"{visit.person(member).name} history"
    header, *rows = [exports.HISTORY, *exports.history(visit.ladder, member, visit.people)]
    return _download(visit, title, format, lambda to: write_table(to, format, header, rows))


def _download(
    visit: Visit, title: str, format: str, write: Callable[[IO[bytes]], object]
) -> FileResponse:
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (The response closes it.)
    write(file)
    file.seek(0)
    name = f"{visit.ladder.slug}-{slugify(title)}.{format}"
    return FileResponse(file, as_attachment=True, filename=name, content_type=CONTENT_TYPES[format])


urlpatterns = [
    path(f"ladders/<slug:slug>/{stem}.{format}", view, {"format": format})
    for stem, view, formats in (
        ("standings", standings_file, ("json", "csv", "tsv", "xlsx")),
        ("results", results_file, ("csv", "tsv", "xlsx", "pgn")),
        ("players/<id:member>/history", history_file, ("csv", "tsv", "xlsx")),
    )
    for format in formats
]

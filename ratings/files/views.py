"""Standings, results and histories as files. They show what the pages show, to the same people."""

from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ratings.files import queries
from ratings.files.formats.writers import CONTENT_TYPES, write_results, write_table
from ratings.ladders.queries.standings import StandingsRow, standings
from ratings.ledger.roster import Roster
from ratings.ledger.table import table
from ratings.web.access import Who, page
from ratings.web.merged import follows_merges
from ratings.web.visit import Visit

MAX_BYTES_IN_MEMORY = 1024**2


@page(Who.VIEWERS)
def standings_file(visit: Visit, format: str) -> HttpResponseBase:
    then, group = table(visit.club, visit.ladder, visit.date("as_of")), visit.group()
    lines = standings(visit.club, visit.ladder, _people(visit), then.day)
    if group:
        lines = [line for line in lines if line.id in visit.people.in_group[group]]
    if format == "json":
        # A browser sends no cookie under "*", so another site gets what a visitor gets.
        headers = {"Access-Control-Allow-Origin": "*"} if visit.club.is_public else {}
        return JsonResponse([line._asdict() for line in lines], safe=False, headers=headers)
    title = f"{visit.people.groups[group].name if group else ''}-standings-{then.day}"
    header = [*StandingsRow._fields, "status"]
    rows = ([*line, str(then.why_unranked(then.players[line.id]) or "")] for line in lines)
    return _download(visit, title, format, lambda to: write_table(to, format, header, rows))


@page(Who.VIEWERS)
def results_file(visit: Visit, format: str) -> HttpResponseBase:
    ladder = visit.ladder

    def write(to: IO[bytes]) -> None:
        games = queries.results(ladder, _people(visit))
        write_results(to, format, games, doubles=ladder.doubles, event=ladder.name)

    return _download(visit, f"results-{visit.today}", format, write)


@page(Who.VIEWERS)
@follows_merges
def history_file(visit: Visit, member: int, format: str) -> HttpResponseBase:
    def write(to: IO[bytes]) -> None:
        rows = queries.history(visit.ladder, member, _people(visit))
        write_table(to, format, queries.HISTORY, rows)

    return _download(visit, f"{visit.person(member).name}-history", format, write)


def _people(visit: Visit) -> Roster:
    return queries.english_roster(visit.club, for_visitor=visit.people.for_visitor)


def _download(
    visit: Visit, title: str, format: str, write: Callable[[IO[bytes]], object]
) -> StreamingHttpResponse:
    name = f"{visit.ladder.slug}-{slugify(title, allow_unicode=True)}.{format}"
    if visit.request.method == "HEAD":
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return StreamingHttpResponse((), content_type=CONTENT_TYPES[format], headers=headers)
    file = SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115 (The response closes it.)
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=CONTENT_TYPES[format])

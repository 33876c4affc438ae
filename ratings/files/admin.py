"""Bringing a file in: send it, see what it would do, import it, and undo that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html

from ratings.figures import count
from ratings.files import imports
from ratings.files.formats.members import MembersFile
from ratings.files.formats.options import NeedsOption, WrongSubject
from ratings.files.forms import ANSWERS, PreviewForm, UploadForm
from ratings.files.imports import members, undo, uploads
from ratings.files.imports.elsewhere import ImportedAsSingles
from ratings.models import Import, MatchChange, Upload
from ratings.web.admin.base import Request, ServiceAdmin, numbers, screen, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply

MAX_SHOWN = 500  # of names, and of rows
LADDER_SHOWN = 100
LIST = "admin:ratings_import_changelist"


@admin.register(Import)
class ImportAdmin(ServiceAdmin):
    list_display = ["filename", "way_back", "brought", "ladder", "at", "by"]
    list_display_links = None
    list_select_related = ["ladder", "by"]
    add_label = "Import a file"
    when_empty = (
        "Nothing has been imported yet. Send a spreadsheet of results or members as it is: "
        "you see a preview first, and can undo it here afterwards."
    )

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    @admin.display(description="Brought in")
    def brought(self, imported: Import) -> str:
        return imported.contents

    @admin.display(description="Undo")
    def way_back(self, imported: Import) -> str:
        return format_html('<a href="{}">Undo…</a>', reverse("admin:undo", args=[imported.pk]))


class Stranger(NamedTuple):
    name: str
    like: list[str]
    meant: str

    @property
    def is_unlike(self) -> bool:
        """Whether they are said to be someone whom a list of near matches would not offer."""
        return self.meant not in ("", *self.like)


def add(request: Request) -> HttpResponse:
    if "upload" in request.POST:
        [upload_id] = numbers([request.POST["upload"]])
        if "cancel" in request.POST:
            uploads.drop(upload_id)
            return redirect(request.path)
        sent: QueryDict = request.POST
        if (subject := sent.get("read_as", "")) in Import.Subject.values:
            uploads.change_subject(upload_id, subject)
            sent = _first_choices(request, encoding=sent.get("encoding", ""))
        return _preview(request, uploads.fetch(upload_id), sent)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    form.initial["subject"] = request.GET.get("subject")
    if form.is_valid():
        return _preview(request, uploads.keep(**form.cleaned_data), _first_choices(request))
    return show(request, "files/admin/upload.html", "Import a file", form=form)


def _first_choices(request: Request, **chosen: str) -> QueryDict:
    choices = QueryDict(mutable=True)
    choices.update({"as_of": str(request.club.today), **chosen})
    return choices


def _preview(request: Request, upload: Upload, sent: QueryDict) -> HttpResponse:
    form = PreviewForm(sent, upload)
    # What has been learnt of the file, which the page needs after a refusal too.
    learnt: dict[str, Any] = {"columns": [], "needed": "", "strangers": _strangers(form, None)}

    def page(**shown: Any) -> HttpResponse:
        if not form.columns and learnt["needed"] != "columns":
            learnt["suggested"] = ",".join(column.role for column in learnt["columns"])
        read = [sheet.name for sheet in learnt.get("sheets") or () if sheet.is_read]
        learnt["ticked"] = [] if learnt["needed"] == "sheets" else read
        learnt["columns_of"] = read[0] if read else ""
        title = f"Import {upload.filename}"
        return show(request, "files/admin/preview.html", title, form=form, **learnt | shown)

    @contextmanager
    def learning_from_refusals() -> Iterator[None]:
        try:
            yield
        except NeedsOption as need:
            learnt["needed"] = need.option
            learnt["columns"] = need.columns or learnt["columns"]
            learnt["sheets"] = need.sheets or learnt.get("sheets")
            learnt["looks_like"] = isinstance(need, WrongSubject) and need.looks_like
            raise
        except ImportedAsSingles as singles:
            learnt["to_undo"] = singles.imported
            raise

    @learning_from_refusals()
    def plan() -> Plan:
        reading = form.reading()
        file = imports.read(bytes(upload.data), upload.filename, upload.subject, reading)
        has_ratings = isinstance(file, MembersFile) and members.has_ratings(file)
        learnt.update(columns=file.columns, sheets=file.sheets, has_ratings=has_ratings)
        if form.has_no_sheet:
            raise NeedsOption("Tick the sheets to import.", "sheets")
        order = form.order(file, request.user)
        if has_ratings and not (order.as_of or order.are_starts):
            raise NeedsOption(
                "Say what the ratings mean. Taken for starting points, today’s ratings would "
                "count every old game twice.",
                "meaning",
            )

        @learning_from_refusals()
        def preview() -> dict[str, Any]:
            return _shown(form, imports.run_import(file, order, dry_run=True))

        # The first preview finds the columns and sheets that later ones are sent.
        asked = replace(reading, columns=None, sheets=None), file.columns, file.sheets, order
        return Plan(asked, preview, partial(_import, request, upload, file, order))

    return preview_then_apply(request, page, plan, form)


def _import(
    request: Request, upload: Upload, file: imports.File, order: imports.ImportOptions
) -> HttpResponse:
    summary = imports.run_import(file, order)
    uploads.drop(upload.pk)
    link = format_html('<a href="{}">See the ladder</a>', summary.ladder.url)
    messages.success(request, format_html("Imported: {}. {}", summary.headline, link))
    return redirect(LIST)


def _shown(form: PreviewForm, summary: imports.Summary) -> dict[str, Any]:
    answered, bad = form.answers, len(summary.bad_rows)
    label = f"Import, skipping {count(bad, 'row')}" if bad else "Import"
    return {
        "summary": summary,
        "import_label": summary.imported and not summary.unanswered and label,
        "offers": [(offer, answered.get(offer.key)) for offer in summary.offers],
        "more_offers": summary.offered - len(summary.offers),
        "answers": ANSWERS,
        "bad_rows": summary.bad_rows[:MAX_SHOWN],
        "more_bad_rows": len(summary.bad_rows[MAX_SHOWN:]),
        "standings": summary.standings[:LADDER_SHOWN],
        "more_players": len(summary.standings[LADDER_SHOWN:]),
        "strangers": _strangers(form, summary),
        "more_strangers": len(summary.strangers[MAX_SHOWN:]),
    }


def _strangers(form: PreviewForm, summary: imports.Summary | None) -> list[Stranger]:
    """Those that need a look come first. What was said of them outlasts a refusal."""
    same, near = form.same, summary.near if summary else {}
    names = summary.strangers if summary else list(same)
    first = sorted(names, key=lambda name: (name not in same, name not in near))[:MAX_SHOWN]
    return [Stranger(name, near.get(name, []), same.get(name, "")) for name in sorted(first)]


def take_back(request: Request, import_id: int) -> HttpResponse:
    change = partial(undo.undo, import_id, request.user)

    def apply() -> HttpResponse:
        messages.success(request, f"The import is undone. Removed: {change()}.")
        return redirect(LIST)

    def preview() -> dict[str, Any]:
        imported = get_object_or_404(Import, pk=import_id)
        return who_will_move(imported.ladder, partial(change, keep_ladder=True))

    def page(refusal: str = "", **shown: Any) -> HttpResponse:
        if refusal:
            messages.error(request, refusal)
            return redirect(LIST)
        imported = get_object_or_404(Import, pk=import_id)
        touched = MatchChange.objects.filter(match__imported=imported).rulings()
        shown |= {"imported": imported, "changed": touched.values("match").distinct().count()}
        return show(request, "files/admin/undo.html", f"Undo the import of {imported}", **shown)

    return preview_then_apply(request, page, lambda: Plan(import_id, preview, apply))


urlpatterns = [
    screen("import/add/", add, "ratings_import_add"),
    screen("import/<id:import_id>/undo/", take_back, "undo"),
]

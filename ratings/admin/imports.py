"""Bringing a file in: send it, see what it would do, import it, and undo that."""

from functools import partial
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html

from ratings.admin.base import Request, ServiceAdmin, numbers, screen, show, who_will_move
from ratings.errors import Refused
from ratings.formats.members import MembersFile
from ratings.formats.options import NeedsOption
from ratings.forms.imports import PreviewForm, UploadForm
from ratings.models import Import, MatchChange, Upload
from ratings.services import imports
from ratings.services.imports import members, undo, uploads

MOST_SHOWN = 500  # of names, and of rows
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

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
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
        return _preview(request, uploads.fetch(upload_id), request.POST)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    form.initial["subject"] = request.GET.get("subject")
    if form.is_valid():
        sent = request.POST.copy()
        sent["as_of"] = str(request.club.today)
        return _preview(request, uploads.keep(**form.cleaned_data), sent)
    return show(request, "imports/upload.html", "Import a file", form=form)


def _preview(request: Request, upload: Upload, sent: Any) -> HttpResponse:
    form = PreviewForm(sent, upload)
    page: dict[str, Any] = {"columns": [], "needed": "", "strangers": _strangers(form, None)}
    if form.is_valid():
        try:
            file = imports.read(bytes(upload.data), upload.filename, upload.subject, form.reading())
            page["columns"] = file.columns
            page["has_ratings"] = isinstance(file, MembersFile) and members.has_ratings(file)
            order = form.order(request.user)
            if page["has_ratings"] and not (order.as_of or order.are_starts):
                raise NeedsOption(
                    "Say what the ratings mean. Taken for starting points, today’s ratings would "
                    "count every old game twice.",
                    "meaning",
                )
            page["stamp"] = form.stamp(order, file.columns)
            if "sure" in sent:
                if sent.get("stamp") == page["stamp"]:
                    return _import(request, upload, file, order)
                page["is_changed"] = True
            page |= _shown(form, imports.bring_in(file, order, dry_run=True))
        except NeedsOption as need:
            page |= {"needed": need.option, "columns": need.columns or page["columns"]}
            form.add_error(None, str(need))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    title = f"Import {upload.filename}"
    return show(request, "imports/preview.html", title, form=form, **page)


def _import(
    request: Request, upload: Upload, file: imports.File, order: imports.Order
) -> HttpResponse:
    summary = imports.bring_in(file, order)
    uploads.drop(upload.pk)
    link = format_html('<a href="{}">See the ladder</a>', summary.ladder.url)
    messages.success(request, format_html("Imported: {}. {}", summary.headline, link))
    return redirect(LIST)


def _shown(form: PreviewForm, summary: imports.Summary) -> dict[str, Any]:
    return {
        "summary": summary,
        "bad_rows": summary.bad_rows[:MOST_SHOWN],
        "more_bad_rows": len(summary.bad_rows[MOST_SHOWN:]),
        "standings": summary.standings[:LADDER_SHOWN],
        "more_players": len(summary.standings[LADDER_SHOWN:]),
        "strangers": _strangers(form, summary),
        "more_strangers": len(summary.strangers[MOST_SHOWN:]),
    }


def _strangers(form: PreviewForm, summary: imports.Summary | None) -> list[Stranger]:
    """Those that need a look come first. What was said of them outlasts a refusal."""
    same, near = form.same, summary.near if summary else {}
    names = summary.strangers if summary else list(same)
    first = sorted(names, key=lambda name: (name not in same, name not in near))[:MOST_SHOWN]
    return [Stranger(name, near.get(name, []), same.get(name, "")) for name in sorted(first)]


def take_back(request: Request, import_id: int) -> HttpResponse:
    change = partial(undo.undo, import_id, request.user)
    if "sure" in request.POST:
        try:
            messages.success(request, f"The import is undone. Removed: {change()}.")
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(LIST)
    imported = get_object_or_404(Import, pk=import_id)
    touched = MatchChange.objects.filter(match__imported=imported).rulings()
    page = {"imported": imported, "changed": touched.values("match").distinct().count()}
    if request.method == "POST":
        page |= who_will_move(imported.ladder, partial(change, keep_ladder=True))
    return show(request, "imports/undo.html", f"Undo the import of {imported}", **page)


urlpatterns = [
    screen("import/add/", add, "ratings_import_add"),
    screen("import/<id:import_id>/undo/", take_back, "undo"),
]

"""Importing a file: upload it, see what it would do, import it, and undo that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from ratings.addresses import url
from ratings.figures import grouped
from ratings.files import imports
from ratings.files.formats.members import MembersFile
from ratings.files.formats.options import NeedsOption, WrongSubject
from ratings.files.forms import ANSWERS, PreviewForm, UploadForm
from ratings.files.imports import members, undo, uploads
from ratings.files.imports.elsewhere import ImportedAsSingles
from ratings.models import Import, MatchChange, Upload
from ratings.web.admin.base import Request, ServiceAdmin, screen, show, who_will_move
from ratings.web.admin.previews import Plan, preview_then_apply
from ratings.web.ids import parse_id

MAX_SHOWN = 500  # of names, and of rows
MAX_PLAYERS_SHOWN = 100
CHANGELIST = "admin:ratings_import_changelist"


@admin.register(Import)
class ImportAdmin(ServiceAdmin):
    list_display = ["file", "undo_link", "contents", "ladder", "at", "by"]
    fields = readonly_fields = ("file", "contents", "ladder", "at", "by")
    list_display_links = None
    list_select_related = ["ladder", "by"]
    add_label = gettext_lazy("Import a file")
    when_empty = gettext_lazy(
        "Nothing has been imported yet. Send a spreadsheet of results or members as it is: "
        "you see a preview first, and can undo it here afterwards."
    )

    def has_change_permission(self, request: HttpRequest, obj: Import | None = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    @admin.display(description=gettext_lazy("File"), ordering="filename")
    def file(self, imported: Import) -> str:
        return str(imported)

    @admin.display(description=gettext_lazy("Brought in"))
    def contents(self, imported: Import) -> str:
        return imported.contents

    @admin.display(description=gettext_lazy("Undo"))
    def undo_link(self, imported: Import) -> str:
        return format_html('<a href="{}">{}</a>', url("admin:undo", imported.pk), _("Undo…"))


class UnknownName(NamedTuple):
    name: str
    like: list[str]
    meant: str

    @property
    def is_unlike(self) -> bool:
        """Whether the admin has named a member who is not among the near matches."""
        return self.meant not in ("", *self.like)


def add(request: Request) -> HttpResponse:
    if "upload" in request.POST:
        upload_id = parse_id(request.POST.get("upload", ""))
        if "cancel" in request.POST:
            uploads.drop(upload_id)
            return redirect("admin:ratings_import_add")
        sent: QueryDict = request.POST
        if (subject := sent.get("read_as", "")) in Import.Subject.values:
            uploads.change_subject(upload_id, subject)
            sent = _initial_data(request, encoding=sent.get("encoding", ""))
        return _preview(request, uploads.fetch(upload_id), sent)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    form.initial["subject"] = request.GET.get("subject")
    if form.is_valid():
        return _preview(request, uploads.keep(**form.cleaned_data), _initial_data(request))
    return show(request, "files/admin/upload.html", _("Import a file"), form=form)


def _initial_data(request: Request, **chosen: str) -> QueryDict:
    choices = QueryDict(mutable=True)
    choices.update({"as_of": str(request.club.today), **chosen})
    return choices


def _preview(request: Request, upload: Upload, sent: QueryDict) -> HttpResponse:
    form = PreviewForm(sent, upload)
    # Filled in as the file is read, since the page shows its columns even after a refusal.
    context: dict[str, Any] = {
        "columns": [],
        "needed": "",
        "unknown_names": _unknown_names(form, None),
    }

    def page(**shown: Any) -> HttpResponse:
        if not form.columns and context["needed"] != "columns":
            context["suggested"] = ",".join(column.role for column in context["columns"])
        read = [sheet.name for sheet in context.get("sheets") or () if sheet.is_read]
        context["ticked"] = [] if context["needed"] == "sheets" else read
        context["columns_of"] = read[0] if read else ""
        if upload.filename:
            title = _("Import %(file)s") % {"file": upload.filename}
        else:
            title = _("Import pasted rows")
        return show(request, "files/admin/preview.html", title, form=form, **context | shown)

    @contextmanager
    def keeping_refusal_details() -> Iterator[None]:
        try:
            yield
        except NeedsOption as need:
            context["needed"] = need.option
            context["columns"] = need.columns or context["columns"]
            context["sheets"] = need.sheets or context.get("sheets")
            context["looks_like"] = isinstance(need, WrongSubject) and need.looks_like
            raise
        except ImportedAsSingles as singles:
            context.update(to_undo=singles.imported, undo_title=_undo_title(singles.imported))
            raise

    @keeping_refusal_details()
    def plan() -> Plan:
        read_options = form.read_options()
        file = imports.read(bytes(upload.data), upload.filename, upload.subject, read_options)
        has_ratings = isinstance(file, MembersFile) and members.has_ratings(file)
        context.update(columns=file.columns, sheets=file.sheets, has_ratings=has_ratings)
        if form.has_no_sheet:
            raise NeedsOption(_("Tick the sheets to import."), "sheets")
        options = form.import_options(file, request.user)
        if has_ratings and not (options.as_of or options.are_starts):
            raise NeedsOption(
                _(
                    "Say what the ratings mean. Taken for starting points, today’s ratings would "
                    "count every old game twice."
                ),
                "meaning",
            )

        @keeping_refusal_details()
        def preview() -> dict[str, Any]:
            return _preview_context(form, imports.run_import(file, options, dry_run=True))

        # Only a later request names the columns and sheets, so compare those that were used.
        asked = replace(read_options, columns=None, sheets=None), file.columns, file.sheets, options
        return Plan(asked, preview, partial(_import, request, upload, file, options))

    return preview_then_apply(request, page, plan, form)


def _import(
    request: Request, upload: Upload, file: imports.File, options: imports.ImportOptions
) -> HttpResponse:
    summary = imports.run_import(file, options)
    uploads.drop(upload.pk)
    messages.success(request, render_to_string("files/admin/imported.html", {"summary": summary}))
    return redirect(CHANGELIST)


def _preview_context(form: PreviewForm, summary: imports.Summary) -> dict[str, Any]:
    answered, bad = form.answers, len(summary.bad_rows)
    skipping = ngettext(
        "Import, skipping %(count)s row", "Import, skipping %(count)s rows", bad
    ) % {"count": grouped(bad)}
    label = skipping if bad else pgettext("verb", "Import")
    return {
        "summary": summary,
        "import_label": summary.imported and not summary.unanswered and label,
        "offers": [(offer, answered.get(offer.key)) for offer in summary.offers],
        "more_offers": summary.offered - len(summary.offers),
        "answers": ANSWERS,
        "bad_rows": summary.bad_rows[:MAX_SHOWN],
        "more_bad_rows": len(summary.bad_rows[MAX_SHOWN:]),
        "standings": summary.standings[:MAX_PLAYERS_SHOWN],
        "more_players": len(summary.standings[MAX_PLAYERS_SHOWN:]),
        "unknown_names": _unknown_names(form, summary),
        "more_unknown_names": len(summary.unknown_names[MAX_SHOWN:]),
    }


def _unknown_names(form: PreviewForm, summary: imports.Summary | None) -> list[UnknownName]:
    """Those with an answer or a near match are always listed. Answers survive a refusal."""
    same, near = form.same, summary.near if summary else {}
    names = summary.unknown_names if summary else list(same)
    first = sorted(names, key=lambda name: (name not in same, name not in near))[:MAX_SHOWN]
    return [UnknownName(name, near.get(name, []), same.get(name, "")) for name in sorted(first)]


def _undo_title(imported: Import) -> str:
    if imported.filename:
        return _("Undo the import of %(file)s") % {"file": imported.filename}
    return _("Undo the import of pasted rows")


def undo_import(request: Request, import_id: int) -> HttpResponse:
    change = partial(undo.undo, import_id, request.user)

    def apply() -> HttpResponse:
        messages.success(
            request, _("The import is undone. Removed: %(list)s.") % {"list": change()}
        )
        return redirect(CHANGELIST)

    def preview() -> dict[str, Any]:
        imported = get_object_or_404(Import, pk=import_id)
        return who_will_move(imported.ladder, partial(change, keep_ladder=True))

    def page(refusal: str = "", **shown: Any) -> HttpResponse:
        if refusal:
            messages.error(request, refusal)
            return redirect(CHANGELIST)
        imported = get_object_or_404(Import, pk=import_id)
        touched = MatchChange.objects.filter(match__imported=imported).rulings()
        shown |= {"imported": imported, "changed": touched.values("match").distinct().count()}
        return show(request, "files/admin/undo.html", _undo_title(imported), **shown)

    return preview_then_apply(request, page, lambda: Plan(import_id, preview, apply))


urlpatterns = [
    screen("import/add/", add, "ratings_import_add"),
    screen("import/<id:import_id>/undo/", undo_import, "undo"),
]

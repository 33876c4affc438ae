"""What the admin's screens share."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from markupsafe import Markup

from ratings.errors import Refused
from ratings.ledger import table, writing
from ratings.ledger.cache import cached
from ratings.ledger.roster import Roster, roster
from ratings.models import Club, Ladder, Member
from ratings.web.forms.changes import ChangesOnly
from ratings.web.ids import parse_ids
from ratings.web.jinja import macro
from ratings.web.requests import ClubRequest

MAX_MOVES_SHOWN = 30


class Request(ClubRequest):
    """A request that the admin has let in."""

    user: Member


def people_of(request: ClubRequest) -> Roster:
    return roster(request.club)


@cached
def datalist(club: Club, people: Roster) -> Markup:
    """The names that a `MemberField` offers."""
    return macro("web/parts/options.html", "datalist")(people.current)


def who_will_move(ladder: Ladder, change: Callable[[], object]) -> dict[str, Any]:
    """The context of "web/admin/moves.html": it makes the change, looks, and undoes it."""
    with writing.dry_run():
        before = table.fresh_table(ladder)
        change()
        moves = table.moves(before, table.fresh_table(ladder))
    return {"moves": moves[:MAX_MOVES_SHOWN], "more_moves": len(moves[MAX_MOVES_SHOWN:])}


class ServiceAdmin(admin.ModelAdmin):
    """For a model that only services write. Their refusals come back on the form."""

    actions: Any = None
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    add_label: str | Promise = ""
    when_empty: str | Promise = ""
    when_deleted: str | Promise = ""

    def save(self, request: Request, obj: Any, form: Any, change: bool) -> None:
        """Hands a valid form to a service."""

    def save_model(self, request: Request, obj: Any, form: Any, change: bool) -> None:
        """Django calls this too late for a refusal to come back on the form."""

    def save_related(self, request: Request, form: Any, formsets: Any, change: bool) -> None:
        """Nothing is saved beside what `save` hands to a service."""

    def get_actions(self, request: Request) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)  # It deletes in bulk, past `delete_model`.
        return actions

    def get_action_choices(self, request: Request, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", _("With the ticked…"))])

    def get_object(self, request: Request, object_id: str, from_field: Any = None) -> Any:
        return super().get_object(request, object_id)  # Always by id, whatever the address asks.

    def get_deleted_objects(self, objs: Any, request: Request) -> tuple[Any, Any, Any, Any]:
        return [], {}, set(), []  # The service decides what may go.

    def changeform_view(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        with _locked_if_sent(request):
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        with _locked_if_sent(request):
            return super().delete_view(request, *args, **kwargs)

    def get_form(
        self, request: Request, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        save = self.save
        plain: Any = super().get_form(request, obj, change, **kwargs)

        class Form(*([ChangesOnly] if change else []), plain):  # type: ignore[misc]
            def is_valid(self) -> bool:
                if super().is_valid():
                    try:
                        with writing.lock():
                            save(request, self.instance, self, change)
                    except Refused as refusal:
                        self.add_error(None, str(refusal))
                return not self.errors

        return Form

    def render_change_form(self, request: Request, context: Any, *args: Any, **kwargs: Any) -> Any:
        context["adminform"].form.label_suffix = ""
        title = str(context["original"] or self.add_label)
        extra = {"title": title, "subtitle": None, "show_save_and_continue": False}
        extra["show_save_and_add_another"] = self.model is Member and not context["original"]
        return super().render_change_form(request, context | extra, *args, **kwargs)

    def render_delete_form(self, request: Request, context: Any) -> Any:
        title = _("Delete “%(name)s”?") % {"name": context["object"]}
        extra = {"title": title, "warning": self.when_deleted}
        return super().render_delete_form(request, context | extra)

    def response_add(self, request: Request, obj: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        messages.success(request, _("Added: %(name)s.") % {"name": obj})
        return super().response_add(request, obj, *args, **kwargs)

    def response_change(self, request: Request, obj: Any) -> HttpResponse:
        messages.success(request, _("Saved: %(name)s.") % {"name": obj})
        return super().response_change(request, obj)

    def response_delete(self, request: Request, obj_display: str, obj_id: Any) -> HttpResponse:
        messages.success(request, _("Deleted: %(name)s.") % {"name": obj_display})
        return super().response_delete(request, obj_display, obj_id)

    def message_user(
        self, request: Request, message: Any, level: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        """Rewords Django's two warnings, and drops its successes, which are worded above."""
        if level == messages.WARNING:
            is_list = request.path == reverse(f"admin:ratings_{self.opts.model_name}_changelist")
            advice = _("Nothing was done. Tick some rows, and choose what to do with them.")
            messages.warning(request, advice if is_list else _("That is not here any more."))

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Only what the list's own filters ask for."""
        is_plain = lookup.endswith(("__exact", "__isnull"))
        own = [getattr(each, "parameter_name", None) for each in self.list_filter]
        return lookup in own or (is_plain and lookup.split("__")[0] in self.list_filter)

    def changelist_view(self, request: Request, extra_context: Any = None) -> HttpResponse:
        parse_ids(request.POST.getlist(admin.helpers.ACTION_CHECKBOX_NAME))
        title = {"title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, title | (extra_context or {}))

    def response_action(self, request: Request, *args: Any, **kwargs: Any) -> Any:
        """The box in the header ticks one page, so ask whether the whole list was meant."""
        sent = request.POST
        ticked = sent.getlist(admin.helpers.ACTION_CHECKBOX_NAME)
        action = self.get_actions(request).get(sent.get("action", ""))
        # Only the list's own button sends "index".
        if action and "index" in sent and sent.get("select_across") != "1":
            listed = self.get_changelist_instance(request)
            if listed.result_count > len(ticked) == len(listed.result_list):
                again = [
                    (name, value)
                    for name, values in sent.lists()
                    for value in values
                    if name not in ("csrfmiddlewaretoken", "index", "select_across")
                ]
                counts = {"ticked": len(ticked), "listed": listed.result_count}
                return show(request, "web/admin/how_many.html", action[2], sent=again, **counts)
        return super().response_action(request, *args, **kwargs)

    # Django's own log would keep names after an erasure. The services write the audit log.
    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        pass

    log_change = log_deletions = log_addition


def _locked_if_sent(request: HttpRequest) -> AbstractContextManager[object]:
    """So that the row which a form is checked against is the row that it changes."""
    return writing.lock() if request.method == "POST" else nullcontext()


def screen(route: str, view: Callable[..., HttpResponseBase], name: str) -> URLPattern:
    """The address of one more screen under /admin/ratings/, for admins only."""

    def for_admins(request: Request, **ids: Any) -> HttpResponseBase:
        if not request.user.is_admin:
            raise PermissionDenied
        return view(request, **ids)

    return path(f"ratings/{route}", admin.site.admin_view(for_admins), name=name)


def show(request: Request, template: str, title: str, **context: Any) -> TemplateResponse:
    page = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, template, page)

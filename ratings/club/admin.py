from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from ratings.club import services
from ratings.ledger import audit
from ratings.models import AuditEntry, Club, Group
from ratings.web.admin.base import Request, ServiceAdmin
from ratings.web.forms.fields import TimeZoneField


class ClubForm(forms.ModelForm):
    time_zone = TimeZoneField(label=gettext_lazy("Time zone"))


@admin.register(Club)
class ClubAdmin(ServiceAdmin):
    change_form_template = "club/admin/change_form.html"
    form = ClubForm
    fields = ["name", "time_zone", "is_public", "is_searchable"]

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: Request, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:ratings_club_change", Club.ID)

    def response_post_save_change(self, request: Request, obj: Club) -> Any:
        return redirect("admin:index")

    def save(self, request: Request, obj: Club, form: forms.ModelForm, change: bool) -> None:
        services.update({name: form.cleaned_data[name] for name in form.changed_data}, request.user)


@admin.register(Group)
class GroupAdmin(ServiceAdmin):
    list_display = ["name", "privacy"]
    add_label = gettext_lazy("Add a group")
    when_empty = gettext_lazy(
        "No groups yet. The ladder can be filtered to a group, such as Juniors, and a private "
        "group hides its names from visitors. Add one, then tick its members under Members."
    )
    when_deleted = gettext_lazy(
        "Its members stay in the club. Those whom it made private stay private."
    )

    @admin.display(description=gettext_lazy("Visitors"))
    def privacy(self, group: Group) -> str:
        return _("Names hidden from visitors") if group.is_private else _("Names shown")

    def save(self, request: Request, obj: Group, form: forms.ModelForm, change: bool) -> None:
        services.save_group(obj, request.user)

    def delete_model(self, request: Request, obj: Group) -> None:
        services.delete_group(obj, request.user)


@admin.register(AuditEntry)
class AuditEntryAdmin(ServiceAdmin):
    route = "record"
    list_display = ["what", "whom", "where", "who", "at"]
    list_display_links = None
    list_select_related = ["by", "member", "ladder"]
    sortable_by = ["at"]
    when_empty = gettext_lazy("Nothing has been changed yet.")

    @admin.display(description=pgettext_lazy("what was done", "what"))
    def what(self, entry: AuditEntry) -> str:
        return audit.in_words(entry)

    @admin.display(description=gettext_lazy("member"))
    def whom(self, entry: AuditEntry) -> str:
        return entry.name_of("member")

    @admin.display(description=gettext_lazy("Ladder"))
    def where(self, entry: AuditEntry) -> str:
        return entry.name_of("ladder")

    @admin.display(description=pgettext_lazy("who did it", "By"))
    def who(self, entry: AuditEntry) -> str:
        return entry.name_of("by")

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The list says all there is. Django's page for one entry would show its raw code."""
        return redirect("admin:ratings_auditentry_changelist")

    history_view = change_view

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

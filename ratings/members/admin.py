from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from ratings.addresses import url
from ratings.club import services as club
from ratings.errors import Refused
from ratings.figures import grouped
from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.describe import full_day
from ratings.members.services import erasure, members, sign_in
from ratings.members.services.sign_in import MAX_LINKS_AT_ONCE
from ratings.models import Group, Ladder, Member, StartingPoint
from ratings.web.admin.base import Request, ServiceAdmin, people_of, show
from ratings.web.forms.fields import NameField, as_form_error
from ratings.web.forms.phones import PhoneField
from ratings.web.ids import parse_ids

DETAILS = ["name", "email", "phone", "role", "groups", "is_private"]


class MemberRequest(Request):
    ended_link: bool  # whether saving made an unused sign-in link stop working


class GroupsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        with as_form_error():  # Django would hand the database an id that is too long for it.
            return super().clean(parse_ids(value))


class MemberForm(forms.ModelForm):
    name = NameField(label=gettext_lazy("Name"))
    phone = PhoneField(
        help_text=gettext_lazy("Optional. The member chooses who else sees it."),
        widget=forms.TelInput({"autocomplete": "off"}),
    )
    role = forms.ChoiceField(
        label=gettext_lazy("Role"), choices=Member.Role, initial=Member.Role.MEMBER, required=False
    )
    groups = GroupsField(
        Group.objects.all(),
        label=gettext_lazy("Groups"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def clean_role(self) -> str:
        return self.cleaned_data["role"] or Member.Role.MEMBER


def _start_fields(member: Member | None) -> dict[Ladder, dict[str, Any]]:
    starts = {start.ladder_id: start for start in member.starting_points.all()} if member else {}
    every = list(Ladder.objects.all())
    fields: dict[Ladder, dict[str, Any]] = {ladder: {} for ladder in every}
    for ladder in every:
        for name in ("rating", "games"):
            stored: Any = StartingPoint._meta.get_field(name)
            fields[ladder][f"{name}_{ladder.pk}"] = field = stored.formfield(required=False)
            field.initial = getattr(starts.get(ladder.pk), name, None)
            if len(every) > 1:
                field.label = f"{field.label} ({ladder})"
    return fields


class MembershipFilter(admin.SimpleListFilter):
    title = gettext_lazy("membership")
    parameter_name = "membership"

    def lookups(self, request: Request, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [
            ("current", _("In the club")),
            ("left", pgettext("members who left the club", "Left")),
        ]

    def queryset(self, request: Request, queryset: QuerySet[Member]) -> QuerySet[Member]:
        wanted = self.value()
        return queryset.filter(left_on__isnull=wanted == "current") if wanted else queryset


@admin.register(Member)
class MemberAdmin(ServiceAdmin):
    change_form_template = "members/admin/change_form.html"
    change_list_template = "members/admin/change_list.html"
    form = MemberForm
    list_display = ["shown_name", "role", "state", "privacy"]
    list_filter = ["role", "groups", MembershipFilter]
    search_fields = ["name"]
    actions = ["sign_in_links", "add_to_group", "leave", "come_back", "sign_out", "merge", "erase"]
    add_label = gettext_lazy("Add a member")
    when_deleted = gettext_lazy(
        "This is for someone who was added by mistake. The log keeps the name. "
        "A member with results cannot be deleted: mark them as left, or erase them."
    )

    def get_queryset(self, request: Request) -> QuerySet[Member]:
        hiding = Group.objects.filter(is_private=True, members=OuterRef("pk"))
        return super().get_queryset(request).annotate(in_private_group=Exists(hiding))

    def has_change_permission(self, request: Request, obj: Member | None = None) -> bool:
        return super().has_change_permission(request) and not (obj and obj.is_erased)

    def changelist_view(self, request: Request, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"namesakes": people_of(request).namesakes})

    def get_search_results(
        self, request: Request, queryset: QuerySet[Member], search_term: str
    ) -> tuple[QuerySet[Member], bool]:
        if search_term:
            queryset = queryset.filter(pk__in=people_of(request).search(search_term))
        return queryset, False

    @admin.display(description=gettext_lazy("name"), ordering="name")
    def shown_name(self, member: Member) -> str:
        return str(member)

    @admin.display(description=gettext_lazy("Account"))
    def state(self, member: Member) -> str:
        if member.left_on:
            return _("Left on %(day)s") % {"day": full_day(member.left_on)}
        return _("Has signed in") if member.last_login else _("Has not signed in yet")

    @admin.display(description=gettext_lazy("Privacy"))
    def privacy(self, member: Any) -> str:
        return _("Private") if member.is_private or member.in_private_group else ""

    def get_fieldsets(self, request: Request, obj: Member | None = None) -> Any:
        if obj and obj.is_erased:
            return [(None, {"fields": ["shown_name"]})]
        details = [each for each in DETAILS if each != "groups" or people_of(request).groups]
        starts = {
            "fields": [tuple(fields) for fields in _start_fields(obj).values()],
            "description": _(
                "Optional, for someone who brings a rating from elsewhere. "
                "Changing it later works out everyone’s ratings again."
            ),
        }
        return [(None, {"fields": details}), (_("Starting point"), starts)]

    def get_form(
        self, request: Request, obj: Member | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        starts = {name: each for many in _start_fields(obj).values() for name, each in many.items()}
        return super().get_form(
            request, obj, change, form=type("MemberForm", (self.form,), starts), **kwargs
        )

    def save(self, request: MemberRequest, obj: Member, form: Any, change: bool) -> None:
        data = form.cleaned_data
        if not change:
            obj.pk = members.add(data["name"], request.user).pk
        changed = {name: data[name] for name in DETAILS if name in form.changed_data}
        had_link = obj.links.live().exists()
        members.update(obj, request.user, **changed)
        request.ended_link = had_link and not obj.links.live().exists()
        for ladder in Ladder.objects.all():
            rating, games = f"rating_{ladder.pk}", f"games_{ladder.pk}"
            if {rating, games} & set(form.changed_data):
                ladders.set_start(ladder, obj.pk, data[rating], data[games] or 0, by=request.user)

    def response_post_save_change(self, request: MemberRequest, obj: Member) -> Any:
        if not request.ended_link:
            return super().response_post_save_change(request, obj)
        messages.warning(
            request,
            _(
                "%(name)s’s unused sign-in link has stopped working, because the role changed. "
                "To give them a new one, press “Make a sign-in link”."
            )
            % {"name": obj},
        )
        return redirect("admin:ratings_member_change", obj.pk)

    def delete_model(self, request: Request, obj: Member) -> None:
        members.delete(obj, request.user)

    @admin.action(description=gettext_lazy("Make sign-in links"))
    def sign_in_links(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse:
        if len(chosen) > MAX_LINKS_AT_ONCE:
            raise Refused(
                ngettext(
                    "A sheet takes %(count)s member. Choose fewer at a time.",
                    "A sheet takes %(count)s members. Choose fewer at a time.",
                    MAX_LINKS_AT_ONCE,
                )
                % {"count": MAX_LINKS_AT_ONCE}
            )
        ids = ",".join(str(link.pk) for link in sign_in.sign_in_links(chosen, request.user))
        return redirect(f"{url('admin:link_sheet')}?links={ids}")

    @admin.action(description=gettext_lazy("Add to a group"))
    def add_to_group(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse | None:
        groups = {str(pk): group for pk, group in people_of(request).groups.items()}
        if not groups:
            raise Refused(_("The club has no groups yet. Add one under More, Groups."))
        if group := groups.get(request.POST.get("group", "")):
            club.add_to_group(group, chosen, request.user)
            done = ngettext(
                "Added to %(group)s: %(count)s member.",
                "Added to %(group)s: %(count)s members.",
                len(chosen),
            )
            messages.success(request, done % {"group": group, "count": grouped(len(chosen))})
            return None
        return show(
            request,
            "web/admin/chosen.html",
            _("Add to a group"),
            chosen=chosen,
            groups=groups.values(),
        )

    @admin.action(description=gettext_lazy("Mark as left"))
    def leave(self, request: Request, chosen: QuerySet[Member]) -> None:
        done = ngettext(
            "Marked as left: %(count)s member.", "Marked as left: %(count)s members.", len(chosen)
        )
        _for_each(request, chosen, members.leave, done)

    @admin.action(description=gettext_lazy("Mark as back in the club"))
    def come_back(self, request: Request, chosen: QuerySet[Member]) -> None:
        done = ngettext(
            "Back in the club: %(count)s member.",
            "Back in the club: %(count)s members.",
            len(chosen),
        )
        _for_each(request, chosen, members.come_back, done)

    @admin.action(description=gettext_lazy("Sign out everywhere"))
    def sign_out(self, request: Request, chosen: QuerySet[Member]) -> None:
        if request.user in chosen:
            raise Refused(_("That would lock you out. Change your password instead."))
        done = ngettext(
            "Signed out, with no password: %(count)s member.",
            "Signed out, with no password: %(count)s members.",
            len(chosen),
        )
        _for_each(request, chosen, sign_in.sign_out_everywhere, done)

    @admin.action(description=gettext_lazy("Merge two members"))
    def merge(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse:
        if len(chosen) != 2:
            raise Refused(_("Tick the two members who are one person."))
        return redirect("admin:merge", *(member.pk for member in chosen))

    @admin.action(description=gettext_lazy("Erase"))
    def erase(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse | None:
        if "sure" not in request.POST:
            warning = _(
                "Their names, accounts and the notes on their games go for good. "
                "Their games stay, so no rating changes. Earlier backups still hold the names."
            )
            return show(
                request, "web/admin/chosen.html", _("Erase"), chosen=chosen, warning=warning
            )
        done = ngettext("Erased: %(count)s member.", "Erased: %(count)s members.", len(chosen))
        _for_each(request, chosen, erasure.erase, done)
        return None


def _for_each(
    request: Request, chosen: QuerySet[Member], service: Callable[[Member, Member], None], done: str
) -> None:
    with writing.lock():
        for member in chosen:
            service(member, request.user)
    messages.success(request, done % {"count": grouped(len(chosen))})

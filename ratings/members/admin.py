from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from ratings.club import services as club
from ratings.errors import Refused
from ratings.figures import count
from ratings.ladders import services as ladders
from ratings.ledger import writing
from ratings.ledger.describe import full_day
from ratings.members.services import erasure, members, sign_in
from ratings.members.services.sign_in import MAX_ON_A_SHEET
from ratings.models import Group, Ladder, Member, StartingPoint
from ratings.web.admin.base import Request, ServiceAdmin, numbers, people_of, show
from ratings.web.forms.fields import NameField, as_form_error

DETAILS = ["name", "email", "role", "groups", "is_private"]


class MemberRequest(Request):
    ended_link: bool  # whether saving made an unused sign-in link stop working


class GroupsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        with as_form_error():  # Django would hand the database an id that is too long for it.
            return super().clean(numbers(value))


class MemberForm(forms.ModelForm):
    name = NameField()
    role = forms.ChoiceField(choices=Member.Role, initial=Member.Role.MEMBER, required=False)
    groups = GroupsField(Group.objects.all(), required=False, widget=forms.CheckboxSelectMultiple)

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
            field.label += f" ({ladder})" if len(every) > 1 else ""
    return fields


class Belonging(admin.SimpleListFilter):
    title = parameter_name = "membership"

    def lookups(self, request: Request, model_admin: Any) -> list[tuple[str, str]]:
        return [("current", "In the club"), ("left", "Left")]

    def queryset(self, request: Request, queryset: QuerySet[Member]) -> QuerySet[Member]:
        wanted = self.value()
        return queryset.filter(left_on__isnull=wanted == "current") if wanted else queryset


@admin.register(Member)
class MemberAdmin(ServiceAdmin):
    change_form_template = "members/admin/change_form.html"
    change_list_template = "members/admin/change_list.html"
    form = MemberForm
    list_display = ["name", "role", "state", "privacy"]
    list_filter = ["role", "groups", Belonging]
    search_fields = ["name"]
    actions = ["sign_in_links", "add_to_group", "leave", "come_back", "sign_out", "merge", "erase"]
    add_label = "Add a member"
    when_deleted = (
        "This is for someone who was added by mistake. The log keeps the name. "
        "A member with results cannot be deleted: mark them as left, or erase them."
    )

    def get_queryset(self, request: Request) -> QuerySet[Member]:
        hiding = Group.objects.filter(is_private=True, members=OuterRef("pk"))
        return super().get_queryset(request).annotate(in_private_group=Exists(hiding))

    def has_change_permission(self, request: Request, obj: Any = None) -> bool:
        return super().has_change_permission(request) and not (obj and obj.is_erased)

    def changelist_view(self, request: Request, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"namesakes": people_of(request).namesakes})

    def get_search_results(self, request: Request, queryset: Any, search_term: str) -> Any:
        if search_term:
            queryset = queryset.filter(pk__in=people_of(request).search(search_term))
        return queryset, False

    @admin.display(description="Account")
    def state(self, member: Member) -> str:
        if member.left_on:
            return f"Left on {full_day(member.left_on)}"
        return "Has signed in" if member.last_login else "Has not signed in yet"

    @admin.display(description="Privacy")
    def privacy(self, member: Any) -> str:
        return "Private" if member.is_private or member.in_private_group else ""

    def get_fieldsets(self, request: Request, obj: Any = None) -> Any:
        if obj and obj.is_erased:
            return [(None, {"fields": ["name"]})]
        details = [each for each in DETAILS if each != "groups" or people_of(request).groups]
        starts = {
            "fields": [tuple(fields) for fields in _start_fields(obj).values()],
            "description": "Optional, for someone who brings a rating from elsewhere. "
            "Changing it later works out everyone’s ratings again.",
        }
        return [(None, {"fields": details}), ("Starting point", starts)]

    def get_form(
        self, request: Request, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        starts = {name: each for many in _start_fields(obj).values() for name, each in many.items()}
        return super().get_form(
            request, obj, change, form=type("Form", (self.form,), starts), **kwargs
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
            f"{obj}’s unused sign-in link has stopped working, because the role changed. "
            "To give them a new one, press “Make a sign-in link”.",
        )
        return redirect("admin:ratings_member_change", obj.pk)

    def delete_model(self, request: Request, obj: Member) -> None:
        members.delete(obj, request.user)

    @admin.action(description="Make sign-in links")
    def sign_in_links(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse:
        if len(chosen) > MAX_ON_A_SHEET:
            raise Refused(f"A sheet takes {MAX_ON_A_SHEET} members. Choose fewer at a time.")
        ids = ",".join(str(link.pk) for link in sign_in.sign_in_links(chosen, request.user))
        return redirect(f"{reverse('admin:link_sheet')}?links={ids}")

    @admin.action(description="Add to a group")
    def add_to_group(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse | None:
        groups = {str(pk): group for pk, group in people_of(request).groups.items()}
        if not groups:
            raise Refused("The club has no groups yet. Add one under More, Groups.")
        if group := groups.get(request.POST.get("group", "")):
            club.add_to_group(group, chosen, request.user)
            messages.success(request, f"Added to {group}: {count(len(chosen), 'member')}.")
            return None
        return show(
            request,
            "web/admin/chosen.html",
            "Add to a group",
            chosen=chosen,
            groups=groups.values(),
        )

    @admin.action(description="Mark as left")
    def leave(self, request: Request, chosen: QuerySet[Member]) -> None:
        _for_each(request, chosen, members.leave, "Marked as left")

    @admin.action(description="Mark as back in the club")
    def come_back(self, request: Request, chosen: QuerySet[Member]) -> None:
        _for_each(request, chosen, members.come_back, "Back in the club")

    @admin.action(description="Sign out everywhere")
    def sign_out(self, request: Request, chosen: QuerySet[Member]) -> None:
        if request.user in chosen:
            raise Refused("That would lock you out. Change your password instead.")
        _for_each(request, chosen, sign_in.sign_out_everywhere, "Signed out, with no password")

    @admin.action(description="Merge two members")
    def merge(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse:
        if len(chosen) != 2:
            raise Refused("Tick the two members who are one person.")
        return redirect("admin:merge", *(member.pk for member in chosen))

    @admin.action(description="Erase")
    def erase(self, request: Request, chosen: QuerySet[Member]) -> HttpResponse | None:
        if "sure" not in request.POST:
            warning = (
                "Their names, accounts and the notes on their games go for good. "
                "Their games stay, so no rating changes. Earlier backups still hold the names."
            )
            return show(request, "web/admin/chosen.html", "Erase", chosen=chosen, warning=warning)
        _for_each(request, chosen, erasure.erase, "Erased")
        return None


def _for_each(request: Request, chosen: QuerySet[Member], service: Any, done: str) -> None:
    with writing.lock():
        for member in chosen:
            service(member, request.user)
    messages.success(request, f"{done}: {count(len(chosen), 'member')}.")

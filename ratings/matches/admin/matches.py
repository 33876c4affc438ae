from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q
from django.db.models.lookups import In
from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy, ngettext

from ratings.figures import signed
from ratings.ledger import describe
from ratings.matches.admin import corrections
from ratings.matches.admin.decisions import decide
from ratings.matches.admin.enter_results import enter_results
from ratings.matches.queries import waiting
from ratings.models import Match
from ratings.models.matches import SEATS, MatchQuerySet
from ratings.web.admin.base import Request, ServiceAdmin, people_of, screen

# A search that fits more players than this gives only their newest results.
MAX_PLAYERS_SEARCHED_IN_FULL = 20
MAX_NEWEST_RESULTS = 250


def _any_seat(members: set[int], column: Callable[[str], Any]) -> Q:
    return Q(*(In(column(seat), members) for seat in SEATS), _connector=Q.OR)


@admin.register(Match)
class MatchAdmin(ServiceAdmin):
    list_display = ["what", "played_on", "state", "effect"]
    list_filter = ["status", "ladder"]
    list_per_page = 25
    search_fields = ["note"]
    search_help_text = gettext_lazy("Search by player")
    ordering = ["-played_on", "-place", "-id"]
    sortable_by = ["played_on"]
    actions = ["confirm", "reject"]
    add_label = gettext_lazy("Enter results")
    when_empty = gettext_lazy(
        "No results yet. Every result that is reported, entered or imported is kept here."
    )

    def has_view_permission(self, request: Request, obj: Match | None = None) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: Request, obj: Match | None = None) -> bool:
        return False

    def get_search_results(
        self, request: Request, queryset: MatchQuerySet, search_term: str
    ) -> tuple[MatchQuerySet, bool]:
        if not search_term:
            return queryset, False
        found = people_of(request).search(search_term)
        if len(found) <= MAX_PLAYERS_SEARCHED_IN_FULL:
            return queryset.filter(_any_seat(found, F)), False
        # Adding 0 keeps the database off the players' indexes, so it stops at the newest few.
        newest = queryset.filter(_any_seat(found, lambda seat: F(seat) + 0)).newest_first()[
            :MAX_NEWEST_RESULTS
        ]
        if len(ids := list(newest.values_list("pk", flat=True))) == MAX_NEWEST_RESULTS:
            text = ngettext(
                "%(count)d member fits that, so these are their newest %(limit)d results. "
                "Type more of the name to see older ones.",
                "%(count)d members fit that, so these are their newest %(limit)d results. "
                "Type more of the name to see older ones.",
                len(found),
            )
            messages.info(request, text % {"count": len(found), "limit": MAX_NEWEST_RESULTS})
        return queryset.filter(pk__in=ids), False

    def get_changelist_instance(self, request: Request) -> Any:
        listed = super().get_changelist_instance(request)
        if request.method != "POST":
            people = people_of(request)
            for item in waiting.review(list(listed.result_list), people):
                item.match.shown = item, people  # type: ignore[attr-defined]
        return listed

    @admin.display(description=gettext_lazy("Result"))
    def what(self, match: Any) -> str:
        return describe.scored_headline(match, match.shown[1])

    @admin.display(description=gettext_lazy("Status"))
    def state(self, match: Any) -> str:
        context = {"match": match, "warnings": match.shown[0].warnings}
        return render_to_string("matches/admin/status.html", context, using="django")

    @admin.display(description=gettext_lazy("Ratings"))
    def effect(self, match: Any) -> str:
        return " / ".join(signed(step.change) for step in match.shown[0].winners_first)

    @admin.action(description=gettext_lazy("Confirm"), permissions=["view"])
    def confirm(self, request: Request, chosen: MatchQuerySet) -> None:
        decide(request, "confirm", self._ids(request, chosen))

    @admin.action(description=gettext_lazy("Reject"), permissions=["view"])
    def reject(self, request: Request, chosen: MatchQuerySet) -> None:
        decide(request, "reject", self._ids(request, chosen))

    def _ids(self, request: Request, chosen: MatchQuerySet) -> list[int]:
        is_everything = request.POST.get("select_across") == "1"
        return list((chosen.waiting() if is_everything else chosen).values_list("pk", flat=True))

    def add_view(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return enter_results(request)

    def change_view(
        self, request: Request, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if match := self.get_object(request, object_id):
            return corrections.one_result(request, match)
        raise Http404


urlpatterns = [screen("match/<id:match_id>/order/", corrections.order_of_day, "order_of_day")]

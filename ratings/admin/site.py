from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path, re_path

from ratings.errors import Refused
from ratings.views.errors import NOT_SAVED

# The modules that register models, or have `urlpatterns` of their own.
TOPICS = (
    "backup", "club", "events", "imports", "ladders", "links", "matches", "members", "merging",
    "rules", "seasons",
)  # fmt: skip


class ClubAdminSite(admin.AdminSite):
    site_title = "Admin"
    enable_nav_sidebar = False
    empty_value_display = ""

    def each_context(self, request: Any) -> dict[str, Any]:
        from ratings.admin.base import datalist, people_of

        people = people_of(request)
        own = {"site_header": request.club.name, "people": people}
        own["datalist"] = partial(datalist, request.club, people)
        return super().each_context(request) | own

    def get_app_list(self, request: Any, app_label: str | None = None) -> list[Any]:
        return []  # The bar and the first page lead everywhere, in the club's words.

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def telling_refusals(request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, *args, **kwargs)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return redirect(
                    request.get_full_path() if request.method == "POST" else "admin:index"
                )

        for_staff = super().admin_view(telling_refusals, cacheable)

        @wraps(for_staff)
        def telling_the_signed_out(request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST" and not request.user.is_authenticated:
                messages.warning(request, NOT_SAVED)
            return for_staff(request, *args, **kwargs)

        return telling_the_signed_out

    def get_urls(self) -> list[Any]:
        # Here and not at start-up, so that a command does not wait for the admin to load.
        topics = [import_module(f"ratings.admin.{topic}") for topic in TOPICS]
        screens = [each for topic in topics for each in getattr(topic, "urlpatterns", ())]
        screens += [
            each
            for each in super().get_urls()
            if str(each.pattern).startswith("ratings/") and hasattr(each, "url_patterns")
        ]
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", self.login, name="login"),
            # Django looks this name up whenever it turns someone away.
            path("logout/", lambda request: redirect("/account/"), name="logout"),
            re_path("^(?P<app_label>ratings)/$", self.admin_view(self.index), name="app_list"),
            path("dates/words.js", self.admin_view(self.i18n_javascript, True), name="jsi18n"),
            *screens,
        ]

    def index(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        from ratings.admin.queue import queue

        return queue(request)

    def login(self, request: Any, extra_context: Any = None) -> HttpResponse:
        """There is one door, with one throttle."""
        if request.user.is_authenticated:
            if request.user.is_staff:
                return redirect("admin:index")
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or "/admin/")

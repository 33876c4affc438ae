from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path, re_path
from django.utils.translation import gettext_lazy

from ratings.addresses import url
from ratings.apps import FEATURES
from ratings.errors import Refused
from ratings.web.views.errors import NOT_SAVED

if TYPE_CHECKING:
    from ratings.web.requests import ClubRequest


class ClubAdminSite(admin.AdminSite):
    site_title = gettext_lazy("Admin")
    enable_nav_sidebar = False
    empty_value_display = ""

    def each_context(self, request: "ClubRequest") -> dict[str, Any]:
        # Imported here because Django loads this module before the models.
        from ratings.web.admin.base import datalist, people_of

        people = people_of(request)
        own: dict[str, Any] = {"site_header": request.club.name, "people": people}
        own["datalist"] = partial(datalist, request.club, people)
        return super().each_context(request) | own

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []  # The bar and the first page lead everywhere, in the club's words.

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def showing_refusals(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, *args, **kwargs)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return redirect(
                    request.get_full_path() if request.method == "POST" else "admin:index"
                )

        for_staff = super().admin_view(showing_refusals, cacheable)

        @wraps(for_staff)
        def warning_if_signed_out(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST" and not request.user.is_authenticated:
                messages.warning(request, NOT_SAVED)
            return for_staff(request, *args, **kwargs)

        return warning_if_signed_out

    def get_urls(self) -> list[Any]:
        # Here and not at start-up, so that a command does not wait for the admin to load.
        modules = [f"ratings.{feature}.admin" for feature in FEATURES]
        admins = [import_module(name) for name in modules if find_spec(name)]
        return [
            path("login/", self.login, name="login"),
            # Django looks this name up whenever it turns someone away.
            path("logout/", lambda request: redirect("account"), name="logout"),
            re_path(
                "^(?P<app_label>ratings)/$",  # no-translate
                self.admin_view(_to_index),
                name="app_list",
            ),
            path("dates/words.js", self.admin_view(self.i18n_javascript, True), name="jsi18n"),
            *(each for module in admins for each in getattr(module, "urlpatterns", ())),
            *(
                path(
                    f"ratings/{getattr(each, 'route', model._meta.model_name)}/", include(each.urls)
                )
                for model, each in self._registry.items()
            ),
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Admins use the members' sign-in page, so that one throttle counts every try."""
        if request.user.is_authenticated:
            if request.user.is_staff:
                return redirect("admin:index")
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or url("admin:index"))


def _to_index(request: HttpRequest, app_label: str) -> HttpResponse:
    return redirect("admin:index")

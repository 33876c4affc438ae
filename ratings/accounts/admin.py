from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.timezone import localdate

from ratings.accounts import services
from ratings.figures import count
from ratings.ledger.describe import full_day
from ratings.members.services.sign_in import MAX_ON_A_SHEET
from ratings.models import Link
from ratings.web.admin.base import Request, ServiceAdmin, numbers, screen, show

SHARED = [Link.Kind.JOIN, Link.Kind.SCREEN, Link.Kind.KIOSK]


@admin.register(Link)
class LinkAdmin(ServiceAdmin):
    change_list_template = "accounts/admin/change_list.html"
    list_display = ["opens", "member", "lasts"]
    list_display_links = None
    list_select_related = ["member"]
    actions = ["revoke"]
    when_empty = "No link is in use. Those that you make are listed here, to show again or revoke."

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_queryset(self, request: Request) -> QuerySet[Link]:
        return _handed_out()

    @admin.display(description="Link")
    def opens(self, link: Link) -> str:
        return format_html(
            '<a href="{}?links={}">{}</a>', reverse("admin:link_sheet"), link.pk, link
        )

    @admin.display(description="Lasts")
    def lasts(self, link: Link) -> str:
        return f"Until {full_day(localdate(link.expires_at)) if link.expires_at else 'revoked'}"

    @admin.action(description="Revoke", permissions=["view"])
    def revoke(self, request: Request, chosen: QuerySet[Link]) -> None:
        for link in chosen:
            services.revoke(link, request.user)
        messages.success(request, f"Revoked: {count(len(chosen), 'link')}.")


def _handed_out() -> QuerySet[Link]:
    return Link.objects.live().filter(join_request=None, kind__in=[Link.Kind.SIGN_IN, *SHARED])


def sheet(request: Request) -> HttpResponse:
    if (kind := request.POST.get("kind")) in SHARED:
        return redirect(f"{request.path}?links={services.club_link(kind, request.user).pk}")
    asked = numbers(request.GET.get("links", "").replace(",", " ").split()[:MAX_ON_A_SHEET])
    found = _handed_out().filter(pk__in=asked).select_related("member").order_by("pk")
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    return show(
        request,
        "accounts/admin/sheet.html",
        "Links",
        links=[(each, site + each.path) for each in found],
        is_local=urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1"),
    )


urlpatterns = [screen("link/sheet/", sheet, "link_sheet")]

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ratings.accounts import services
from ratings.figures import grouped
from ratings.ledger.describe import full_day
from ratings.members.services.sign_in import MAX_LINKS_AT_ONCE
from ratings.models import Link
from ratings.web.admin.base import Request, ServiceAdmin, screen, show
from ratings.web.ids import parse_ids

SHARED_KINDS = [Link.Kind.JOIN, Link.Kind.SCREEN, Link.Kind.KIOSK]


@admin.register(Link)
class LinkAdmin(ServiceAdmin):
    change_list_template = "accounts/admin/change_list.html"
    fields = ["opens", "member", "lasts"]
    list_display = ("opens", "member", "lasts")
    list_display_links = None
    list_select_related = ["member"]
    actions = ["revoke"]
    when_empty = gettext_lazy(
        "No link is in use. Those that you make are listed here, to show again or revoke."
    )

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_queryset(self, request: Request) -> QuerySet[Link]:
        return _handed_out()

    @admin.display(description=gettext_lazy("Link"))
    def opens(self, link: Link) -> str:
        return render_to_string("accounts/admin/link.html", {"link": link})

    @admin.display(description=gettext_lazy("Lasts"))
    def lasts(self, link: Link) -> str:
        if link.expires_at:
            return _("Until %(day)s") % {"day": full_day(localdate(link.expires_at))}
        return _("Until revoked")

    @admin.action(description=gettext_lazy("Revoke"), permissions=["view"])
    def revoke(self, request: Request, chosen: QuerySet[Link]) -> None:
        for link in chosen:
            services.revoke(link, request.user)
        done = ngettext("Revoked: %(count)s link.", "Revoked: %(count)s links.", len(chosen))
        messages.success(request, done % {"count": grouped(len(chosen))})


def _handed_out() -> QuerySet[Link]:
    return Link.objects.live().filter(
        join_request=None, kind__in=[Link.Kind.SIGN_IN, *SHARED_KINDS]
    )


def print_links(request: Request) -> HttpResponse:
    if (kind := request.POST.get("kind")) in SHARED_KINDS:
        return redirect(f"{request.path}?links={services.club_link(kind, request.user).pk}")
    asked = parse_ids(request.GET.get("links", "").replace(",", " ").split()[:MAX_LINKS_AT_ONCE])
    found = _handed_out().filter(pk__in=asked).select_related("member").order_by("pk")
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    return show(
        request,
        "accounts/admin/print_links.html",
        _("Links"),
        links=[(each, site + each.path) for each in found],
        is_local=urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1"),
    )


urlpatterns = [screen("link/sheet/", print_links, "link_sheet")]

"""What machines ask for."""

import shutil

from django.conf import settings
from django.http import Http404, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import NoReverseMatch, reverse

from ratings.addresses import url
from ratings.web import alerts
from ratings.web.access import Who, page
from ratings.web.outages import Outage
from ratings.web.views import errors
from ratings.web.visit import Visit

MIN_FREE_SPACE = 2 * 1024**2


@page(Who.ANYONE)
def healthz(visit: Visit) -> HttpResponse:
    # Getting here took a read of the club from the database, which a full disk still allows.
    if shutil.disk_usage(settings.DATA_FOLDER).free < MIN_FREE_SPACE:
        return errors.unavailable(visit.request, Outage.FULL)
    if alert := alerts.current():
        return HttpResponse(f"{alert.value}.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@page(Who.ANYONE)
def manifest(visit: Visit) -> HttpResponse:
    """What a phone needs to put the club on its home screen."""
    start = url("home")
    # A browser sends no cookies for a manifest, so the screen's pages say so in its address.
    if slug := visit.text("screen"):
        try:
            start = reverse("ladder_screen", args=[slug])
        except NoReverseMatch:
            raise Http404 from None
    icon = {
        "src": static("icon-512.png"),
        "sizes": "512x512",
        "purpose": "any maskable",  # no-translate
    }
    fields = {
        "name": visit.club.name,
        "start_url": start,
        "scope": url("home"),
        "display": "minimal-ui",
        "theme_color": "#155847",
        "background_color": "#f6f5f1",
        "icons": [icon],
    }
    return JsonResponse(fields, content_type="application/manifest+json")

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from ratings.models import Club


class ClubRequest(HttpRequest):
    """A request that has been through the middleware."""

    club: Club
    htmx: HtmxDetails

"""Getting the site ready for its first request, under whichever server."""

from wsgiref.types import WSGIApplication

from django.core.signals import got_request_exception
from django.core.wsgi import get_wsgi_application

from clubladder.hosting import assets, peers, proxy
from ratings.accounts import services as accounts
from ratings.backups import integrity
from ratings.models import Member


def application(port: int | None = None) -> WSGIApplication:
    """The database must be up to date. `port` is the one that we listen on, if that is known."""
    peers.join()
    assets.collect()
    got_request_exception.connect(integrity.notice_damage)
    django_application = get_wsgi_application()
    assets.warm()
    return proxy.trust_forwarded_headers(django_application, port)


def set_up_notice(address: str) -> str:
    """What to print for a club that has no admin yet. For any other it is empty."""
    # Asking for the link takes the lock, which a long import may be holding.
    if not Member.objects.admins().exists() and (link := accounts.set_up_link()):
        return f"To set it up, open this link. It works once.\n\n  {address}{link.path}\n\n"
    return ""

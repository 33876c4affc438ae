"""Serving the site with waitress."""

import signal
import sys
from collections.abc import Callable

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from clubladder import chores
from ratings.errors import Refused


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serves until it is stopped. `announce` gets the site's address once it is listening."""
    call_command("collectstatic", interactive=False, verbosity=0)
    try:
        server = create_server(get_wsgi_application(), host=host, port=port, threads=16)
    except (OSError, ValueError) as error:
        raise Refused(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from None
    chores.start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    announce(settings.PUBLIC_URL or f"http://{host}:{server.effective_port}")
    server.run()

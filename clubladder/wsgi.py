"""The site for any WSGI server. docs/hosting.md says what only `clubladder serve` does."""

import os
import sys

import django
from django.conf import settings
from django.db import connections

os.environ["DJANGO_SETTINGS_MODULE"] = "clubladder.settings"
os.umask(0o077)  # Whatever we write is about the club's members.
django.setup()

from clubladder.hosting import site  # noqa: E402
from ratings.management import startup  # noqa: E402

startup.prepare()
application = site.application()
print(site.set_up_notice(settings.PUBLIC_URL), end="", file=sys.stderr, flush=True)
connections.close_all()  # The server may fork next, and processes cannot share a connection.

"""What `clubladder demo` runs on. Nothing stored can turn a club into a demo."""

import secrets

from clubladder.settings import *  # noqa: F403
from clubladder.settings import MIDDLEWARE

IS_DEMO = True
# Never stored, so that no session or link of the demo opens a copy of its folder.
SECRET_KEY = secrets.token_urlsafe(50)
MIDDLEWARE = ["clubladder.middleware.demo_cookies.keep_apart", *MIDDLEWARE]

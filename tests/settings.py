"""The real settings, on a throwaway folder. CLUBLADDER_TEST_DATABASE selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "EMAIL_URL", "CLUBLADDER_URL", "CLUBLADDER_SECRET"):
    os.environ.pop(name, None)
os.environ["CLUBLADDER_DATA"] = tempfile.mkdtemp(prefix="clubladder-test-")
atexit.register(shutil.rmtree, os.environ["CLUBLADDER_DATA"], ignore_errors=True)
if url := os.environ.get("CLUBLADDER_TEST_DATABASE"):
    os.environ["DATABASE_URL"] = url

from clubladder.settings import *  # noqa: E402, F403
from clubladder.settings import (  # noqa: E402
    DATA_FOLDER,
    DATABASES,
    STATIC_ROOT,
    STORAGES,
)

if not url:
    # A file, as in use: threads share a database in memory in ways that they never would a file.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0  # The live server's threads do not last.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

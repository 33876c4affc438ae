"""`make dev`, on a copy of the code that the test can edit."""

import re
import shutil
import sys
import time

from tests.hosting.phone import Phone
from tests.processes import ROOT, Install


def page_with(text, server, path):
    deadline = time.monotonic() + 90
    while text not in (answer := Phone(server.port).ask(path)).text:
        assert server.process.poll() is None and time.monotonic() < deadline, server.output
        time.sleep(0.2)
    return answer


def edit(server, file, old, new):
    file.write_text(file.read_text().replace(old, new))
    deadline = time.monotonic() + 30
    while f"{file.name} changed" not in server.output:
        assert time.monotonic() < deadline, server.output
        file.touch()  # The reloader misses a change that comes before its first look.
        time.sleep(0.2)


def test_it_reloads_and_shows_tracebacks_away_from_the_real_club(tmp_path):
    for name in ("clubladder", "ratings", "templates", "static"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (temporary := tmp_path / "temporary").mkdir()
    install = Install(tmp_path / "club", (sys.executable, "-m"), TMPDIR=str(temporary))
    with install.serving(command="clubladder.dev") as server:
        page = page_with("Made-up Chess Club", server, "/sign-in/")
        style = re.search(r'/static/site[^"]*css', page.text)[0]
        assert Phone(server.port).ask(style).status == 200

        edit(server, tmp_path / "templates/web/base.html", "<main", "Edited<main")
        page_with("Edited", server, "/sign-in/")

        faulty = "urlpatterns = [path('fault/', lambda request: 1 / 0),"
        edit(server, tmp_path / "clubladder/urls.py", "urlpatterns = [", faulty)
        fault = page_with("ZeroDivisionError", server, "/fault/")
        assert "Content-Security-Policy" not in fault.headers
    assert not install.folder.exists() and not any(temporary.iterdir())


def test_nothing_gives_serve_the_development_settings(install):
    install.env |= {"DJANGO_SETTINGS_MODULE": "clubladder.dev.settings", "DEBUG": "1"}
    with install.serving("--settings", "clubladder.dev.settings") as server:
        missing = Phone(server.port).ask("/no-such-page/")
    assert missing.status == 404 and "DEBUG" not in missing.text

import inspect
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from tests import postgres as postgres_server
from tests.browser import DESKTOP, PHONE, launch
from tests.cast import Cast, client_of
from tests.desk import Desk
from tests.needs import missing
from tests.processes import Install

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# Whatever uses one of these starts a process or migrates a database, which takes seconds.
PROCESS_NAMES = {"Install", "Postgres", "subprocess", "scratch_database", "MigrationExecutor"}


@cache
def starts_a_process(function):
    return not PROCESS_NAMES.isdisjoint(names_used(function, set()))


def names_used(function, seen):
    """By a function of the tests, and by those that it calls, constructors included."""
    function = inspect.unwrap(function.__init__ if inspect.isclass(function) else function)
    if inspect.isfunction(function) and function.__module__.startswith("tests."):
        for name in set(function.__code__.co_names) - seen:
            seen.add(name)
            if callable(called := function.__globals__.get(name)):
                names_used(called, seen)
    return seen


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks tests by what they use, for `make quick` and for the run on PostgreSQL."""
    for item in items:
        uses = set(item.fixturenames)
        if "chromium" in uses:
            item.add_marker(pytest.mark.browser)
        fixtures = [each[-1].func for each in item._fixtureinfo.name2fixturedefs.values()]
        if any(map(starts_a_process, [item.function, *fixtures])):
            item.add_marker(pytest.mark.process)
        if uses & {"db", "transactional_db"} and not item.get_closest_marker("django_db"):
            is_committing = bool(uses & {"transactional_db", "live_server"})
            item.add_marker(pytest.mark.django_db(transaction=is_committing))


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path / "club")


@pytest.fixture(scope="session")
def postgres():
    if not postgres_server.programs():
        missing("PostgreSQL")
    with postgres_server.Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    with launch("--host-resolver-rules=MAP *.test 127.0.0.1") as browser:
        yield browser


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def viewport(request):
    return request.param


@pytest.fixture
def open_page(chromium, live_server):
    """Opens a page in a fresh browser, as a member or a visitor. A script error fails the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(path, member=None, viewport=PHONE, **options):
        context = chromium.new_context(
            base_url=live_server.url, viewport=viewport, reduced_motion="reduce", **options
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        if member:
            session = client_of(member).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def desk(db, tmp_path, monkeypatch):
    monkeypatch.setattr("ratings.management.startup.prepare", lambda *_, **__: None)
    return Desk(tmp_path)

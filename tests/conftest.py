import os

import pytest
from hypothesis import HealthCheck, settings

from tests import postgres as postgres_server
from tests.cast import Cast
from tests.needs import missing
from tests.processes import Install

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks tests by what they use, so that `make test` can run the right ones on PostgreSQL."""
    for item in items:
        uses = set(item.fixturenames)
        if "chromium" in uses:
            item.add_marker(pytest.mark.browser)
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
    from tests.browser.driving import launch

    with launch("--host-resolver-rules=MAP *.test 127.0.0.1") as browser:
        yield browser

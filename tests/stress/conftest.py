import pytest

from tests.hosting.hosted import on_postgres
from tests.needs import missing
from tests.postgres import Postgres, programs


@pytest.fixture(scope="session")
def postgres():
    """One that flushes each commit to disk, as in use."""
    if not programs():
        missing("PostgreSQL")
    with Postgres(durable=True) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def installs(request, install, tmp_path):
    """One server on SQLite, or two on one PostgreSQL."""
    if request.param == "sqlite":
        return [install]
    return on_postgres(tmp_path, request.getfixturevalue("postgres"), servers=2)


@pytest.fixture
def tell(request):
    return lambda figures: print(f"\n{request.node.name}: {figures}")

"""Which migrations this release has, and the models as each of them left the club."""

from importlib import import_module
from pkgutil import iter_modules

from django.apps import apps
from django.apps.registry import Apps
from django.db.migrations.loader import MigrationLoader

APP = "ratings"


def migrations(app: str = APP) -> list[str]:
    """Oldest first. Going by file names spares every command the import of every migration."""
    try:
        package = import_module(MigrationLoader.migrations_module(app)[0] or "")
    except ModuleNotFoundError:
        return []
    return sorted(module.name for module in iter_modules(package.__path__))


def latest() -> str:
    return migrations()[-1]


def models_at(migration: str) -> Apps:
    if migration == latest():
        return apps
    return MigrationLoader(None).project_state((APP, migration)).apps

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy

# Each may import those before it. Its `admin` and `audit` modules are found from here.
FEATURES = (
    "club", "positions", "ladders", "members", "matches", "challenges", "seasons", "insights",
    "files", "competitions", "arranging", "merging", "backups", "demo", "accounts", "notifications",
    "dashboards",
)  # fmt: skip


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = gettext_lazy("Club")

    def ready(self) -> None:
        import_module("ratings.web.converters")  # Any module with addresses may be imported first.
        import_module("ratings.competitions.systems")
        import_module("ratings.competitions.signals")
        import_module("ratings.positions.signals")

from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"
    verbose_name = "Club"

    def ready(self) -> None:
        import_module("ratings.pairing.systems")

"""Django's `migrate` imports this package before it starts, for the sake of such receivers."""

from django.db.models.signals import pre_migrate

from ratings.management import startup

pre_migrate.connect(startup.keep_a_copy)

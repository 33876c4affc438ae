"""The real settings, with the bare page added."""

from clubladder.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floors"

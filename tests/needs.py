"""Programs that some tests need."""

import os

import pytest


def missing(what):
    """Skips the test and says why, except in CI, which installs everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")

"""Real results, which are kept outside the project."""

import os
from pathlib import Path

import pytest


def data_file(name):
    folder = os.environ.get("CLUBLADDER_TEST_DATA")
    if not folder:
        pytest.skip("CLUBLADDER_TEST_DATA does not name a folder of real results")
    return Path(folder) / name

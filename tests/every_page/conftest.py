import pytest

from tests.furnished import Furnished

# Markup, quotes, a formula, a template tag, right-to-left text and an emoji.
ODD = "=<i-x>\"'onx={{7*7}} שלום 🏓 "


@pytest.fixture
def club(cast):
    return Furnished(cast, ODD)

import pytest

from tests.browser import DESKTOP, PHONE
from tests.every_page.walking import faults_of_every_page


@pytest.mark.parametrize(
    ("part", "viewport", "scheme"),
    [("pages", PHONE, "light"), ("pages", DESKTOP, "dark"), ("admin", PHONE, "dark")],
    ids=["phone", "desktop-dark", "admin-phone-dark"],
)
def test_each_fits_its_width_and_is_accessible(cast, open_page, part, viewport, scheme):
    """`make stress` has every pair of width and colours."""
    assert faults_of_every_page(cast, open_page, part, viewport, scheme) == []

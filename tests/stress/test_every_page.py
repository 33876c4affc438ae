import pytest
from tests.browser.conftest import (
    open_page,  # noqa: F401
)

from tests.browser import DESKTOP, PHONE
from tests.every_page.walking import faults_of_every_page


@pytest.mark.parametrize("part", ["pages", "admin"])
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_fits_its_width_and_is_accessible(cast, open_page, part, viewport, scheme):  # noqa: F811
    assert faults_of_every_page(cast, open_page, part, viewport, scheme) == []

import pytest

from tests.every_page.odd_values import ODD, failures
from tests.furnished import Furnished


@pytest.mark.parametrize("who", ["member", "screen", "admin"])
def test_every_parameter_takes_every_odd_value(cast, who):
    found = failures(Furnished(cast), who, lambda: ODD)
    assert not found, "\n".join(found)

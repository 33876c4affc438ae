from itertools import cycle

import pytest

from tests.every_page.odd_values import ODD, failures


@pytest.mark.parametrize("who", ["member", "screen", "admin"])
def test_each_parameter_takes_an_odd_value(club, who):
    """Each gets the next in turn. `make stress` gives every parameter every value."""
    values = cycle(ODD)
    assert failures(club, who, lambda: [next(values)]) == []

import pytest

from ratings.elo.steps import DRAW
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import absences, members
from ratings.models import Group
from ratings.scores.parsing import parse
from tests.cast import MARCH_3


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()


@pytest.fixture
def club(cast):
    """The cast, with some history and some awkward text."""
    first, _ = cast.base()
    cast.seed(cast.cy, 1612.25, 40)
    matches.correct(first.pk, first.as_result._replace(result=DRAW), cast.admin, "Misheard")
    note = 'Tab\t, "quote", \\N, \\ and\nZoë 🏓'
    cast.play(cast.ann, cast.cy, day=MARCH_3, note=note, scoreline=parse("6-7(5) 2-1 ret."))
    cast.report(cast.bo, cast.ann)
    members.update(
        cast.cy, HOST, email="cy@example.org", groups=[Group.objects.create(name="Juniors")]
    )
    members.update(cast.cy, HOST, phone="+447400123456", contact_for="opponents")
    absences.mark(cast.cy, cast.today, cast.today, HOST)
    return cast

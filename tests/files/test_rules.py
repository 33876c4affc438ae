import json
from io import StringIO

import pytest
from django.core.management import call_command

from ratings.elo.rules import PRESETS
from ratings.elo.steps import DRAW, WIN
from tests.elo.ledgers import ANN, BO, CY, DAY, Ledger


@pytest.mark.parametrize("preset", PRESETS)
def test_an_import_is_rated_by_the_preset_that_it_names(db, tmp_path, preset):
    file, out = tmp_path / "results.csv", StringIO()
    file.write_text(f"date,white,black,result\n{DAY},Ann,Bo,1-0\n{DAY},Cy,Ann,1/2-1/2\n")
    call_command("import_results", file, "--rules", preset, stdout=StringIO())
    call_command("standings", "--format", "json", stdout=out)
    ledger = Ledger(preset).play(ANN, BO, WIN).play(CY, ANN, DRAW)
    assert {each["name"]: each["rating"] for each in json.loads(out.getvalue())} == {
        name: ledger[member].rating for name, member in (("Ann", ANN), ("Bo", BO), ("Cy", CY))
    }

"""The lists and merges that release 1.0 stored."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from ratings.backups import schema, upgrading
from ratings.elo import places
from ratings.ledger import services as ledger
from ratings.ledger.table import fresh_table
from ratings.models import Ladder, Member, SeasonLine
from tests.cast import MARCH_2


def store_a_merged_member(apps):
    """John and Jon each came in a list, on 1800, and were merged after a season closed."""

    def add(model, **fields):
        return apps.get_model(schema.APP, model).objects.create(**fields)

    ladder, place = add("Ladder", name="Ladder", slug="main", entries=9), places.on(MARCH_2)
    john, bo = (add("Member", name=n, key=n.lower(), joined_on=MARCH_2) for n in ("John", "Bo"))
    add("Alias", member=john, name="Jon", key="jon")
    add("StartingPoint", ladder=ladder, member=john, rating=1800, place=place + 1)
    for _ in range(2):
        starts = {"start_before": [None, 0], "start_after": [1800, 0]}
        add("ImportedMember", imported=add("Import", ladder=ladder), member=john, **starts)

    add("StartingPoint", ladder=ladder, member=bo, games=30, place=place + 2)
    stood = add(
        "Adjustment", ladder=ladder, member=bo, kind="stand_at", amount=1400, place=place + 3
    )
    listed = {
        "adjustment": stood,
        "games": 30,
        "start_before": [None, 0],
        "start_after": [None, 30],
    }
    add("ImportedMember", imported=add("Import", ladder=ladder), member=bo, **listed)

    season = add(
        "Season", ladder=ladder, text="Spring", first_day=MARCH_2, place=place + 4, games=3
    )
    for rank, member in enumerate([john, john, bo], 1):
        awards = {"is_top": rank == 1, "is_most_improved": rank == 2, "is_most_active": False}
        record = {"rating": 1800, "gain": 0, "games": 2, "wins": 1, "draws": 0}
        add("SeasonLine", season=season, member=member, rank=rank, **record, **awards)


def test_they_behave_like_todays(desk, tmp_path):
    with upgrading.scratch_database(tmp_path / "old.sqlite3"):
        state = MigrationExecutor(connection).migrate([(schema.APP, "0001_initial")])
        store_a_merged_member(state.apps)
        MigrationExecutor(connection).migrate([(schema.APP, schema.latest())])
        ledger.rerate(ladder := Ladder.objects.get())

        lines = SeasonLine.objects.values_list("member__name", "rank", "games", "is_most_improved")
        assert list(lines) == [("John", 1, 4, True), ("Bo", 2, 2, False)]
        desk.run("undo_import", 2)
        assert desk.ratings() == {"John": 1800, "Bo": 1400}
        desk.results(["2026-03-01,Bo,Cy,1-0"])
        bo = fresh_table(ladder).players[Member.objects.named("Bo").pk]
        assert bo.games + bo.prior_games == 30

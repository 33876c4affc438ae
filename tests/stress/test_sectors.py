from tests.backups.sectors import ClubOnDisk


def test_every_sector_of_a_database_zeroed_in_turn(db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    disk = ClubOnDisk(tmp_path)
    told = salvaged = 0
    for sector in disk.used:
        told += not disk.survives(sector)
        salvaged += disk.restore_what_was_salvaged()
    print(f"{len(disk.used)} sectors: {told} told as damage, and {salvaged} of those salvaged")
    assert told > salvaged > 0

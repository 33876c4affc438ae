from playwright.sync_api import expect

from tests.browser import check_page

GAMES = """Datum;Spieler 1;Spieler 2;Ergebnis;Tisch
01.03.2026;Ann Archer;Bo Bakker;1-0;3
02.03.2026;Annie;Cy Cooper;1-0;1
02.03.2026;Cy Cooper;Cy Cooper;1-0;2
"""


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()


def test_a_spreadsheet_is_imported_and_a_duplicate_merged(cast, open_page, tmp_path):
    (file := tmp_path / "games.csv").write_text(GAMES, encoding="utf-16")
    page = open_page("/admin/ratings/import/add/", cast.admin)
    page.get_by_label("File").set_input_files(file)
    press(page, "See the preview")
    page.get_by_label("Dates").select_option("Day first")
    press(page, "Update the preview")
    check_page(page)
    page.get_by_label("Bo Bakker").select_option("is Bo Baker")
    press(page, "Update the preview")
    press(page, "Import, skipping 1 row")
    assert cast.ratings() == [1516, 1484, 1484]

    page.goto("/admin/ratings/member/?q=ann")
    page.locator("#action-toggle").check()
    page.locator("[name=action]").select_option("merge")
    press(page, "Go")
    press(page, "Keep this name")
    check_page(page)
    press(page, "Merge them")
    expect(page.get_by_text("“Annie” now means Ann Archer")).to_be_visible()
    assert cast.ratings(cast.ann) == [1531.26]

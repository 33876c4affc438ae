from django.core.management import call_command

from ratings.accounts import services as links
from tests.browser import check_page


def test_one_volunteer_downloads_the_club_and_the_next_restores_it(cast, open_page):
    cast.base()
    page = open_page("/admin/ratings/club/backup/", cast.admin)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    file = download.value.path()

    call_command("flush", interactive=False)
    page = open_page(links.set_up_link().path)
    page.get_by_role("link", name="Restore its backup").click()
    page.get_by_label("The backup").set_input_files(file)
    check_page(page)
    page.get_by_label("Your name").fill("Di Newcomer")
    page.get_by_label("Your new password").fill("a new volunteer")
    page.get_by_role("button", name="Restore the club").click()
    page.get_by_text("The club is restored").wait_for()
    assert page.url.endswith("/admin/")
    assert cast.ratings() == [1516.00, 1500.74, 1483.26]

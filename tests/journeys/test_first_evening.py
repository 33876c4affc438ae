"""From an installed wheel, outside the checkout, to the first rated game."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser import PHONE
from tests.processes import ROOT, Install


def installed(folder):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "install"]
    only_ours = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run([*pip, *only_ours, "--target", folder / "site", ROOT], check=True)
    program = [folder / "site" / "bin" / "clubladder"]
    return Install(folder / "club", program, PYTHONPATH=str(folder / "site"))


def test_set_up_add_two_members_report_confirm_and_see_what_the_preview_said(chromium, tmp_path):
    with installed(tmp_path).serving() as server:
        admin = chromium.new_page(viewport=PHONE, base_url=server.url)
        admin.goto(server.set_up_link)
        admin.get_by_label("The club’s name").fill("Rooks")
        admin.get_by_label("Sport").select_option("chess")
        admin.get_by_label("Your name").fill("Ada")
        admin.get_by_label("Your password").fill("rook to the seventh")
        admin.get_by_role("button", name="Set up the club").click()
        for name, rating in [("Bo Baker", "1700"), ("Ann Archer", "")]:
            admin.goto("/admin/")
            admin.get_by_role("link", name="Add members").click()
            admin.get_by_label("Name").fill(name)
            admin.get_by_label("Seeded rating").fill(rating)
            admin.get_by_role("button", name="Save", exact=True).click()
        admin.get_by_role("link", name="Ann Archer").last.click()
        admin.get_by_role("button", name="Make a sign-in link").click()

        ann = chromium.new_page(viewport=PHONE)
        ann.goto(admin.locator(".address").inner_text())
        ann.get_by_role("button", name="Sign in").click()
        expect(ann.locator(".top")).to_have_css("background-color", "rgb(21, 88, 71)")
        ann.get_by_role("link", name="What if").click()
        expect(ann.locator("#if-win")).to_contain_text(
            re.compile(r"\+30\.4\s+1530\.4.*1669\.6", re.S)
        )
        ann.get_by_role("link", name="Report this game").click()
        ann.get_by_label("I won").check()
        ann.get_by_role("button", name="Send").click()
        expect(ann.get_by_role("status")).to_have_text("Your win over Bo Baker is sent.")

        admin.goto("/admin/")
        expect(admin.locator(".effect").first).to_contain_text("1500.0 → 1530.4")
        admin.get_by_role("button", name="Confirm").click()
        expect(admin.get_by_text("Confirmed: Ann Archer beat Bo Baker")).to_be_visible()

        ann.get_by_role("link", name="Ladder", exact=True).click()
        expect(ann.locator(".ladder tbody .figure b")).to_have_text(["1670", "1530?"])
        ann.get_by_role("link", name="Me", exact=True).click()
        ann.locator("summary.line").click()
        expect(ann.get_by_text("40 × (1 − 0.24) = +30.4")).to_be_visible()
        admin.close(), ann.close()

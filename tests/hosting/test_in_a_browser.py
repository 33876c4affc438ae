"""Away from localhost, where browsers apply their rules on cookies and origins in earnest."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.hosting import nginx
from tests.processes import Install, free_port

pytestmark = pytest.mark.process

PASSWORD = "a horse on the rim"


def club_night(chromium, server, address):
    """Sets the club up, signs in, reports and confirms. It gives the cookies and the headers."""
    with chromium.new_context(base_url=address, viewport=PHONE, ignore_https_errors=True) as phone:
        page, referrers, failures = phone.new_page(), set(), []
        page.on("request", lambda request: referrers.add(request.headers.get("referer", "")))
        page.on("response", lambda got: got.status >= 400 and failures.append(got.url))
        page.goto(server.set_up_link)
        page.fill("[name=club_name]", "Rook Street")
        page.select_option("[name=sport]", "chess")
        page.fill("[name=name]", "Ada Admin")
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Set up the club").click()
        page.goto("/admin/ratings/member/add/")
        page.fill("[name=name]", "Bo Baker")
        page.locator("[name=_save]").click()
        page.wait_for_load_state()

        phone.clear_cookies()
        page.goto("/ladders/main/report/")
        page.fill("[name=name]", "Ada Admin")
        page.fill("[name=password]", PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("radio", name="Bo Baker").check()
        page.get_by_role("radio", name="I won").check()
        page.get_by_role("button", name="Send").click()
        expect(page.get_by_text("is sent")).to_be_visible(timeout=30_000)
        headers = page.goto("/admin/").headers
        page.get_by_role("button", name="Confirm", exact=True).click()
        expect(page.get_by_text("Confirmed: Ada Admin beat Bo Baker")).to_be_visible(timeout=30_000)

        assert failures == []
        assert referrers <= {"", f"{address}/"}
        return phone.cookies(), headers


def test_a_club_works_through_nginx_with_tls(chromium, tmp_path):
    port, logs = free_port(), tmp_path / "nginx"
    address = f"https://{nginx.HOST}:{port}"
    install = Install(tmp_path / "club", CLUBLADDER_URL=address)
    with install.serving() as server, nginx.proxying(logs, port, server.port):
        cookies, headers = club_night(chromium, server, address)
    assert {each["secure"] for each in cookies} == {True}
    assert headers["strict-transport-security"] == "max-age=31536000"
    assert "/sign-in/" in (logs / "access.log").read_text()
    assert not any("/link/" in log.read_text() for log in logs.glob("*.log"))


def test_a_club_works_on_a_plain_http_host_name(chromium, tmp_path):
    port = free_port()
    address = f"http://laptop.test:{port}"
    with Install(tmp_path / "club", CLUBLADDER_URL=address).serving(port=port) as server:
        cookies, headers = club_night(chromium, server, address)
    assert {each["secure"] for each in cookies} == {False}
    assert "strict-transport-security" not in headers

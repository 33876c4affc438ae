import pytest

from tests.browser.driving import DESKTOP, PHONE
from tests.cast import Cast, client_of


@pytest.fixture
def cast(transactional_db):
    return Cast()


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def viewport(request):
    return request.param


@pytest.fixture
def open_page(chromium, live_server):
    """Opens a page in a fresh browser, as a member or a visitor. A script error fails the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(path, member=None, viewport=PHONE, **options):
        context = chromium.new_context(
            base_url=live_server.url, viewport=viewport, reduced_motion="reduce", **options
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        if member:
            session = client_of(member).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []

"""Opening every page."""

from tests.browser import scrolls_sideways, violations
from tests.furnished import Furnished


def faults_of_every_page(cast, open_page, part, viewport, scheme):
    """In a club whose names are 40 characters long."""
    club, faults = Furnished(cast, "Wolfeschlegelsteinhausenbergerdorff M"), []
    looker = cast.admin if part == "admin" else club.me
    page = open_page(club.kiosk.path, looker, viewport, color_scheme=scheme)
    client, seen = club.client("admin"), set()
    for route, address in [*club.addresses(), ("", "/no-such-page/")]:
        if route.startswith("admin/") == (part == "admin") and not route.endswith("/history/"):
            answer = client.head(address)
            is_page = "html" in answer["Content-Type"] and answer.status_code not in (302, 405)
            if is_page and (answer.status_code == 200 or answer.status_code not in seen):
                seen.add(answer.status_code)
                page.goto(address)
                faults += [f"{address} scrolls sideways"] * scrolls_sideways(page)
                faults += violations(page)
    return faults

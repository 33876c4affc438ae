"""Chromium, and what every page must pass in it."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.needs import missing

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

_axe = Axe()


@contextmanager
def launch(*arguments):
    program = shutil.which("chromium") or shutil.which("chromium-browser") or missing("Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*quiet, *arguments])


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def violations(page):
    """What axe finds against WCAG 2.2 AA."""
    page.evaluate("scrollTo(0, 1e6)")  # A sticky bar covers whatever has not been scrolled past it.
    options = {"runOnly": WCAG, "resultTypes": ["violations"], "preload": False}
    return [
        f"{page.url}: {found['id']}: {node['html'][:150]} {node['failureSummary'][:250]}"
        for found in _axe.run(page, options=options).response["violations"]
        for node in found["nodes"][:2]
    ]


def check_page(page):
    """The page fits its width, and is accessible in light and in dark."""
    assert not scrolls_sideways(page), page.url
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found = violations(page)
        assert not found, (scheme, found)

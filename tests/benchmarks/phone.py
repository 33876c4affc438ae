"""`python -m tests.benchmarks.phone`: the usual club in Chromium, as on a slow phone."""

import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.browser import PHONE, launch
from tests.processes import ROOT, Install

ROUND_TRIP = 150  # ms. With 1.6 Mbit/s down, that is Lighthouse's slow 4G.
NETWORK = {"latency": ROUND_TRIP, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
RUNS = 5
BUILD = "from tests.benchmarks import clubs; clubs.build('usual')"

DRAWN = """() => new Promise((done) => {
  const entries = (type) => new Promise((found) => {
    new PerformanceObserver((list) => found(list.getEntries())).observe({type, buffered: true});
    setTimeout(() => found([]), 300);
  });
  Promise.all(["largest-contentful-paint", "layout-shift"].map(entries)).then(([paints, shifts]) =>
    done([paints.at(-1).startTime, shifts.reduce((sum, each) => sum + each.value, 0)]));
})"""
ANSWERED = """(choice) => new Promise((done) => {
  const started = performance.now();
  const stop = () => done(performance.now() - started);
  const painted = () => requestAnimationFrame(() => setTimeout(stop));
  document.addEventListener("htmx:afterSwap", painted, {once: true});
  choice.click();
})"""


def slow_phone(browser, cookies):
    context = browser.new_context(viewport=PHONE)
    context.add_cookies(cookies)
    page = context.new_page()
    tools = context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def measure(browser, server, link):
    door = browser.new_page()
    door.goto(server.url + link[link.index("/link/") :])
    door.get_by_role("button", name="Sign in").click()
    expect(door.locator(".ladder")).to_be_visible()
    drawn, shifts, answers = [], [], []
    for _ in range(RUNS):
        page = slow_phone(browser, door.context.cookies())
        page.goto(server.url)
        paint, shift = page.evaluate(DRAWN)
        drawn.append(paint), shifts.append(shift)
        page.goto(f"{server.url}/ladders/main/what-if/")
        for n in (1, 2, 3):
            answers.append(page.locator("[name=opponent]").nth(n).evaluate(ANSWERED) - ROUND_TRIP)
        page.context.close()
    print(f"The ladder is drawn after {median(drawn):.0f} ms on a first visit (budget 1,000).")
    print(f"Its layout shift is at most {max(shifts):.3f} (budget 0).")
    print(f"A what-if answers in {median(answers):.0f} ms plus the round trip (budget 100).")


def main():
    with TemporaryDirectory() as folder:
        install = Install(Path(folder, "club"))
        install.run("migrate")
        subprocess.run(
            install.command("shell", "-v0", "-c", BUILD), env=install.env, cwd=ROOT, check=True
        )
        member = install.standings()[20]["name"]
        link = next(x for x in install.run("sign_in_link", member).stdout.split() if "/link/" in x)
        with install.serving() as server, launch() as browser:
            measure(browser, server, link)


if __name__ == "__main__":
    main()

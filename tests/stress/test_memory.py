import json
import sys

import pytest

from tests.benchmarks.budgets import MAX_SERVER_MEMORY
from tests.stress.crawling import crawl, peak_megabytes

FILL = "import json, tests.stress.crawling as c; print(json.dumps(c.fill({!r})))"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
@pytest.mark.parametrize("shape", MAX_SERVER_MEMORY)
def test_fetching_every_page_and_download_keeps_the_server_in_its_memory(install, shape, tell):
    club = json.loads(install.run("shell", "--no-imports", "-c", FILL.format(shape)).stdout)
    with install.serving() as server:
        at_start = peak_megabytes(server)
        crawl(server, club, rounds=5)
        peak = peak_megabytes(server)
    tell(f"{at_start:.0f} MB at the start, and at most {peak:.0f} MB")
    assert "Traceback" not in server.output
    assert peak < MAX_SERVER_MEMORY[shape]

import platform
import subprocess
import sys

import pytest

from clubladder import memory
from clubladder.hosting import jobs
from tests.processes import ROOT

# Frees 80 MB that lie below one block still in use, and prints the megabytes handed back.
FRAGMENTING = """
import mmap
from clubladder import memory
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * mmap.PAGESIZE // 10**6
*freed, kept = (b"x" * (40_000 + n % 2) for n in range(2000))
del freed
before = resident()
memory.release()
print(before - resident())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc has to be asked.")
def test_freed_memory_goes_back_to_the_system():
    assert any(memory.release in each.jobs.values() for each in jobs.SCHEDULES)
    command = [sys.executable, "-c", FRAGMENTING]
    assert int(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout) > 50

"""Handing freed memory back to the system, so that one large import leaves no large server."""

import ctypes
import gc
import platform


def release() -> None:
    gc.collect()
    # glibc keeps what a thread has freed for that thread's next use, until it is asked.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)

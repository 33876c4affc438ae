"""Handing freed memory back to the system, so that one large import leaves no large server."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Call it before threads start: glibc would give each a heap, with free space of its own."""
    if _is_glibc():
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def release() -> None:
    gc.collect()
    if _is_glibc():  # It keeps what was freed for later use, until it is asked.
        ctypes.CDLL(None).malloc_trim(0)


def _is_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"

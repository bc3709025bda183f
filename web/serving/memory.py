"""Gives freed memory back. Left to itself, Linux's allocator keeps most of a decoded photo for good."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_LARGE_BYTES = 4_000_000  # more than a 720p frame, whose memory is best used again
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_large_blocks_at_once() -> None:
    """Has glibc map each large block by itself from now on, so that freeing one returns it to the system."""
    if _glibc:
        _glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        _glibc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BYTES)


def release_free_memory() -> None:
    """Returns all unused memory to the system. It is slow, and so is done only before a large file.

    The file before it may linger in a reference cycle, or between blocks that are in use.
    """
    gc.collect()
    if _glibc:
        _glibc.malloc_trim(0)

"""Gives freed memory back. Left to itself, Linux's allocator keeps most of a decoded photo for good."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_LARGE_BYTES = 4_000_000  # more than a 720p frame, whose memory is best used again
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_no_large_blocks() -> None:
    if _glibc:
        _glibc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        _glibc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BYTES)


def make_room() -> None:
    """Before a large file. The one before it may linger in a cycle, or between blocks that are in use."""
    gc.collect()
    if _glibc:
        _glibc.malloc_trim(0)

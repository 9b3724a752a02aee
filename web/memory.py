"""A setting of the C library's allocator."""

import ctypes
import platform

from web.sizes import MEGABYTE

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def give_back_large_blocks() -> None:
    """Has glibc return freed blocks of a megabyte or more to the system.

    By default it keeps ever larger ones for each thread, and so each picture decoder would add its peak to the others'.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, MEGABYTE)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * MEGABYTE)

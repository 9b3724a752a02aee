"""How much each web process takes on."""

import sys

THREADS = 8
KEEP_ALIVE_SECONDS = 75
"""Longer than a proxy keeps an idle connection, so that it never sends a request on one that is being closed."""
_CONNECTIONS = 2000
_FILES_FOR_A_CONNECTION = 2
"""Its socket, and perhaps a file that is being sent or received."""
_SPARE_FILES = 100


def make_room() -> int:
    """Raises the system's limit on open files, and gives the connections that a process can then hold."""
    if sys.platform == "win32":
        return 500  # Its `select` watches at most 512 sockets.
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _CONNECTIONS * _FILES_FOR_A_CONNECTION + _SPARE_FILES
    files = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    if allowed != resource.RLIM_INFINITY and allowed < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return (files - _SPARE_FILES) // _FILES_FOR_A_CONNECTION

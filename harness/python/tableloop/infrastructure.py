"""Tells a failure of the network, or of a server that an agent relies on, from a mistake of the agent's.

policies/infrastructure.ts does the same for JavaScript.
"""

import errno
import socket

from tableloop.errors import InfrastructureError

CLASSES = (InfrastructureError, ConnectionError, TimeoutError, socket.gaierror)
UNREACHABLE = (errno.EHOSTUNREACH, errno.ENETUNREACH)
"""These have no class of their own."""


def is_infrastructure_failure(error: BaseException | None) -> bool:
    """Looks at what led to `error` too, since HTTP clients wrap a socket's exception in their own."""
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        if isinstance(error, CLASSES) or (isinstance(error, OSError) and error.errno in UNREACHABLE):
            return True
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return False

"""Refuse every network address but this computer's own. The tests load it, and so does each Python that they start."""

import os
import sys

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def _host_of(event: str, arguments: tuple[object, ...]) -> object:
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        return arguments[1][0]
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        return arguments[0]
    return None


def refuse_strays(event: str, arguments: tuple[object, ...]) -> None:
    """The program may swallow the error, so the address is also written where the test will look."""
    host = _host_of(event, arguments) if event.startswith("socket.") else None
    if isinstance(host, bytes):
        host = host.decode()
    if host and host not in _LOOPBACK:
        with open(os.environ["RETRO_CRIB_STRAYS"], "a") as strays:
            print(host, file=strays)
        raise PermissionError(f"a test may not call {host}")


sys.addaudithook(refuse_strays)

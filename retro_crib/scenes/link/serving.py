"""Finding this screen's server. The server's modules would slow the launch, so they are imported only when needed."""

from typing import TYPE_CHECKING

from retro_crib.scenes.context.context import Context

if TYPE_CHECKING:
    from retro_crib.scenes.link.server import Server


def server_of(context: Context) -> "Server | None":
    """Return this screen's server, if it is listening."""
    if not context.stage.peers:
        return None
    from retro_crib.scenes.link.server import Server

    return next((peer for peer in context.stage.peers if isinstance(peer, Server)), None)

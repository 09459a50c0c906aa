"""Listening on a socket until told to stop."""

import socket
from collections.abc import Callable

import uvicorn

from nonosolve.errors import OptionError
from nonosolve.web.app import create_app
from nonosolve.web.policy import Policy
from nonosolve.web.service import Service


class Server(uvicorn.Server):
    """Starts the workers before the first request, and stops them before waiting for the last."""

    def __init__(self, policy: Policy, on_ready: Callable[[], None]) -> None:
        self._service, self._on_ready = Service(policy), on_ready
        config = uvicorn.Config(
            create_app(self._service),
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.start()
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.close()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise OptionError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit this. Without it, each reply waits 40 ms for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

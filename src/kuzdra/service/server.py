"""Listen on a socket until SIGTERM or Ctrl-C, and then finish the requests that have begun."""

import ipaddress
import signal
import socket
import sys
from collections.abc import Iterable

import uvicorn

from kuzdra import InputError, Tagger
from kuzdra.service.app import create_app

_SECONDS_TO_FINISH = 60
_KEEP_ALIVE_SECONDS = 75  # longer than a proxy's usual 60, lest it reuse what we have just closed
_THREAD_TURN_SECONDS = 0.0005


def run(tagger: Tagger, host: str, port: int, allowed_hosts: Iterable[str]) -> None:
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        is_public = not ipaddress.ip_address(address).is_loopback
        config = uvicorn.Config(
            create_app(tagger, names=[host, *allowed_hosts], is_public=is_public),
            log_level="warning",
            access_log=False,  # an address may hold text
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        server = uvicorn.Server(config)
        # Uvicorn hands the signal on when it has finished, but to a service it is the proper end.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        # A short request gives up the interpreter at each array operation, and beside a long one
        # would wait the default 5 ms each time to get it back.
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        shown = f"[{host}]" if ":" in host else host
        print(f"kuzdra: serving at http://{shown}:{port}/", file=sys.stderr, flush=True)
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # which would mean every address, and may be only an unset variable
        raise InputError("--host is empty: give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(f"{error.strerror}: choose another --host or --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

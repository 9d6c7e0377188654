"""What stands before the app: it refuses other sites' pages and oversized bodies.

Any page that a user opens can make the browser call a local port. The browser then names that page
in `Origin`. A site can also point its own name at this machine, so that the service seems to be
part of it (DNS rebinding); then `Host` gives it away.
"""

import contextlib
import functools
import ipaddress
import logging
import traceback
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from urllib.parse import urlsplit

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kuzdra.service.results import Refusal

MAX_BODY_BYTES = 8_000_000
"""Enough for a million letters, each escaped as \\u0430."""
JSON = "application/json"

_LONGEST_ERROR = 500
_log = logging.getLogger("kuzdra.service")


def refusal(status: int, reason: str, headers: Mapping[str, str] | None = None) -> Response:
    reason = reason[:_LONGEST_ERROR].encode(errors="replace").decode()  # it may quote anything
    body = msgspec.json.encode(Refusal(reason))
    return Response(body, status, headers, JSON)


class Guard:
    """ASGI middleware.

    Pages may reach the service by an address, as localhost, or by one of `names`. So may programs;
    if it `is_public`, that is, not on loopback, they may call it by any name.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], is_public: bool) -> None:
        self._app, self._is_public = app, is_public
        self._names = frozenset(name.lower() for name in ["localhost", *names])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = {
            name.decode("latin-1"): text.decode("latin-1") for name, text in scope["headers"]
        }
        try:
            self._check_caller(headers.get("host", "localhost").lower(), headers.get("origin"))
            _check_size(int(headers.get("content-length", 0)))
            await self._app(scope, _limited(receive), send)
        except HTTPException as error:
            await refusal(error.status_code, error.detail)(scope, receive, send)
        except Exception as error:
            # An error's message may quote the text, so only its type and place are logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("kuzdra: a request failed with %s\n%s", type(error).__name__, frames)
            reason = "kuzdra failed on this request; the server's log says where"
            await refusal(HTTPStatus.INTERNAL_SERVER_ERROR, reason)(scope, receive, send)

    def _check_caller(self, host: str, origin: str | None) -> None:
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(HTTPStatus.FORBIDDEN, "other sites' pages are not answered")
        if origin is None and self._is_public:
            return
        if not _is_own(host, self._names):
            reason = f"{host} is no name of this service: give the name to --allow-host"
            raise HTTPException(HTTPStatus.FORBIDDEN, reason)


@functools.lru_cache(64)
def _is_own(host: str, names: frozenset[str]) -> bool:
    """Whether a `Host` header has one of the names, or an address, which no site can redirect."""
    with contextlib.suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    return False


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        reason = f"a request may have {MAX_BODY_BYTES:,} bytes: send the texts in parts"
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


def _limited(receive: Receive) -> Receive:
    """A chunked body does not say its size beforehand."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size)
        return message

    return counting

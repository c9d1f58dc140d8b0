"""Serves the page's files, and its WebSocket to that page alone."""

import asyncio
import gzip
import hashlib
import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from adapters.config.settings import Address
from adapters.listening import listening
from adapters.web.socket import serve_page
from bot.host import Host

_STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
# They are served as one sheet, in this order, which saves a first visit two round trips.
STYLES = ("page.css", "cards.css", "table.css", "seats.css", "thumb.css", "wide.css")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors https://web.telegram.org"
)


class _File(NamedTuple):
    content_type: str
    content: bytes
    zipped: bytes
    tag: str


@asynccontextmanager
async def serving(
    host: Host, address: Address, url: str, telegram_token: str | None = None
) -> AsyncIterator[None]:
    """A proxy may pass on the path of `url`, or take it off."""
    public, files = urlsplit(url), await asyncio.to_thread(_read_files)
    headers = {
        "Content-Security-Policy": _POLICY.format(host=public.netloc),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
    }

    async def file(request: web.Request) -> web.Response:
        if (found := files.get(request.match_info.get("name", "index.html"))) is None:
            raise web.HTTPNotFound
        response = web.Response(headers=headers, content_type=found.content_type, charset="utf-8")
        response.etag = found.tag
        if any(tag.value == found.tag for tag in request.if_none_match or ()):
            response.set_status(304)
        elif "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = found.zipped, "gzip"
        else:
            response.body = found.content
        return response

    async def socket(request: web.Request) -> web.StreamResponse:
        if not _is_from_the_page(request, url):
            raise web.HTTPForbidden
        return await serve_page(request, host.pages, _sender(request), telegram_token)

    async def whoami(_request: web.Request) -> web.Response:
        return web.Response(text=f"paizhuo {host.pages.worker}", headers=headers)

    async def hang_up(_application: web.Application) -> None:
        host.pages.hang_up()

    application = web.Application(client_max_size=1024)
    application.on_shutdown.append(hang_up)
    routes = {"/": file, "/static/{name}": file, "/socket": socket, "/whoami": whoami}
    for prefix in {"", public.path}:
        application.add_routes([web.get(prefix + path, get) for path, get in routes.items()])
    async with listening(application, address, "WEB_LISTEN"):
        yield


def _read_files() -> dict[str, _File]:
    found = {path: path.read_bytes() for path in _STATIC.glob("*") if path.suffix in _TYPES}
    found[_STATIC / "styles.css"] = b"\n".join(found.pop(_STATIC / name) for name in STYLES)
    return {
        path.name: _File(
            _TYPES[path.suffix], data, gzip.compress(data), hashlib.sha256(data).hexdigest()[:16]
        )
        for path, data in found.items()
    }


def _is_from_the_page(request: web.Request, url: str) -> bool:
    """Its own address, or this worker's by number. Another site can lend it any name."""
    if (origin := request.headers.get("Origin")) is None:  # no browser, and so nobody's dupe
        return True
    try:
        given, public = urlsplit(origin.lower()), urlsplit(url.lower())
    except ValueError:
        return False
    usual = {"http": ":80", "https": ":443"}[public.scheme]
    if (given.scheme, given.netloc) == (public.scheme, public.netloc.removesuffix(usual)):
        return True
    name = given.hostname or ""
    return given.netloc == request.host and (name == "localhost" or _as_ip(name) is not None)


def _sender(request: web.Request) -> str:
    """Behind a proxy on this machine or its network, it is the address that the proxy adds."""
    peer = _as_ip(request.remote or "")
    if peer is None or peer.is_private:
        peer = _as_ip(request.headers.get("X-Forwarded-For", "").rpartition(",")[2]) or peer
    if isinstance(peer, ipaddress.IPv6Address):  # one household has a whole network of them
        return str(peer.ipv4_mapped or ipaddress.ip_network((int(peer), 64), strict=False))
    return str(peer)


def _as_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text.strip())
    except ValueError:
        return None

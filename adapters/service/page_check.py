"""Whether WEB_URL leads to this very host, for `paizhuo doctor` and `paizhuo init`."""

import asyncio
import ipaddress
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import aiohttp
from aiohttp import web
from yarl import URL

from adapters.config.settings import Address, Settings, SettingsError
from adapters.listening import listening
from adapters.network import DIRECT, Connector
from adapters.service.report import Finding
from bot.chat import PAGE
from bot.operating.status import running_workers
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.workers import Running

_PATIENCE = aiohttp.ClientTimeout(total=10)
_LONGEST_ANSWER = 100


class _Astray(Exception):
    """The text names cause and remedy."""


def check_page(settings: Settings) -> Finding:
    assert settings.web_url
    url, running = settings.web_url, _running(settings)
    serving = [each.worker for each in running if PAGE in each.about.serves]
    try:
        asyncio.run(_reach(url, settings.web_listen, serving))
    except (_Astray, SettingsError) as problem:
        return Finding("Page", "FAIL", [str(problem)])
    notes = []
    if running and not serving:
        notes.append("The running host was started without WEB_URL. Start it again.")
    if url.startswith("http:"):
        notes.append("Without HTTPS, the network can read a seat's key, and there is no Mini App.")
    if _is_private(URL(url)):
        notes.append("That address works only on this machine or its network.")
    reached = f"{url}/ reaches this host, and so do WebSockets."
    return Finding("Page", "note" if notes else "ok", [reached, *notes])


def _running(settings: Settings) -> list[Running]:
    with suppress(StoreError), closing(Database(settings.database_url)) as database:
        return running_workers(database, time.time())
    return []  # the database has a check of its own


async def _reach(url: str, address: Address, workers: Collection[str]) -> None:
    async with AsyncExitStack() as stack:
        ours = set(workers)
        try:  # even if some count as running, as they do for a while after a kill
            ours.add(await stack.enter_async_context(_standing_in(address)))
        except SettingsError:
            if not workers:
                raise
        # Players do not come through the platforms' proxy.
        session = aiohttp.ClientSession(connector=Connector(DIRECT), timeout=_PATIENCE)
        await stack.enter_async_context(session)
        if await _ask_who(session, url, address) not in ours:
            raise _Astray(
                f"{url}/ reaches another Paizhuo, with another database. {_remedy(url, address)}"
            )
        await _open_socket(session, url)


@asynccontextmanager
async def _standing_in(address: Address) -> AsyncIterator[str]:
    """Answers where a host would, as a host does. Yields the id that it gives."""
    worker = secrets.token_hex(6)

    async def whoami(_request: web.Request) -> web.Response:
        return web.Response(text=f"paizhuo {worker}")

    async def socket(request: web.Request) -> web.StreamResponse:
        opened = web.WebSocketResponse()
        await opened.prepare(request)
        await opened.close()
        return opened

    application = web.Application()
    application.add_routes(
        [web.get("/{path:.*}whoami", whoami), web.get("/{path:.*}socket", socket)]
    )
    async with listening(application, address, "WEB_LISTEN"):
        yield worker


async def _ask_who(session: aiohttp.ClientSession, url: str, address: Address) -> str:
    try:
        async with session.get(f"{url}/whoami", allow_redirects=False) as response:
            answer = (await response.content.read(_LONGEST_ANSWER)).decode(errors="replace")
    except aiohttp.ClientSSLError as error:
        remedy = "Give the proxy a certificate for that name, or write http:// if it has none."
        raise _Astray(f"{url}/ has no HTTPS that can be trusted ({error}). {remedy}") from None
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = str(error) or "no answer"
        raise _Astray(f"{url}/ cannot be reached ({cause}). {_remedy(url, address)}") from None
    if target := response.headers.get("Location"):
        raise _Astray(
            f"{url}/ sends its visitors on to {target.removesuffix('whoami')!r}. WEB_URL must be "
            "the last address, with no sign-in before it."
        )
    if not answer.startswith("paizhuo "):
        raise _Astray(
            f"{url}/ is answered by something else, with status {response.status}. "
            f"{_remedy(url, address)}"
        )
    return answer.removeprefix("paizhuo ")


async def _open_socket(session: aiohttp.ClientSession, url: str) -> None:
    closing_within = aiohttp.ClientWSTimeout(ws_close=2)
    origin = str(URL(url).origin())
    try:
        socket = await session.ws_connect(f"{url}/socket", origin=origin, timeout=closing_within)
    except (aiohttp.ClientError, TimeoutError) as error:
        status = getattr(error, "status", None)
        if status == 403:
            remedy = "If WEB_URL has changed, start the host again. Else the proxy forbids it."
        else:
            remedy = "Have the proxy pass on the headers Upgrade and Connection, over HTTP/1.1."
        cause = f"status {status}" if status else str(error) or "no answer"
        raise _Astray(
            f"{url}/ reaches this host, but a WebSocket does not ({cause}). {remedy}"
        ) from None
    await socket.close()


def _remedy(url: str, address: Address) -> str:
    inner = URL.build(scheme="http", host=address.host, port=address.port)
    remedy = f"Point your proxy or tunnel at {inner}, which is WEB_LISTEN."
    if url.startswith("http:"):
        return f"{remedy} Without either, set WEB_LISTEN=0.0.0.0:{URL(url).port}."
    return remedy


def _is_private(url: URL) -> bool:
    try:
        return not ipaddress.ip_address(url.host or "").is_global
    except ValueError:
        return False

"""One page's WebSocket: it checks what arrives, passes it on, and sends what the host has."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from adapters.web.launch import read_launch
from bot.config import limits
from bot.page.door import Account
from bot.page.page import Page
from bot.page.pages import Pages, TooManyPages
from bot.page.protocol import Enter, FromPage

_HEARTBEAT = 5  # seconds of silence before a ping, which has half as long to be answered
_TIME_TO_ENTER = 10

_decode = msgspec.json.Decoder(FromPage).decode


async def serve_page(
    request: web.Request, pages: Pages, address: str, telegram_token: str | None
) -> web.StreamResponse:
    # Compression would cost each page more memory than all else that it has.
    socket = web.WebSocketResponse(
        heartbeat=_HEARTBEAT, timeout=1, compress=False, max_msg_size=limits.LONGEST_PAGE_MESSAGE
    )
    try:
        await socket.prepare(request)
    except ConnectionError:  # it has not waited for the handshake
        return web.Response()
    if request.transport is None:
        return socket
    try:
        page = pages.open(address, hang_up=request.transport.abort)
    except TooManyPages:
        await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        return socket
    writing, code = asyncio.create_task(_write(socket, page)), WSCloseCode.OK
    try:
        await _read(socket, pages, page, telegram_token)
    except (msgspec.DecodeError, TimeoutError, _Flood):
        code = WSCloseCode.POLICY_VIOLATION
    finally:
        is_cut_off = isinstance(socket.exception(), TimeoutError)
        pages.close(page, silent_for=1.5 * _HEARTBEAT * is_cut_off)
        writing.cancel()
    await socket.close(code=code, drain=False)
    return socket


class _Flood(Exception):
    pass


async def _read(
    socket: web.WebSocketResponse, pages: Pages, page: Page, telegram_token: str | None
) -> None:
    counter = limits.EventCounter(time.monotonic, limits.PAGE_MESSAGES_PER_MINUTE)
    received = await asyncio.wait_for(socket.receive(), _TIME_TO_ENTER)
    while received.type in (WSMsgType.TEXT, WSMsgType.BINARY):
        if pages.is_paced and counter.excess("", ""):
            raise _Flood
        message = _decode(received.data)
        if isinstance(message, Enter):
            await _enter(pages, page, message, telegram_token)
        else:
            await pages.receive(page, message)
        received = await socket.receive()


async def _enter(pages: Pages, page: Page, asked: Enter, telegram_token: str | None) -> None:
    if not asked.launch:
        await pages.enter(page, asked)
    elif telegram_token and (launch := read_launch(asked.launch, telegram_token, time.time())):
        asked.key = asked.key or launch.start
        await pages.enter(page, asked, Account("telegram", launch.user))
    else:
        await pages.enter(page, Enter(key="refused", locale=asked.locale))


async def _write(socket: web.WebSocketResponse, page: Page) -> None:
    with suppress(ConnectionError):
        async for frame in page.frames():
            await socket.send_frame(frame, WSMsgType.TEXT)

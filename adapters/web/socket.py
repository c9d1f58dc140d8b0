"""One page's WebSocket: it checks what arrives, passes it on, and sends what the host has."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from adapters.web.launch import read_launch
from bot.config import limits
from bot.page.door import Account
from bot.page.page import Page
from bot.page.pages import Pages, TooManyPages
from bot.page.protocol import Enter, FromPage

# Seconds of silence before a ping. Pinging every page often would cost more than the moves do.
_WHILE_ASKED, _WHILE_WAITING = 4, 20
_TIME_TO_ANSWER = 4
_TIME_TO_ENTER = 10
_ENDS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR)

_decoder = msgspec.json.Decoder(FromPage)


async def serve_page(
    request: web.Request, pages: Pages, address: str, telegram_token: str | None
) -> web.StreamResponse:
    # Compression would cost each page more memory than all else that it has.
    socket = web.WebSocketResponse(
        autoping=False, timeout=1, compress=False, max_msg_size=limits.LONGEST_PAGE_MESSAGE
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
    writing, code, silent_for = asyncio.create_task(_write(socket, page)), WSCloseCode.OK, 0.0
    try:
        await _read(socket, pages, page, telegram_token)
    except _CutOff as cut:
        silent_for = cut.silent_for
        page.hang_up()
    except (_Unreadable, _Flood, TimeoutError, ConnectionError):
        code = WSCloseCode.POLICY_VIOLATION
    finally:
        pages.close(page, silent_for)
        writing.cancel()
    await socket.close(code=code, drain=False)
    return socket


class _Unreadable(Exception):
    pass


class _Flood(Exception):
    pass


class _CutOff(Exception):
    def __init__(self, silent_for: float) -> None:
        self.silent_for = silent_for


async def _read(
    socket: web.WebSocketResponse, pages: Pages, page: Page, telegram_token: str | None
) -> None:
    counter = limits.EventCounter(time.monotonic, limits.PAGE_MESSAGES_PER_MINUTE)
    received = await socket.receive(_TIME_TO_ENTER)
    while received.type not in _ENDS:
        if pages.is_paced and counter.excess("", ""):
            raise _Flood
        if received.type == WSMsgType.PING:
            await socket.pong(received.data)
        elif received.type != WSMsgType.PONG:
            if isinstance(message := _decode(received.data), Enter):
                await _enter(pages, page, message, telegram_token)
            else:
                await pages.receive(page, message)
        received = await _next(socket, _WHILE_ASKED if page.is_asked else _WHILE_WAITING)


def _decode(data: str | bytes) -> FromPage:
    try:
        message: FromPage = _decoder.decode(data)
    except (msgspec.DecodeError, RecursionError):  # the last from brackets nested too deep
        raise _Unreadable from None
    return message


async def _next(socket: web.WebSocketResponse, patience: float) -> WSMessage:
    with suppress(TimeoutError):
        return await socket.receive(patience)
    try:
        async with asyncio.timeout(_TIME_TO_ANSWER):
            await socket.ping()
            return await socket.receive()
    except TimeoutError:
        raise _CutOff(patience + _TIME_TO_ANSWER) from None


async def _enter(pages: Pages, page: Page, asked: Enter, telegram_token: str | None) -> None:
    if not asked.launch:
        await pages.enter(page, asked)
    elif telegram_token and (launch := read_launch(asked.launch, telegram_token, time.time())):
        asked.key = asked.key or launch.start
        await pages.enter(page, asked, Account("telegram", launch.user))
    else:  # forged or old launch data gets the answer to a key that opens nothing
        await pages.enter(page, Enter(key="refused", locale=asked.locale))


async def _write(socket: web.WebSocketResponse, page: Page) -> None:
    with suppress(ConnectionError):
        async for frame in page.frames():
            await socket.send_frame(frame, WSMsgType.TEXT)

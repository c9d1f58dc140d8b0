"""Keeps discord.py from sleeping and trying again, for calls that the host schedules itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp
import discord

TOO_MANY_OLD_EDITS = 30046  # it comes with a wait, though a new message needs none

_is_single = ContextVar("is_single", default=False)


class GloballyLimited(discord.RateLimited):
    """The wait is for the whole bot."""


@contextmanager
def single_try() -> Iterator[None]:
    token = _is_single.set(True)
    try:
        yield
    finally:
        _is_single.reset(token)


def trace() -> aiohttp.TraceConfig:
    """For the client's `http_trace`, which sees each response before the library does."""
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_raise_what_would_be_retried)
    return config


async def _raise_what_would_be_retried(
    _session: object, _context: object, request: aiohttp.TraceRequestEndParams
) -> None:
    response = request.response
    if not _is_single.get() or (response.status != 429 and response.status < 500):
        return
    await response.read()  # which frees the connection
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        if body.get("code") == TOO_MANY_OLD_EDITS:
            raise discord.HTTPException(response, body)
        if seconds := body.get("retry_after"):
            raise (GloballyLimited if body.get("global") else discord.RateLimited)(seconds)
    raise discord.HTTPException(response, None)

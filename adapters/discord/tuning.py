"""Quicker versions of two undocumented parts of discord.py."""

import itertools
import json
from typing import Any

import discord
import msgspec
from discord.http import HTTPClient

_BUCKETS_BETWEEN_SWEEPS = 256


def tune_library(http: HTTPClient) -> None:
    discord.utils._from_json = _from_json
    _sweep_buckets_rarely(http)


def _from_json(text: str) -> Any:
    """Each message comes back twice, as an answer and as an event."""
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:  # half an emoji in somebody's name must not end the session
        return json.loads(text)


def _sweep_buckets_rarely(http: HTTPClient) -> None:
    """The library looks through all its rate limit buckets for each new one: three to a channel."""
    sweep, new_buckets = http._try_clear_expired_ratelimits, itertools.count(1)

    def now_and_then() -> None:
        if next(new_buckets) % _BUCKETS_BETWEEN_SWEEPS == 0:
            sweep()

    http._try_clear_expired_ratelimits = now_and_then  # type: ignore[method-assign]

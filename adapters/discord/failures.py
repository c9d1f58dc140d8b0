"""What a failed call means for the outbox."""

import aiohttp
import discord

from bot.chat import DeliveryError, MessageGone, Rejected, SlowDown, Unreachable

CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013

_UNREACHABLE = {
    UNKNOWN_CHANNEL,
    MISSING_ACCESS,
    MISSING_PERMISSIONS,
    10013,  # unknown user
    50007,  # DMs are closed
    50033,  # not a valid recipient
    50278,  # no server in common
    160005,  # the thread is locked
}
_NOT_EDITABLE = {
    10008,  # unknown message
    30046,  # too many edits of messages over an hour old
    50005,  # written by another bot
    50083,  # the thread is archived; a new message reopens it
}
_OPENING_DMS_TOO_FAST = 40003
# Refusals count towards a ban of the host's address, so one that names no wait gets a long one.
_LONG_WAIT = 30.0


def delivery_error(error: Exception) -> DeliveryError:
    if isinstance(error, discord.RateLimited):
        return SlowDown(error.retry_after)
    reason = describe(error)
    if not isinstance(error, discord.HTTPException):
        return DeliveryError(reason)
    if error.code in _NOT_EDITABLE:
        return MessageGone(reason)
    if error.status in (401, 429) or error.code == _OPENING_DMS_TOO_FAST:
        return SlowDown(_stated_wait(error))
    if error.code in _UNREACHABLE or (error.status == 403 and error.code):
        return Unreachable(reason)
    # Without a code of Discord's, the refusal came from something on the way and may pass.
    return Rejected(reason) if error.status < 500 and error.code else DeliveryError(reason)


def describe(error: Exception) -> str:
    """Fit for a log: an error's own text may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {error.status} with code {error.code}"
    return f"no answer from Discord ({type(error).__name__})"


def _stated_wait(error: discord.HTTPException) -> float:
    try:
        return float(error.response.headers["Retry-After"])
    except (KeyError, ValueError):
        return _LONG_WAIT

"""What a failed call means for the outbox."""

import aiohttp
import discord

from adapters.discord.restriction import HELD_AS_A_SPAMMER, SENDING_DISABLED
from adapters.discord.retries import TOO_MANY_OLD_EDITS
from adapters.discord.rights import can_post, rights_in
from adapters.network import ProxyFailed
from bot.chat import (
    AttachmentRefused,
    DeliveryError,
    MessageGone,
    Place,
    Rejected,
    SlowDown,
    ThreadClosed,
    Unreachable,
)

CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
MISSING_ACCESS = 50001
_MISSING_PERMISSIONS = 50013
_UPLOADS_LIMITED = 400001
_OPENING_DMS_TOO_FAST = 40003

_CLOSED = {
    UNKNOWN_CHANNEL,
    MISSING_ACCESS,
    _MISSING_PERMISSIONS,
    10004,  # unknown server
    10013,  # unknown user
    50007,  # DMs are closed
    50008,  # not a channel for text
    50009,  # the server's verification level is too high
    50033,  # not a valid recipient
    50278,  # no server in common
    160005,  # the thread is locked
}
_NOT_EDITABLE = {
    UNKNOWN_MESSAGE,
    TOO_MANY_OLD_EDITS,
    50005,  # written by another bot
}
_ARCHIVED = 50083
# Refusals count towards a ban of the host's address, so one that names no wait gets a long one.
_LONG_WAIT = 30.0


def delivery_error(
    error: Exception, place: Place, channel: object, *, is_new: bool, has_file: bool
) -> DeliveryError:
    """`channel` is the place as the library has it cached, if it has."""
    if isinstance(error, discord.RateLimited):
        return SlowDown(error.retry_after)
    reason = describe(error)
    if not isinstance(error, discord.HTTPException):
        return DeliveryError(reason)
    if error.code in _NOT_EDITABLE:
        return MessageGone(reason)
    if place.private and _closes_a_dm(error):
        return Unreachable(reason)
    if error.status in (401, 429) or error.code in (_OPENING_DMS_TOO_FAST, SENDING_DISABLED):
        return SlowDown(_stated_wait(error))
    if error.code == _ARCHIVED:  # a new message reopens the thread, unless it is locked
        return (ThreadClosed if is_new else MessageGone)(reason)
    if has_file and error.code in (_MISSING_PERMISSIONS, _UPLOADS_LIMITED):
        # Discord does not say which permission is missing.
        rights = rights_in(channel)
        if rights is None or can_post(rights, channel):
            return AttachmentRefused(reason)
    if error.code in _CLOSED:
        return (ThreadClosed if place.thread or _has_open_threads(channel) else Unreachable)(reason)
    # Without a code of Discord's, the refusal came from something on the way and may pass.
    return Rejected(reason) if error.status < 500 and error.code else DeliveryError(reason)


def describe(error: Exception) -> str:
    """Fit for a log: an error's own text may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {error.status} with code {error.code}"
    if isinstance(error, ProxyFailed):
        return str(error)
    return f"no answer from Discord ({type(error).__name__})"


def _closes_a_dm(error: discord.HTTPException) -> bool:
    """Discord keeps adding reasons to forbid a DM. Whichever it is, the player needs My hand."""
    if not error.code or error.code in (_UPLOADS_LIMITED, _OPENING_DMS_TOO_FAST):
        return False
    return error.status == 403 or error.code in (HELD_AS_A_SPAMMER, SENDING_DISABLED)


def _has_open_threads(channel: object) -> bool:
    """Whether this is a read-only channel whose threads take messages."""
    rights = rights_in(channel)
    if rights is None or rights.send_messages or not isinstance(channel, discord.TextChannel):
        return False
    return any(can_post(rights, thread) for thread in channel.threads)


def _stated_wait(error: discord.HTTPException) -> float:
    try:
        return float(error.response.headers["Retry-After"])
    except (KeyError, ValueError):
        return _LONG_WAIT

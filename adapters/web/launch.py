"""The signed data with which Telegram opens a Mini App. It says who the player is."""

import hmac
from typing import NamedTuple
from urllib.parse import parse_qsl

import msgspec

LIFETIME = 3600
_CLOCK_ERROR = 60  # seconds by which Telegram's clock may be ahead of ours


class Launch(NamedTuple):
    user: str
    start: str  # what followed `startapp=` in the link, if a link opened it


class _User(msgspec.Struct):
    id: int


def read_launch(data: str, token: str, now: float) -> Launch | None:
    """None unless Telegram signed it for this bot within the last hour."""
    try:
        pairs = parse_qsl(data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) < len(pairs) or not _is_signed(fields, token):
            return None
        user, age = msgspec.json.decode(fields["user"], type=_User), now - int(fields["auth_date"])
    except (KeyError, ValueError):
        return None
    is_fresh = -_CLOCK_ERROR <= age <= LIFETIME
    return Launch(str(user.id), fields.get("start_param", "")) if is_fresh else None


def _is_signed(fields: dict[str, str], token: str) -> bool:
    lines = [f"{name}={value}" for name, value in sorted(fields.items()) if name != "hash"]
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    signature = hmac.digest(secret, "\n".join(lines).encode(), "sha256").hex()
    return hmac.compare_digest(signature.encode(), fields["hash"].encode())

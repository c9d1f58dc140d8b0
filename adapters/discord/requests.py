"""A neutral message as a request for `client.http`, which builds no objects of it or its echo."""

import secrets
from typing import Any

import aiohttp
import msgspec

from adapters.discord.markup import markdown, mentioned
from adapters.discord.messages import components
from bot.chat import Attachment, Message

_BOUNDARY = secrets.token_hex(16)
_PART = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="%s"%s\r\nContent-Type: %s\r\n\r\n'


def as_request(message: Message, *, with_file: bool = True, **more: object) -> dict[str, Any]:
    """Unless it is `with_file`, an edit keeps the file that the message has."""
    body = {
        "content": markdown(message.spans),
        "allowed_mentions": {"parse": [], "users": list(map(str, mentioned(message.spans)))},
        "components": components(message.buttons),
        **more,
    }
    file = message.attachment if with_file else None
    if with_file:
        body["attachments"] = [{"id": 0, "filename": file.name}] if file else []
    return {"data": _upload(body, file)} if file else {"json": body}


def _upload(body: dict[str, Any], file: Attachment) -> aiohttp.BytesPayload:
    """In one piece, where aiohttp would write to the socket nine times. We name every file."""
    named = f'; filename="{file.name}"'
    pieces = (
        (_PART % ("payload_json", "", "application/json")).encode() + msgspec.json.encode(body),
        (_PART % ("files[0]", named, "application/octet-stream")).encode() + file.content,
        f"--{_BOUNDARY}--\r\n".encode(),
    )
    kind = f"multipart/form-data; boundary={_BOUNDARY}"
    return aiohttp.BytesPayload(b"\r\n".join(pieces), content_type=kind)

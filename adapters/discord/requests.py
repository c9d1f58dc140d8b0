"""A neutral message as a request for `client.http`, which builds no objects of it or its echo."""

from typing import Any

import aiohttp
import msgspec

from adapters.discord.markup import markdown, mentioned
from adapters.discord.messages import components
from adapters.multipart import Part, multipart
from bot.chat import Attachment, Message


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
    fields = Part("payload_json", msgspec.json.encode(body), "application/json")
    upload = Part("files[0]", file.content, "application/octet-stream", file.name)
    return multipart([fields, upload])

"""A form with files as one piece, where aiohttp would write to the socket four times a field."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

import aiohttp

_BOUNDARY = secrets.token_hex(16)


class Part(NamedTuple):
    """The names are not escaped, so they must be our own."""

    name: str
    content: bytes
    content_type: str = ""
    filename: str = ""


def multipart(parts: Iterable[Part]) -> aiohttp.BytesPayload:
    pieces = [piece for part in parts for piece in (_heading(part).encode(), part.content)]
    body = b"\r\n".join([*pieces, f"--{_BOUNDARY}--\r\n".encode()])
    return aiohttp.BytesPayload(body, content_type=f"multipart/form-data; boundary={_BOUNDARY}")


def _heading(part: Part) -> str:
    named = part.filename and f'; filename="{part.filename}"'
    typed = part.content_type and f"Content-Type: {part.content_type}\r\n"
    return f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{part.name}"{named}\r\n{typed}'

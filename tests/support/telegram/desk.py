"""The adapter alone, between the stand-in and a reception that takes notes."""

import asyncio
import io
from contextlib import asynccontextmanager, suppress

from PIL import Image

from adapters.telegram.platform import TelegramPlatform
from bot.chat import Answer, Attachment, Message, Place
from games.text import Span


class Desk:
    """A `Reception` that records what it is told. `gates` holds events back by their text."""

    def __init__(self):
        self.events, self.chatter, self.moves, self.closed = [], [], [], []
        self.answer = Answer()
        self.gates = {}
        self.link = None

    async def handle(self, event):
        self.events.append(event)
        if gate := self.gates.get(getattr(event, "text", None)):
            await gate.wait()
        return self.answer

    async def connected(self, platform, private_link=""):
        self.link = private_link

    def saw_chatter(self, place, messages=1):
        self.chatter.append((place, messages))

    async def chat_moved(self, platform, old, new):
        self.moves.append((platform, old, new))

    async def chat_closed(self, place):
        self.closed.append(place)


@asynccontextmanager
async def serving(server, desk, **options):
    platform = TelegramPlatform(server.token, api_url=server.url, **options)
    await server.drop_connections()
    task = asyncio.create_task(platform.serve(desk))
    try:
        await server.until(lambda: server.connected or task.done())
        yield platform
    finally:
        task.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await task
        finally:
            await platform.close()


def place(chat):
    return Place("telegram", chat.root.id, chat.id if chat.parent else "", bool(chat.owner))


def words(text, **fields):
    return Message((Span(text),), **fields)


def picture(colour="red"):
    content = io.BytesIO()
    Image.new("RGB", (40, 20), colour).save(content, "PNG")
    return Attachment("hand.png", content.getvalue())

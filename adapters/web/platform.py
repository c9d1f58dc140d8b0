"""The platform of guests. They have a page and no chat, so it delivers nothing."""

from bot.chat import PAGE, EventHandler, Message, Place, Platform, Unreachable
from bot.page import acts


class WebPlatform(Platform):
    """While no worker serves it, its guests' clocks stand still, as in any outage."""

    name = PAGE
    traits = acts.TRAITS

    async def serve(self, host: EventHandler) -> None:
        await host.connected(self.name)

    async def close(self) -> None:
        pass

    async def send(self, place: Place, message: Message, key: str) -> str:
        raise Unreachable

    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        raise Unreachable

    async def delete(self, place: Place, *message_ids: str) -> None:
        pass

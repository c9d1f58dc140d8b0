"""A loopback Discord: REST and gateway, with the real limits."""

from tests.support.discord.server import DiscordStandIn

__all__ = ["DiscordStandIn"]

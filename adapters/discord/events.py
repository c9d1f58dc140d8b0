"""Discord's interactions and messages as neutral events."""

from typing import Any

import discord

from adapters import typed
from adapters.discord.rights import can_post, is_outside, rights_in
from adapters.discord.slash import argument_text
from bot.chat import Actor, Command, Place, Press

NAME = "discord"

_HIDDEN_CHANNEL = "___hidden___"  # the name of any channel that the bot cannot see
_MODERATOR = discord.Permissions(
    administrator=True, manage_guild=True, manage_channels=True, manage_messages=True
)


def from_interaction(interaction: discord.Interaction) -> Command | Press | None:
    user, channel = interaction.user, interaction.channel
    common: dict[str, Any] = {
        "id": str(interaction.id),
        "actor": _actor(user, interaction.locale.value),
        "is_admin": bool(interaction.permissions.value & _MODERATOR.value),
    }
    if interaction.guild_id is None:
        common["place"] = private_place(user.id)
    elif channel is None:
        return None
    else:
        common["place"] = group_place(channel)
        common["hidden"] = str(interaction.id)
        common["chat_title"] = _title(interaction.guild, channel)
        common["server"] = str(interaction.guild_id)
        rights = interaction.app_permissions  # none at all is how "not stated" arrives
        common["must_be_mentioned"] = outside = is_outside(rights, channel)
        common["can_post"] = not outside and (not rights.value or can_post(rights, channel))

    data: Any = interaction.data
    if interaction.type is discord.InteractionType.application_command:
        return Command(name=data["name"], text=argument_text(data), ephemeral=True, **common)
    if interaction.type is discord.InteractionType.component and (message := interaction.message):
        if (ephemeral := message.flags.ephemeral) and interaction.guild_id:
            common["hidden"] = str(message.id)
        [chosen] = data.get("values") or [data["custom_id"]]
        return Press(data=chosen, message=str(message.id), ephemeral=ephemeral, **common)
    return None


def from_private_text(message: discord.Message) -> Command | None:
    """Text in a DM is a move, or a command that was typed out and not picked from the menu."""
    if (said := typed.read(message.content, is_private=True)) is None:
        return None
    version = f".{message.edited_at.timestamp():.3f}" if message.edited_at else ""
    replied_to = message.reference.message_id if message.reference else None
    return Command(
        id=f"{message.id}{version}",
        place=private_place(message.author.id),
        actor=_actor(message.author),
        is_admin=False,
        name=said.name,
        text=said.text,
        reply_to=str(replied_to or ""),
        edited=message.edited_at is not None,
    )


def from_mention(message: discord.Message) -> Command | None:
    """Only a greeting with buttons can answer it, since a reply to text cannot be private."""
    rights = rights_in(message.channel)
    if rights is None or not can_post(rights, message.channel):
        return None
    return _in_a_channel(message, name="start")


def from_reply(message: discord.Message, me: discord.ClientUser) -> Command | None:
    """Its text comes only if it pings the bot, as a reply does unless that is turned off."""
    replied_to = message.reference.message_id if message.reference else None
    if not (replied_to and me in message.mentions and (said := typed.read_reply(message.content))):
        return None
    return _in_a_channel(
        message, name=said.name, text=said.text, reply_to=str(replied_to), may_be_talk=True
    )


def private_place(user: int) -> Place:
    return Place(NAME, str(user), private=True)


def group_place(channel: discord.abc.Snowflake) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(NAME, str(channel.parent_id), str(channel.id))
    return Place(NAME, str(channel.id))


def _in_a_channel(message: discord.Message, **said: Any) -> Command:
    return Command(
        id=str(message.id),
        place=group_place(message.channel),
        actor=_actor(message.author),
        chat_title=_title(message.guild, message.channel),
        server=str(message.guild.id) if message.guild else "",
        **said,
    )


def _actor(user: discord.User | discord.Member, locale: str = "") -> Actor:
    nickname = user.nick if isinstance(user, discord.Member) else None
    return Actor(str(user.id), user.global_name or user.name, locale, nickname or "")


def _title(server: discord.Guild | None, channel: object) -> str:
    """With the server's name, since nearly every server has a #general."""
    name, of_server = getattr(channel, "name", ""), server.name if server else ""
    return "" if name in ("", _HIDDEN_CHANNEL) else f"{of_server or ''} #{name}".strip()

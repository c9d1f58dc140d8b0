"""What `paizhuo doctor` says about Discord."""

import asyncio

import discord

from adapters.discord import internals
from adapters.discord.failures import CALL_ERRORS, describe
from adapters.discord.login import log_in
from adapters.discord.registration import ENTRY_POINT
from adapters.network import DIRECT, Connector, Proxies
from bot.chat import Misconfigured
from bot.commands.catalogue import COMMANDS

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_TIMEOUT = 15


async def diagnose(
    token: str, *, api_url: str | None = None, proxies: Proxies = DIRECT
) -> list[str]:
    async with discord.Client(
        intents=discord.Intents.none(), connector=Connector(proxies)
    ) as client:
        try:
            async with asyncio.timeout(_TIMEOUT):
                await log_in(client, token, api_url)
                commands = await _about_commands(client)
        except (*CALL_ERRORS, KeyError, TypeError) as error:  # the last two: not Discord's JSON
            remedy = (
                "DISCORD_API_URL" if api_url else "the network. Where Discord is blocked, set PROXY"
            )
            problem = f"The token could not be checked: {describe(error)}. Check {remedy}."
            raise Misconfigured(problem + proxies.reminder) from None
        assert client.user and client.application
        return [f"Logged in as {client.user.name}.", *_invitation(client.application), *commands]


async def _about_commands(client: discord.Client) -> list[str]:
    try:
        present = await internals.fetch_commands(client)
    except CALL_ERRORS as error:
        return [f"Its commands could not be read: {describe(error)}."]
    names, lines = {command["name"] for command in present}, []
    missing = [f"/{command.name}" for command in COMMANDS if command.name not in names]
    if len(missing) == len(COMMANDS):
        lines.append("Its commands are not registered yet. `paizhuo run` does that.")
    elif missing:
        lines.append(f"Not registered yet: {' '.join(missing)}. `paizhuo run` does that.")
    if missing and any(command.get("type") == ENTRY_POINT for command in present):
        lines.append(
            "Activities are on, so Discord refuses commands that leave out their Entry Point "
            "(code 50240). The bot keeps that one. If its own are still missing, turn Activities "
            "off at https://discord.com/developers/applications."
        )
    return lines


def _invitation(application: discord.AppInfo) -> list[str]:
    if application.bot_require_code_grant:
        raise Misconfigured(
            "No invite link works while Requires OAuth2 Code Grant is on. Turn it off under Bot "
            "at https://discord.com/developers/applications."
        )
    link = discord.utils.oauth_url(application.id, permissions=_PERMISSIONS)
    lines = [f"Add it to a server: {link}"]
    if not application.bot_public:
        lines.append("Only you can use that link, since Public Bot is off.")
    return lines

"""Logging in, with a cause and a remedy for each way in which the operator can get it wrong."""

import discord

from adapters.discord import internals
from bot.chat import Misconfigured

BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Open your application at "
    "https://discord.com/developers/applications, choose Bot, then Reset Token, and give the new "
    "one to `paizhuo init`. The application id, public key and client secret are not the token."
)
_ENDPOINT_IS_SET = (
    "Discord sends this application's commands to a web address instead of to the bot. Clear "
    "Interactions Endpoint URL under General Information at "
    "https://discord.com/developers/applications."
)


async def log_in(client: discord.Client, token: str, api_url: str | None) -> None:
    if api_url:
        internals.use_api(api_url)
    token = token.strip().removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()):
        raise Misconfigured(BAD_TOKEN)
    try:
        await client.login(token)
    except discord.LoginFailure:
        raise Misconfigured(BAD_TOKEN) from None
    if client.application and client.application.interactions_endpoint_url:
        raise Misconfigured(_ENDPOINT_IS_SET)

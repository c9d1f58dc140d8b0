"""Telegram's part of `paizhuo doctor`. It only reads, so it is safe beside a running host."""

from urllib.parse import urlsplit

from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from adapters.network import DIRECT, Proxies
from adapters.telegram.errors import TOKEN_REFUSED, WEBHOOK_IN_THE_WAY
from adapters.telegram.transport import Transport
from bot.chat import Misconfigured


async def diagnose(
    token: str,
    *,
    api_url: str | None = None,
    proxies: Proxies = DIRECT,
    polls: bool = False,
    page_url: str | None = None,
) -> list[str]:
    transport = Transport(token, api_url, proxies)
    bot = transport.bot()
    try:
        me, webhook = await bot.get_me(), await bot.get_webhook_info()
    except InvalidToken:
        raise Misconfigured(TOKEN_REFUSED) from None
    except TelegramError as error:
        remedy = (
            "Check that TELEGRAM_API_URL is the root of a running Bot API server."
            if api_url
            else "Check the network. Where Telegram is blocked, set PROXY."
        )
        remedy += proxies.reminder
        raise Misconfigured(f"Telegram cannot be reached ({error}). {remedy}") from None
    finally:
        await transport.shutdown()
    if polls and webhook.url:
        raise Misconfigured(WEBHOOK_IN_THE_WAY)
    return [*_about_bot(me), *_about_mini_app(me, page_url), *_about_webhook(webhook)]


def _about_bot(me: User) -> list[str]:
    return [
        f"The bot is {me.first_name} (@{me.username}).",
        f"Add it to a group: https://t.me/{me.username}?startgroup"
        if me.can_join_groups is not False
        else "It may not join groups. Send /setjoingroups to @BotFather to allow that.",
        f"Play in private: https://t.me/{me.username}",
    ]


def _about_mini_app(me: User, page_url: str | None) -> list[str]:
    if not (page_url and page_url.startswith("https://")):
        return []
    if me.has_main_web_app:  # Telegram does not say where it leads
        return [f"It has a main Mini App, whose address in @BotFather must be {page_url}/"]
    return [
        "It has no main Mini App, so in a group Open the table takes a second tap.",
        "To spare that, send /mybots to @BotFather, and choose the bot, Bot Settings,",
        f"Configure Mini App, Enable Mini App. Give it {page_url}/ and start the host again.",
    ]


def _about_webhook(webhook: WebhookInfo) -> list[str]:
    if not webhook.url:
        return []
    lines = [
        f"A webhook is set to {_origin(webhook.url)}, with {webhook.pending_update_count} "
        "updates waiting. While it is set, `paizhuo run` needs TELEGRAM_WEBHOOK_URL."
    ]
    if webhook.last_error_message:
        lines.append(f"Telegram's last failure to reach it: {webhook.last_error_message}")
    return lines


def _origin(url: str) -> str:
    """Without path or password, where other programs often put the token."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"

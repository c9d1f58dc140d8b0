"""Settings become platforms. A chat library is imported only if its platform has a token."""

from adapters.config.location import command
from adapters.config.settings import Settings, SettingsError
from adapters.network import Proxies
from bot.chat import Platform


def no_token() -> str:
    return (
        f"There is no token, so there is no chat to serve. Run `{command('init')}`, or set "
        "DISCORD_TOKEN or TELEGRAM_TOKEN. `paizhuo play` needs neither."
    )


def require_token(settings: Settings) -> None:
    if not (settings.discord_token or settings.telegram_token):
        raise SettingsError("\n".join([*settings.remarks, no_token()]))


def make_platforms(settings: Settings) -> list[Platform]:
    platforms = []
    if settings.discord_token:
        platforms.append(_discord(settings.discord_token, settings))
    if settings.telegram_token:
        platforms.append(_telegram(settings.telegram_token, settings))
    return platforms


def _discord(token: str, settings: Settings) -> Platform:
    from adapters.discord.platform import DiscordPlatform

    return DiscordPlatform(
        token,
        api_url=settings.discord_api_url,
        gateway_url=settings.discord_gateway_url,
        shard_count=settings.discord_shard_count,
        shard_ids=settings.discord_shard_ids,
        proxies=Proxies.of(settings),
        pacing=settings.pacing,
    )


def _telegram(token: str, settings: Settings) -> Platform:
    from adapters.telegram.platform import TelegramPlatform
    from adapters.telegram.webhook import Webhook

    url, secret = settings.telegram_webhook_url, settings.telegram_webhook_secret
    webhook = Webhook(url, secret, *settings.telegram_webhook_listen) if url and secret else None
    return TelegramPlatform(
        token,
        api_url=settings.telegram_api_url,
        webhook=webhook,
        uses_ephemeral=settings.telegram_ephemeral,
        proxies=Proxies.of(settings),
        pacing=settings.pacing,
    )

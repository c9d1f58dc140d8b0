"""The command menu, in each language."""

import asyncio
import logging

from telegram import Bot, BotCommand
from telegram.error import BadRequest, RetryAfter, TelegramError

from adapters.telegram.errors import seconds_to_wait
from bot.commands.catalogue import COMMANDS
from games.text import LANGUAGES, plain

log = logging.getLogger(__name__)


async def publish_menu(bot: Bot) -> None:
    """Commands work without their menu, so a failure here never keeps the bot from serving."""
    for language in LANGUAGES:
        menu = [BotCommand(spec.name, plain(spec.description, language)) for spec in COMMANDS]
        # The menu without a language is the one for all the others.
        await _publish(bot, menu, None if language == "en" else language)


async def _publish(bot: Bot, menu: list[BotCommand], language: str | None) -> None:
    pause = 1.0
    while True:
        try:
            await bot.set_my_commands(menu, language_code=language)
        except RetryAfter as error:
            await asyncio.sleep(seconds_to_wait(error))
        except BadRequest as error:
            log.error("Telegram refused the command menu: %s", error)
            return
        except TelegramError:
            await asyncio.sleep(pause)
            pause = min(pause * 2, 600)
        else:
            return

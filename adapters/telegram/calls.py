"""The busiest calls, made with plain JSON.

The library's objects for entities, buttons and the echoed message cost more than the call itself.
"""

import warnings
from typing import Any, TypeAlias

from telegram import Bot
from telegram.warnings import PTBUserWarning

Fields: TypeAlias = dict[str, Any]

warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)


async def call(bot: Bot, method: str, fields: Fields, read_timeout: float | None = None) -> Any:
    """A field that is None is left out. Errors are the library's own."""
    return await bot.do_api_request(method, fields, read_timeout=read_timeout)

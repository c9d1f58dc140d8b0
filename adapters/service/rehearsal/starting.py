"""Decides whether a rehearsal is safe, and on which platforms it runs."""

import asyncio
import re
from contextlib import closing

from adapters.config.settings import Settings
from adapters.service.platforms import make_platforms
from adapters.service.rehearsal.steps import Rehearsal
from adapters.service.report import Report
from adapters.service.startup import WrongUse
from bot.chat import Platform
from bot.store.database import Database
from bot.store.snapshot import census, schema_state
from games.text import fold


def rehearse_on_platforms(settings: Settings, chat: str | None, report: Report) -> None:
    if _is_host_running(settings):
        raise WrongUse(
            "A host is running, and a rehearsal would take its commands and presses. Stop it "
            "first: its tables will wait, and lose no time."
        )
    # The operator's chat may be on any shard.
    platforms = make_platforms(settings.model_copy(update={"discord_shard_ids": None}))
    if chat:
        platform, chat = _read_chat(chat, platforms)
        platforms = [platform]
    for platform in platforms:
        report.heading(f"Rehearsal on {platform.name.title()}")
        asyncio.run(_rehearse(platform, chat, report, settings.web_url))


async def _rehearse(platform: Platform, chat: str | None, report: Report, page: str | None) -> None:
    await Rehearsal(platform, report.add, report.ask, page).run(chat)


def _is_host_running(settings: Settings) -> bool:
    with closing(Database(settings.database_url)) as database:
        return schema_state(database) != "absent" and census(database).workers > 0


def _read_chat(typed: str, platforms: list[Platform]) -> tuple[Platform, str]:
    match = re.fullmatch(r"(?:([a-z]+) ?: ?)?(-?[0-9]{1,20})", fold(typed))
    meant = [platform for platform in platforms if match and match[1] in (None, platform.name)]
    if not match or len(meant) != 1:
        forms = " or ".join(f"{platform.name}:ID" for platform in platforms)
        raise WrongUse(f"--chat must be {forms}. Leave it out to name the chat from inside it.")
    return meant[0], match[2]

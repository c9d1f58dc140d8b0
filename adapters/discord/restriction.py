"""Tells the operator when Discord lets the bot send no DM to anybody."""

import time

import discord
from cachetools import TTLCache

from adapters.discord.strings import _
from bot.monitoring import troubles
from games.scripts import language_for
from games.text import Text, plain

HELD_AS_A_SPAMMER, SENDING_DISABLED = 20026, 40004

_NOTICES = {
    HELD_AS_A_SPAMMER: _(
        "Discord takes this bot for a spammer (code 20026), and lets it send no DM. Players are "
        "led to **My hand** instead. You can appeal to Discord's support."
    ),
    SENDING_DISABLED: _(
        "Discord has stopped this bot's DMs for now (code 40004). Players are led to **My hand** "
        "until they work again."
    ),
}
_DAY = 86400


class DmRestriction:
    """An alert would be a DM too, so the application's owners also hear of it in a reply."""

    def __init__(self) -> None:
        self._notice: Text | None = None
        self._told: TTLCache[int, None] = TTLCache(100, _DAY)

    def note_refusal(self, error: Exception) -> None:
        if isinstance(error, discord.HTTPException) and error.code in _NOTICES:
            self._notice = _NOTICES[error.code]
            troubles.report(f"discord:dms:{time.time() // _DAY:.0f}", self._notice)

    def note_delivery(self) -> None:
        self._notice = None

    def notice_for(self, interaction: discord.Interaction) -> str:
        """Once a day for each owner, and never for anybody else."""
        user, application = interaction.user.id, interaction.client.application
        if self._notice is None or application is None or user in self._told:
            return ""
        owners = application.team.members if application.team else [application.owner]
        if user not in [owner.id for owner in owners]:
            return ""
        self._told[user] = None
        return plain(self._notice, language_for(interaction.locale.value))

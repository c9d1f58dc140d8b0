"""Gives the host's direct answer to a press or a command. All else goes through the outbox."""

import asyncio
import logging

from telegram import Bot, CallbackQuery
from telegram.error import BadRequest, RetryAfter, TelegramError

from adapters.telegram import formatting
from adapters.telegram.ephemeral import LONGEST
from adapters.telegram.errors import says, seconds_to_wait
from adapters.telegram.sender import Sender
from bot.chat import Answer, Command, DeliveryError, Event, Message, Place, Press
from games.text import Span

log = logging.getLogger(__name__)

_TOAST_LIMIT = 200
_OPENING_SECONDS = 2  # for which a press spins while the outbox opens its hidden message
_ACKNOWLEDGE_PAUSES = (0.2, 1.0)
_LONGEST_PAUSE = 5


class Answers:
    def __init__(self, bot: Bot, sender: Sender) -> None:
        self._bot, self._sender, self._ephemeral = bot, sender, sender.ephemeral

    async def to_press(self, query: CallbackQuery, press: Press | None, answer: Answer) -> None:
        """A hidden message is opened first, as an answered query may no longer allow one."""
        if press and answer.stored and answer.messages:
            in_place_of = press.hidden if answer.replaces and press.ephemeral else ""
            await self._hide(press, answer, self._ephemeral.opener_of(query), in_place_of)
        elif press and answer.opens_hidden:
            has_opened = await self._ephemeral.has_opened(press.hidden, _OPENING_SECONDS)
            answer = answer._replace(alert=not has_opened)
        await self._acknowledge(query.id, answer)

    async def to_command(self, command: Command, answer: Answer) -> None:
        if command.ephemeral:
            await self._hide(command, answer, command.hidden)
        elif not answer.stored:  # the outbox is in the store, so word of its failure goes round it
            await self._send(command.place, _apology(answer))

    async def _hide(self, event: Event, answer: Answer, opener: str, in_place_of: str = "") -> None:
        """What cannot be shown to its asker alone in the group goes to their private chat."""
        for index, message in enumerate(answer.messages):
            is_edit = in_place_of and not index and formatting.length(message.text) <= LONGEST
            try:
                if is_edit:
                    await self._ephemeral.show(event.place, in_place_of, message)
                    continue
                if opener and not message.attachment:
                    await self._ephemeral.open(event.place, opener, message)
                    continue
            except DeliveryError as error:
                log.debug("A hidden answer goes to the private chat: %s", error)
            if event.actor:  # there, its buttons would not mean this group
                private = Place(event.place.platform, event.actor.user, private=True)
                await self._send(private, message._replace(buttons=()))

    async def _send(self, place: Place, message: Message) -> None:
        try:
            await self._sender.send(place, message)
        except DeliveryError as error:
            log.warning("A Telegram user did not get their answer: %s", error)

    async def _acknowledge(self, query_id: str, answer: Answer) -> None:
        toast = answer.toast if answer.stored else _apology(answer).text
        pauses = iter(_ACKNOWLEDGE_PAUSES)
        while True:
            try:
                await self._bot.answer_callback_query(
                    query_id,
                    text=toast[:_TOAST_LIMIT] or None,
                    show_alert=answer.alert or not answer.stored or None,
                    url=answer.url or None,
                )
                return
            except TelegramError as error:
                # The press has counted either way; only the button's spinner is left to run out.
                if says(error, "query is too old"):
                    return
                pause = next(pauses, None)
                if isinstance(error, RetryAfter) and pause:
                    pause = seconds_to_wait(error)
                if isinstance(error, BadRequest) or not pause or pause > _LONGEST_PAUSE:
                    log.warning("A Telegram press was not acknowledged: %s", error)
                    return
            await asyncio.sleep(pause)


def _apology(answer: Answer) -> Message:
    return answer.messages[0] if answer.messages else Message((Span(answer.toast),))

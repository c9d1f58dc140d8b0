"""Group messages that one user alone sees. They are text only, and can be lost without an error.

A server that is too old for them posts them in public. So until a connection has proved itself, a
new one holds nothing, and its words go in by an `editEphemeral…` call, which such a server refuses.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import telegram
from cachetools import TTLCache
from telegram import error as api

from adapters.telegram import formatting
from adapters.telegram.errors import as_delivery_errors, says
from adapters.telegram.transport import Transport
from bot.chat import Message, MessageGone, Place, Rejected, SlowDown, ThreadClosed
from games.text import Span

LONGEST = 1024  # longer edits have been seen to fail

_OPEN_WITHIN = 14  # of the 15 seconds after a press or a reply
_FAILURES_IN_A_ROW = 3
_LIMIT_WINDOW = 60  # seconds, over which a group's calls are counted
_REST = 6 * 3600
_REMEMBERED = 50_000
_BLANK = Message((Span("…"),))

log = logging.getLogger(__name__)


class _Opener(NamedTuple):
    """What lets a bot that is no admin open one: a press, or a user's own ephemeral message."""

    user: int
    cause: str  # the query's id, or `@` and the message's
    on: float

    @property
    def handle(self) -> str:
        return f"{self.user}:{self.cause}:{self.on}"

    @property
    def fields(self) -> dict[str, object]:
        receiver: dict[str, object] = {"receiver_user_id": self.user}
        if self.cause.startswith("@"):
            reply = {"ephemeral_message_id": int(self.cause[1:])}
            return {"ephemeral_message_parameters": receiver, "reply_parameters": reply}
        return {"ephemeral_message_parameters": receiver | {"callback_query_id": self.cause}}


class EphemeralMessages:
    """A handle is `USER:ID`, or an `_Opener`'s for a message that may have yet to be opened."""

    def __init__(
        self,
        bot: telegram.Bot,
        transport: Transport,
        on_limit: Callable[[], None],
        *,
        is_allowed: bool,
    ) -> None:
        """`on_limit` is called when they seem to have brought a 429 on a group."""
        self._bot, self._transport, self._is_allowed = bot, transport, is_allowed
        self._on_limit = on_limit
        self._opened: TTLCache[str, int] = TTLCache(_REMEMBERED, 24 * 3600)
        self._openings: TTLCache[str, asyncio.Future[bool]] = TTLCache(_REMEMBERED, 60)
        self._started_on = time.time()  # an earlier press may have opened its message already
        self._failures: TTLCache[str, int] = TTLCache(_REMEMBERED, _REST)  # in a row, by group
        self._used_lately: TTLCache[str, None] = TTLCache(_REMEMBERED, _LIMIT_WINDOW)  # by group
        self._proved_connection: int | None = None
        self._resting_until = 0.0

    @contextmanager
    def watching_limit(self, place: Place) -> Iterator[None]:
        """Other calls keep within a group's limit, so any 429 there points to these."""
        try:
            yield
        except SlowDown:
            if place.chat in self._used_lately:
                self._on_limit()
            raise

    def opener_of(self, event: telegram.CallbackQuery | telegram.Message) -> str:
        """The handle of a new message that a press, or an ephemeral message, allows. Or ''."""
        if isinstance(event, telegram.CallbackQuery):
            message, cause = event.message, event.id
        else:
            message, cause = event if id_of(event) else None, f"@{id_of(event)}"
        if message is None or event.from_user is None or not self._is_in_use(message.chat):
            return ""
        return _Opener(event.from_user.id, cause, time.time()).handle

    def handle_for(self, query: telegram.CallbackQuery) -> str:
        """Of the ephemeral message that was pressed, or else of one that may be opened."""
        opener, number = self.opener_of(query), id_of(query.message)
        return f"{query.from_user.id}:{number}" if opener and number else opener

    async def has_opened(self, handle: str, seconds: float) -> bool:
        """An answered press may open nothing, so its answer waits for this. Later is too late."""
        if _opener_in(handle) is None:
            return True
        opening = self._opening(handle)
        await asyncio.wait([opening], timeout=seconds)
        self._conclude(handle, has_opened=False)
        return opening.result()

    def is_given_up(self, handle: str) -> bool:
        """Then showing it fails without a call."""
        opening = self._openings.get(handle)
        return opening is not None and opening.done() and not opening.result()

    async def show(self, place: Place, handle: str, message: Message | None) -> None:
        user, opener = int(handle.partition(":")[0]), _opener_in(handle)
        number = self._opened.get(handle) if opener else int(handle.partition(":")[2])
        if number is not None:
            with self.watching_limit(place), as_delivery_errors():
                await self._change(place, user, number, message)
        elif self.is_given_up(handle):
            raise MessageGone("its press has been answered without it")
        else:
            try:
                if message:
                    self._opened[handle] = await self.open(place, handle, message)
            finally:
                self._conclude(handle, has_opened=handle in self._opened)

    async def open(self, place: Place, handle: str, message: Message) -> int:
        """Returns the new message's id. One press or reply may open several."""
        opener = _opener_in(handle)
        if not opener or opener.on < max(self._started_on, time.time() - _OPEN_WITHIN):
            raise MessageGone("it is too late to open an ephemeral message")
        if not self._is_allowed or time.monotonic() < self._resting_until:
            raise MessageGone("ephemeral messages are off")
        with self._counting_failures(place.chat), self.watching_limit(place), as_delivery_errors():
            if self._proved_connection != self._transport.connection:
                number = await self._send(place, opener, _BLANK)
                fits_an_edit = formatting.length(message.text) <= LONGEST
                await self._change(place, opener.user, number, message if fits_an_edit else None)
                if fits_an_edit:
                    return number
            return await self._send(place, opener, message)

    def _is_in_use(self, chat: telegram.Chat) -> bool:
        keeps_failing = self._failures.get(str(chat.id), 0) >= _FAILURES_IN_A_ROW
        is_resting = keeps_failing or time.monotonic() < self._resting_until
        return self._is_allowed and chat.type != chat.PRIVATE and not is_resting

    def _opening(self, handle: str) -> asyncio.Future[bool]:
        return self._openings.setdefault(handle, asyncio.get_running_loop().create_future())

    def _conclude(self, handle: str, *, has_opened: bool) -> None:
        if not (opening := self._opening(handle)).done():
            opening.set_result(has_opened)

    @contextmanager
    def _counting_failures(self, chat: str) -> Iterator[None]:
        try:
            yield
        except ThreadClosed:
            raise
        except (MessageGone, Rejected):
            self._failures[chat] = self._failures.get(chat, 0) + 1
            if self._failures[chat] == _FAILURES_IN_A_ROW:
                log.warning(
                    "Telegram's ephemeral messages keep failing in a group, and rest there."
                )
            raise
        self._failures.pop(chat, None)

    async def _send(self, place: Place, opener: _Opener, message: Message) -> int:
        connection, self._used_lately[place.chat] = self._transport.connection, None
        sent = await self._bot.send_message(
            int(place.chat),
            message_thread_id=int(place.thread) if place.thread else None,
            disable_notification=True,
            api_kwargs=opener.fields,
            **self._parts(place, message),
        )
        if number := id_of(sent):
            self._proved_connection = connection
            return number
        log.warning("Telegram's ephemeral messages rest, as this server posts them in public.")
        self._proved_connection, self._resting_until = None, time.monotonic() + _REST
        with suppress(api.TelegramError):
            await sent.delete()
        raise MessageGone("this server has no ephemeral messages")

    async def _change(self, place: Place, user: int, number: int, message: Message | None) -> None:
        self._used_lately[place.chat] = None
        target = {"chat_id": int(place.chat), "receiver_user_id": user}
        parts = self._parts(place, message) if message else {}
        fields = target | {"ephemeral_message_id": number} | parts
        method = "editEphemeralMessageText" if message else "deleteEphemeralMessage"
        try:
            await self._bot.do_api_request(method, fields)
        except (api.EndPointNotFound, api.InvalidToken):  # how a 404 reads before `initialize`
            raise MessageGone("this server cannot edit ephemeral messages") from None
        except api.BadRequest as error:
            if not says(error, "not modified"):
                raise

    def _parts(self, place: Place, message: Message) -> dict[str, Any]:
        return {
            "text": message.text,
            "entities": formatting.entities(message.spans),
            "reply_markup": formatting.keyboard(message, place, self._bot.bot),
            "link_preview_options": formatting.NO_PREVIEW,
        }


def id_of(message: telegram.MaybeInaccessibleMessage | None) -> int:
    """0 for any message that is not ephemeral."""
    is_ephemeral = message is not None and message.message_id == 0
    return int(message.api_kwargs.get("ephemeral_message_id", 0)) if message and is_ephemeral else 0


def _opener_in(handle: str) -> _Opener | None:
    user, cause, *stamp = handle.split(":")
    return _Opener(int(user), cause, float(stamp[0])) if stamp else None

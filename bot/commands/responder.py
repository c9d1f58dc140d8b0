"""Takes each event from arrival to answer. Whatever goes wrong, the sender hears something."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat import Answer, Command, DeliveryError, Event, Message, Platform, Press
from bot.commands import dispatch
from bot.commands.forget import is_erasing
from bot.commands.reply import Later, Reply, Routed, refusal, route
from bot.commands.request import AdminUnknown
from bot.commands.talk_or_move import is_a_move
from bot.config.limits import ERASURES_PER_MINUTE, EVENTS_PER_MINUTE, EventCounter
from bot.delivery.fitting import fit
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import BrokenTable, UnitOfWork
from bot.messages import stamps
from bot.messages.content import NO_PICTURE
from bot.monitoring import metrics
from bot.monitoring.guard import guarded
from bot.pictures.renderer import Renderer
from bot.store.errors import DamagedDatabase, StoreError
from bot.strings import _
from games.errors import Refusal
from games.scripts import language_for
from games.text import Text, plain, render

_ADMIN_CHECK_SECONDS = 1.5
_CATCHING_UP = 60  # seconds after connecting, in which what has piled up arrives
TOO_FAST = _(
    "That is more than {most} commands a minute. Wait a little, then go on.", most=EVENTS_PER_MINUTE
)
_ERASED_OFTEN = _("You have asked that several times. Wait a minute, then send it again.")

log = logging.getLogger(__name__)


class Responder:
    def __init__(
        self, transactions: Transactions, platforms: Mapping[str, Platform], renderer: Renderer
    ) -> None:
        self._transactions, self._platforms, self._renderer = transactions, platforms, renderer
        timer = transactions.clock.source.monotonic
        self._events = EventCounter(timer, EVENTS_PER_MINUTE)
        self._erasures = EventCounter(timer, ERASURES_PER_MINUTE)
        self._connected_on: dict[str, float] = {}

    def note_connection(self, platform: str) -> None:
        self._connected_on[platform] = time.time()

    async def handle(self, event: Command | Press) -> Answer:
        platform = self._platforms[event.place.platform]
        try:
            return await self._serve(event, platform)
        except Exception as error:
            trouble = await apology_for(error, self._transactions, platform.name)
        if isinstance(event, Command) and event.may_be_talk:
            return Answer()  # talk needs no apology, and a move that was not made shows as that
        return _at_once(event, trouble)._replace(stored=False)

    async def _serve(self, event: Command | Press, platform: Platform) -> Answer:
        if isinstance(event, Command) and await self._is_talk(event):
            return Answer()
        excess, too_fast = self._excess(event)
        if excess > 1:  # they have been told, and the database is spared
            return _unobtrusively(event, too_fast, platform)
        event = self._dated(event)
        veto = too_fast if excess else None
        receive = partial(dispatch.receive, traits=platform.traits, veto=veto)
        try:
            routed = await self._transactions.run(partial(receive, event=event))
        except AdminUnknown:
            event = replace(event, is_admin=await _is_admin(event, platform))
            routed = await self._transactions.run(partial(receive, event=event))
        if isinstance(routed, dispatch.Deferred):
            routed = await self._finish(routed, event, platform)
        if routed is None:
            return _unobtrusively(event, _("That has been done already."), platform)
        if routed.content is None:
            return routed.answer
        editable, now = routed.answer.replaces, self._transactions.clock.source.wall()
        content = stamps.stamp(routed.content, self._transactions.worker.generation)
        if event.ephemeral and not (event.place.private or platform.traits.hidden_has_pictures):
            content.picture = NO_PICTURE
        messages = await fit(content, platform, self._renderer, now, editable=editable)
        if event.ephemeral or platform.traits.takes_messages(event):
            return routed.answer._replace(messages=tuple(messages))
        with suppress(DeliveryError):  # it cannot wait in the outbox, so it gets one try
            await platform.send(event.place, messages[0], event.id[-25:])
        return routed.answer

    async def _is_talk(self, command: Command) -> bool:
        looking = partial(is_a_move, reply=command)
        return command.may_be_talk and not await self._transactions.run(looking)

    async def _finish(
        self, deferred: dispatch.Deferred, event: Event, platform: Platform
    ) -> Routed:
        reply = await think(deferred.later)

        def deliver(work: UnitOfWork) -> Routed:
            person, chat = work.chat(deferred.person), work.chat(deferred.chat)
            work.sender = person.id
            return route(work, reply, event, platform.traits, person, chat)

        return await self._transactions.run(deliver)

    def _dated(self, event: Command | Press) -> Command | Press:
        """Only what piled up keeps its date, so that a wrong clock here does little harm."""
        connected_on = self._connected_on.get(event.place.platform, 0)
        if not 0 < event.sent_on < connected_on - 2 or time.time() - connected_on > _CATCHING_UP:
            return replace(event, sent_on=0)
        age = time.time() - event.sent_on
        return replace(event, sent_on=self._transactions.clock.source.wall() - age)

    def _excess(self, event: Command | Press) -> tuple[int, Text]:
        """How far past a limit the event is, and what its sender is then told."""
        worker = self._transactions.worker
        if worker.namespace or not worker.policy.pacing:  # a terminal may be piped to
            return 0, TOO_FAST
        sender = event.place.platform, event.actor.user if event.actor else event.place.chat
        if is_erasing(event):
            return self._erasures.excess(*sender), _ERASED_OFTEN
        return self._events.excess(*sender), TOO_FAST


async def apology_for(error: Exception, transactions: Transactions, platform: str) -> Text:
    """Deal with the failure of a request, and say what its sender is told."""
    if isinstance(error, BrokenTable):
        with suppress(StoreError):
            await transactions.set_aside(error.table_id, error)
        return _("A table could not be loaded and has been set aside. Please try again.")
    metrics.ERRORS.labels("store" if isinstance(error, StoreError) else "command").inc()
    if isinstance(error, DamagedDatabase):
        return _("My database is damaged, so play has stopped. Tell whoever runs this bot.")
    if isinstance(error, StoreError):
        return _("I could not save that. Try again in a moment.")
    log.error("a command failed", exc_info=error, extra={"platform": platform})
    return _("Something went wrong on my side. `/table` shows how things stand.")


async def think(later: Later) -> Reply:
    def answer() -> Reply:
        try:
            return later()
        except Refusal as error:
            return refusal(error.reason)

    return await asyncio.to_thread(guarded, answer)


async def _is_admin(event: Event, platform: Platform) -> bool:
    assert event.actor
    with suppress(DeliveryError, TimeoutError):
        async with asyncio.timeout(_ADMIN_CHECK_SECONDS):
            return await platform.is_admin(event.place, event.actor.user)
    return False


def _unobtrusively(event: Event, text: Text, platform: Platform) -> Answer:
    """A toast or a hidden reply, and nothing where the whole chat would have to read it."""
    answer = _at_once(event, text)
    return answer if platform.traits.takes_messages(event) else answer._replace(messages=())


def _at_once(event: Event, text: Text) -> Answer:
    """An answer for which the database is not asked, in the language of the sender's client."""
    language = language_for(event.actor.locale if event.actor else "")
    if isinstance(event, Press):
        return Answer(toast=plain(text, language), alert=True, refused=True)
    return Answer((Message(tuple(render(text, language))),), refused=True)

"""The steps of a rehearsal, the same on every platform."""

import asyncio
import io
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from PIL import Image

from adapters.service.rehearsal.host import RehearsalHost
from adapters.service.report import Finding
from bot.chat import (
    App,
    Attachment,
    AttachmentRefused,
    Button,
    ChatMoved,
    DeliveryError,
    Message,
    MessageGone,
    Misconfigured,
    Place,
    Platform,
    Rejected,
    SlowDown,
    ThreadClosed,
    Unreachable,
)
from games.text import Span

T = TypeVar("T")

WAIT_SECONDS = 180  # for each thing that the operator must do
_LONGEST_SLOW_DOWN = 60
_PAST_A_GROUPS_LIMIT = 21  # calls in a minute
_REMEDIES = {
    Unreachable: "Add the bot to that chat, and let it view the chat and send messages.",
    ThreadClosed: "Reopen that topic or thread, or mention the bot in it.",
    AttachmentRefused: "Let the bot attach pictures and files. Tables work without pictures.",
    ChatMoved: "The group has become a supergroup. Rehearse without --chat.",
}


class _Failed(Exception):
    pass


class Rehearsal:
    """`report` gets the results, which name no chat or person. `ask` gets the operator's tasks."""

    def __init__(
        self,
        platform: Platform,
        report: Callable[[Finding], None],
        ask: Callable[[str], None],
        page_url: str | None = None,
    ) -> None:
        self._platform = platform
        self._report = report
        self._ask = ask
        self._page_url = page_url
        self._host = RehearsalHost(platform.traits.answers_directly)
        self._place = Place(platform.name, "")
        self._first = ""  # the id of the plain message
        self._posted: list[tuple[Place, str]] = []
        self._hidden: list[str] = []  # the handles of the hidden messages, the hand's first

    async def run(self, chat: str | None) -> None:
        """Without a `chat`, the operator names one by sending a command there."""
        adapters_log = logging.getLogger("adapters")
        adapters_log.addHandler(self._host.warnings)
        self._serving = asyncio.create_task(self._platform.serve(self._host))
        try:
            await self._try_each(chat)
        finally:
            self._serving.cancel()  # it finishes its answers first
            await asyncio.gather(self._serving, return_exceptions=True)
            for place, message in self._posted:
                with suppress(DeliveryError):
                    await self._platform.delete(place, message)
            for handle in self._hidden:
                with suppress(DeliveryError):
                    await self._platform.show_hidden(self._place, handle, None)
            await self._platform.close()
            adapters_log.removeHandler(self._host.warnings)
        if self._host.command.done() or self._host.press.done():
            problems = list(dict.fromkeys(self._host.warnings.lines))
            self._report(Finding("Answers", "FAIL" if problems else "pass", problems))

    async def _try_each(self, chat: str | None) -> None:
        self._place = self._place._replace(chat=chat or "")
        can_go_on = (
            await self._step("Connect", self._wait_for(self._host.link, "No connection was made"))
            and (chat or await self._step("Command", self._command()))
            and await self._step("Send", self._send_text())
        )
        if not can_go_on:
            return
        await self._rights()
        await self._step("Check", self._platform.check())
        await self._step("Edit", self._edit(self._first, _text("Rehearsal: edited.")))
        await self._step("Picture", self._picture())
        file = Attachment("rehearsal.jsonl", b"{}\n")
        await self._step("File", self._send(_text("Rehearsal: a file.", attachment=file)))
        button = Button("Press me", self._host.button_data, primary=True)
        with_button = _text("Rehearsal: press the button.", buttons=((button,),))
        has_button = await self._step("Buttons", self._send(with_button))
        shows_hidden = False
        if has_button and await self._step("Press", self._press()):
            shows_hidden = await self._try_hidden()
            if await self._step("Private", self._private()) and self._page_url:
                await self._step("Page", self._offer_page(self._page_url))
        else:
            self._report(Finding("Private", "skip", ["It goes to whoever presses the button."]))
        await self._step("Delete", self._delete())
        if shows_hidden and not self._platform.traits.hidden_is_free:
            await self._limit()  # last, as it may hold up the chat for a minute

    async def _try_hidden(self) -> bool:
        """The calls of a hand that is played inside the group, in their order."""
        is_offered = bool(self._host.press.result().hidden)
        if not (is_offered and await self._step("Hidden", self._hand())):
            return False
        if not self._platform.traits.answers_directly:
            await self._step("Reply", self._reply())
        return True

    async def _step(self, name: str, attempt: Awaitable[object]) -> bool:
        try:
            await attempt
        except (DeliveryError, _Failed) as error:
            remedy = [text for kind, text in _REMEDIES.items() if isinstance(error, kind)]
            self._report(Finding(name, "FAIL", [str(error), *remedy]))
            return False
        self._report(Finding(name, "pass"))
        return True

    async def _rights(self) -> None:
        if await self._platform.runs_as_admin(self._place):
            advice = "The bot is an admin here, and may do more. Rehearse where it is none, too."
            self._report(Finding("Rights", "note", [advice]))
        else:
            self._report(Finding("Rights", "pass"))

    async def _command(self) -> None:
        title = self._platform.name.title()
        self._ask(f"In the {title} chat that you want to try, send: /join {self._host.code}")
        self._place = (await self._wait_for(self._host.command, "The command did not arrive")).place

    async def _send_text(self) -> None:
        spans = Span("Rehearsal", "bold"), Span(": 水鱼 "), Span("code", "code")
        self._first = await self._send(Message(spans))

    async def _picture(self) -> None:
        """A hand's message keeps its picture through some edits, and changes it in others."""
        first, second = _picture("seagreen"), _picture("firebrick")
        sent = await self._send(_text("Rehearsal: a picture.", attachment=first))
        await self._edit(sent, _text("Rehearsal: the same picture.", attachment=first))
        await self._edit(sent, _text("Rehearsal: another picture.", attachment=second))

    async def _press(self) -> None:
        self._ask("Press the button that has appeared in the chat.")
        await self._wait_for(self._host.press, "No press arrived")

    async def _hand(self) -> None:
        """No answer of the platform's proves that it was seen, so it has a button."""
        has_pictures = self._platform.traits.hidden_has_pictures
        hand = _text(
            "Rehearsal: only you see this.",
            buttons=((Button("I see it", self._host.hidden_button_data, primary=True),),),
            attachment=_picture("seagreen") if has_pictures else None,
        )
        try:
            await self._show(self._host.press.result().hidden, hand)
            self._ask("Press the button in the message that only you see.")
            press = await self._wait_for(self._host.hidden_press, "No press arrived from it")
            self._hidden.clear()  # a press gives its message a new handle
            await self._show(press.hidden, _text("Rehearsal: only you see this, edited."))
        except (MessageGone, Rejected, _Failed) as error:
            problem = str(error).removesuffix(".")
            raise _Failed(f"{problem}. Hands go to the private chat instead.") from None

    async def _reply(self) -> None:
        self._ask("Reply to the message that only you see, with: ok")
        reply = await self._wait_for(self._host.reply, "The reply did not arrive")
        if not reply.ephemeral:
            raise _Failed("The reply was public. Secret moves need buttons, or the private chat.")
        await self._show(reply.hidden, _text("Rehearsal: the reply arrived."))

    async def _limit(self) -> None:
        """The platform does not say whether hidden messages use a group's allowance."""
        try:
            for count in range(_PAST_A_GROUPS_LIMIT):
                edit = _text(f"Rehearsal: edit {count + 1}.")
                await self._platform.show_hidden(self._place, self._hidden[0], edit)
        except SlowDown:
            news = "Hidden messages count towards a group's limit, so few players will get one."
            self._report(Finding("Limit", "note", [news]))
        except DeliveryError as error:
            self._report(Finding("Limit", "FAIL", [str(error)]))
        else:
            self._report(Finding("Limit", "pass"))

    async def _offer_page(self, url: str) -> None:
        """A platform that dislikes the address would refuse every lobby and hand."""
        button = Button("Open the table", url=f"{url}/#k=0", app=App(f"{url}/?k=0", "0"))
        for place in (self._place, self._private_chat):
            await self._send(_text("Rehearsal: a link to the page.", buttons=((button,),)), place)

    @property
    def _private_chat(self) -> Place:
        presser = self._host.press.result().actor
        assert presser
        return Place(self._platform.name, presser.user, private=True)

    async def _private(self) -> None:
        place, message = self._private_chat, _text("Rehearsal.")
        try:
            await self._send(message, place)
        except Unreachable as error:
            if not self._platform.traits.user_opens_private_chat:
                remedy = "Allow direct messages from that server in your privacy settings."
                raise _Failed(f"{error}. {remedy}") from None
            self._ask(f"Open {self._host.link.result()}hello and press Start.")
            await self._wait_for(self._host.start, "The private chat was not started")
            await self._send(message, place)

    async def _delete(self) -> None:
        """A refused delete is no error to the host, so an edit shows whether it worked."""
        here = [sent for place, sent in self._posted if place == self._place]
        batch = here[: self._platform.traits.deletes_per_call]
        await _patiently(lambda: self._platform.delete(self._place, *batch))
        self._posted = [
            (p, sent) for p, sent in self._posted if p != self._place or sent not in batch
        ]
        with suppress(MessageGone):
            await self._edit(self._first, _text("Rehearsal: this should have been deleted."))
            raise _Failed("The message is still there.")

    async def _send(self, message: Message, place: Place | None = None) -> str:
        where, key = place or self._place, secrets.token_hex(8)
        sent = await _patiently(lambda: self._platform.send(where, message, key))
        self._posted.append((where, sent))
        return sent

    async def _show(self, handle: str, message: Message) -> None:
        self._hidden.append(handle)
        await _patiently(lambda: self._platform.show_hidden(self._place, handle, message))

    async def _edit(self, message_id: str, message: Message) -> None:
        await _patiently(lambda: self._platform.edit(self._place, message_id, message))

    async def _wait_for(self, awaited: asyncio.Future[T], failure: str) -> T:
        logged = self._host.warnings.first_error
        endings: list[asyncio.Future[Any]] = [awaited, self._serving, logged]
        await asyncio.wait(endings, timeout=WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if awaited.done():
            return awaited.result()
        if logged.done():
            raise _Failed(logged.result())
        if self._serving.done():
            error = self._serving.exception()
            raise _Failed(str(error) if isinstance(error, Misconfigured) else repr(error))
        raise _Failed(f"{failure} within {WAIT_SECONDS} s.")


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    try:
        return await call()
    except SlowDown as limit:
        if limit.seconds > _LONGEST_SLOW_DOWN:
            raise
        await asyncio.sleep(limit.seconds)
    return await call()


def _text(words: str, **parts: Any) -> Message:
    return Message((Span(words),), **parts)


def _picture(colour: str) -> Attachment:
    content = io.BytesIO()
    Image.new("RGB", (320, 120), colour).save(content, "PNG")
    return Attachment(f"{colour}.png", content.getvalue())

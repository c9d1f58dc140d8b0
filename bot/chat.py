"""What the host and a platform's adapter say to each other. All ids are strings."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Protocol

from games.screen import ONE_SCREEN
from games.text import Span

PAGE = "web"  # the platform that serves the table page
GUESTS = "guests"  # the server of its people, by which an operator blocks or allows them all


class Place(NamedTuple):
    """A group, or a thread or topic within it. A private chat has its user's id as `chat`."""

    platform: str
    chat: str
    thread: str = ""
    private: bool = False


class Actor(NamedTuple):
    user: str
    name: str  # the same everywhere
    locale: str = ""  # the client's language tag, such as "zh-CN"
    nickname: str = ""  # in the event's server


@dataclass(frozen=True, kw_only=True)
class Event:
    id: str  # the platform's own, unique there; a repeat is ignored
    place: Place
    actor: Actor | None  # None: sent anonymously, in the name of a group or channel
    chat_title: str = ""
    server: str = ""  # to which the group belongs, on a platform that has servers
    is_admin: bool | None = None  # None: the host asks the platform when it matters
    can_post: bool = True  # False: the bot is known to lack the right to post in this place
    must_be_mentioned: bool = False  # it cannot post because it is not in this private thread
    hidden: str = ""  # for `show_hidden`: the hidden message pressed, or one that this may open
    ephemeral: bool = False  # nobody else sees the command, or the message pressed
    sent_on: float = 0  # in Unix time, where the platform keeps events for a bot that is away

    def as_command(self, name: str, text: str = "") -> "Command":
        return Command(name=name, text=text, **self._circumstances())

    def as_press(self, data: str, message: str) -> "Press":
        return Press(data=data, message=message, **self._circumstances())

    def _circumstances(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Event)}


@dataclass(frozen=True, kw_only=True)
class Command(Event):
    name: str  # without the slash. A deep link is "start"; bare text in a private chat is "move"
    text: str = ""  # all arguments, joined by spaces
    reply_to: str = ""  # the id of the bot's message that this answers
    edited: bool = False  # it stands in a message that may have been obeyed before the edit
    may_be_talk: bool = False  # a bare reply in a group: it gets no answer unless it is a move


@dataclass(frozen=True, kw_only=True)
class Press(Event):
    data: str
    message: str  # the id of the message under which the button sits


class App(NamedTuple):
    """A page for a client that can open it by itself, and tell it who the user is. No secret."""

    url: str
    start: str  # what the page must be given if it is opened at its bare address instead


class Button(NamedTuple):
    """`data` is ASCII, at most 64 bytes and unique in its message. A link has a `url` instead."""

    label: str
    data: str = ""
    url: str = ""
    primary: bool = False
    # Labels and data of up to 24 buttons that lie beyond it. A list may show them in its place.
    shortcuts: tuple[tuple[str, str], ...] = ()
    app: App | None = None  # opened in place of `data` or `url`, where the platform can


class Attachment(NamedTuple):
    name: str  # a name ending in .png is shown as a picture
    content: bytes
    description: str = ""  # of a picture, for screen readers


class Message(NamedTuple):
    """A message that already fits the platform's `Traits`."""

    spans: tuple[Span, ...]
    buttons: tuple[tuple[Button, ...], ...] = ()
    attachment: Attachment | None = None
    silent: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Answer(NamedTuple):
    """The direct response to an event, given once its effects are stored.

    An event that `Traits.takes_messages` gets `messages`. Any other gets at most a `toast` or a
    `url` for a press: the rest reaches it through the outbox.
    """

    messages: tuple[Message, ...] = ()
    public: bool = False  # the whole chat may see the messages
    replaces: bool = False  # the first message takes the place of the one pressed
    opens_hidden: bool = False  # the event's `hidden` message is the first here, or on its way
    toast: str = ""  # up to 200 characters
    alert: bool = False  # the toast must stay until it is dismissed
    url: str = ""  # opens the private chat with the bot
    refused: bool = False  # nothing was done, and the answer says why
    menu: str = ""  # the chat's language, if a client's own may not lead to its command menu
    stored: bool = True  # False: the store failed, nothing changed, and the user is told so


@dataclass(frozen=True)
class Traits:
    text_limit: int  # as counted by `Platform.measure`
    caption_limit: int  # the same, for a message with an attachment
    button_rows: int
    buttons_per_row: int
    answers_directly: bool  # an event's answer can carry messages, for its sender alone if need be
    user_opens_private_chat: bool  # the bot cannot write first
    group_interval: float = 0  # least mean seconds between sends or edits in one group
    private_interval: float = 0
    calls_per_second: float = 0  # for all chats together; 0 is no limit
    hidden_limit: int = 0  # the same as `text_limit`, for a hidden message
    hidden_is_free: bool = False  # a hidden message uses none of the rate limits
    hidden_counts_in_group: bool = False  # towards `group_interval`. A 429 may turn this on
    hidden_has_pictures: bool = False
    hidden_stays_with_worker: bool = False  # only the worker that answered a press can change it
    edits_for: float = math.inf  # seconds, after which a group's message is better posted anew
    deletes_per_call: int = 1
    pictures: bool = True
    description_limit: int = 0  # of a picture; 0 where a screen reader gets the caption alone
    screen: float = ONE_SCREEN  # how tall a prompt or a settlement may be
    link_to: Callable[[Place, str], str] = lambda _group, _message: ""  # if the group has links

    @property
    def is_rationed(self) -> bool:
        return bool(self.calls_per_second or self.group_interval or self.private_interval)

    def takes_messages(self, event: Event) -> bool:
        """Whether this event's answer can carry messages for its sender alone."""
        if isinstance(event, Command) and event.may_be_talk:
            return False
        return self.answers_directly or (event.ephemeral and not self.hidden_counts_in_group)


class DeliveryError(Exception):
    """A send or edit failed. This class itself means: it may work later, try again."""


class SlowDown(DeliveryError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"asked to wait {seconds} s")
        self.seconds = seconds


class Unreachable(DeliveryError):
    """The chat is closed to the bot: DMs are off, or it is blocked, removed or not permitted."""


class MessageGone(DeliveryError):
    """The message cannot be edited into this one. The host posts it anew."""


class ChatMoved(DeliveryError):
    def __init__(self, chat: str) -> None:
        super().__init__("the chat has a new id")
        self.chat = chat


class Rejected(DeliveryError):
    """The platform will never take this message."""


class ThreadClosed(Rejected):
    """This thread or topic takes no messages. The rest of its chat may."""


class AttachmentRefused(Rejected):
    """The chat takes no pictures, or no files, as the message's attachment is. It may take text."""


class Misconfigured(Exception):
    """The platform cannot be served until the operator acts. The text says how, without secrets."""


class EventHandler(Protocol):
    """The host, as an adapter sees it."""

    async def handle(self, event: Command | Press) -> Answer:
        """Never raises. Events handed in for one table are dealt with one at a time."""

    async def connected(self, platform: str, private_link: str = "") -> None:
        """Events arrive, or arrive again. `private_link` plus a payload opens the private chat."""

    async def disconnected(self, platform: str, reason: str) -> None:
        """No event can arrive until `connected` is called. The reason holds no secret."""

    def saw_messages(self, place: Place, messages: int = 1) -> None:
        """Others have posted here, which pushes boards out of sight."""

    async def chat_moved(self, platform: str, old: str, new: str) -> None: ...

    async def chat_closed(self, place: Place) -> None:
        """The bot was blocked by this user, or removed from this group."""

    async def chat_opened(self, place: Place) -> None:
        """The bot may post here again."""

    async def private_channel(self, platform: str, user: str) -> str | None:
        """The id that `keep_private_channel` stored."""

    async def keep_private_channel(self, platform: str, user: str, channel: str) -> None: ...


class Platform(ABC):
    name: str
    traits: Traits

    @abstractmethod
    async def serve(self, host: EventHandler) -> None:
        """Connect, call `host.connected` and pass on events until cancelled.

        After any error but `Misconfigured` it is called again. Sending keeps working after
        cancellation, until `close`, so that the outbox can drain.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def send(self, place: Place, message: Message, key: str) -> str:
        """Post and return the message's id. A retry has the same `key`, of up to 25 characters."""

    @abstractmethod
    async def edit(self, place: Place, message_id: str, message: Message) -> None:
        """Make the message equal to this one, with or without attachment and buttons."""

    @abstractmethod
    async def delete(self, place: Place, *message_ids: str) -> None:
        """Remove up to `deletes_per_call`. One that is gone, or too old to remove, is no error."""

    async def show_hidden(self, place: Place, handle: str, message: Message | None) -> None:
        """Make a group message that one user alone sees equal to this one, or remove it.

        Where it cannot be done, nothing is shown to anybody. It may also be lost with no error.
        """
        raise MessageGone("this platform has no hidden messages")

    async def check(self) -> None:  # noqa: B027 - a platform without a network has nothing to do
        """Raise `DeliveryError` unless it answers now, within two seconds, and events get here.

        It comes before each timeout, as an outage that has only just begun looks like silence.
        """

    def is_free(self, message_id: str) -> bool:
        """Whether changing this message, or hidden one, now would use none of the rate limits."""
        return False

    async def is_admin(self, place: Place, user: str) -> bool:
        return False

    async def runs_as_admin(self, place: Place) -> bool:
        """Whether the bot itself has an admin's rights there, as it will not in most chats."""
        return False

    def measure(self, spans: Sequence[Span]) -> int:
        """An upper bound on what the spans use of `text_limit`."""
        return len("".join([span.text for span in spans]).encode("utf-16-le")) // 2

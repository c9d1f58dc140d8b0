"""What a command or press says back, and how that gets to the asker on each kind of platform."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from bot.chat import Answer, Event, Press, Traits
from bot.manager.unit_of_work import UnitOfWork
from bot.messages import buttons
from bot.messages.content import Content
from bot.messages.draft import Draft
from bot.messages.outgoing import Outgoing
from bot.strings import _
from bot.tables.profiles import Chat, Person
from games.text import Text, join, plain

_LONGEST_TOAST = 200
_GLANCE = 60  # a toast longer than this stays until it is dismissed


class Reply(NamedTuple):
    draft: Draft
    # asker: hidden from the others where the platform can. secret: never shown to them.
    audience: Literal["asker", "chat", "secret"] = "asker"
    # brief: a toast, for a press. alert: one that stays. ack: left out where its effect shows.
    kind: Literal["message", "brief", "alert", "ack"] = "message"
    replaces: bool = False  # for a press: takes the place of the message pressed
    refused: bool = False
    opens_chat: str = ""  # the payload with which to lead the asker to the private chat
    opens_hidden: bool = False  # it is the hidden message that the event names
    unstored: bool = False  # must leave no trace in the database


Later: TypeAlias = Callable[[], Reply]
"""A reply that takes thought. It is worked out off the event loop, outside the transaction."""


SILENCE = Reply(Draft([]))  # the answer is there already, or on its way


def ack(text: Text) -> Reply:
    return Reply(Draft([text]), kind="ack")


def brief(text: Text) -> Reply:
    return Reply(Draft([text]), kind="brief")


def refusal(reason: Text, *, secret: bool = False) -> Reply:
    return Reply(Draft([reason]), "secret" if secret else "asker", "brief", refused=True)


class Routed(NamedTuple):
    answer: Answer
    content: Content | None = None  # still to be fitted into the answer's messages


def route(
    work: UnitOfWork, reply: Reply, event: Event, traits: Traits, person: Person, chat: Chat
) -> Routed:
    is_press = isinstance(event, Press)
    answer = Answer(refused=reply.refused, opens_hidden=reply.opens_hidden)
    if reply is SILENCE or (is_press and reply.kind == "ack" and traits.answers_directly):
        return Routed(answer)
    link = work.ctx.links.get(person.platform)
    if is_press and link and not chat.private and _leads_to_private_chat(reply, person):
        return Routed(answer._replace(url=link + (reply.opens_chat or "hello")))
    if is_press and reply.kind != "message" and (toast := toast_of(reply.draft, person, chat)):
        is_alert = reply.kind == "alert" or len(toast) > _GLANCE
        return Routed(answer._replace(toast=toast, alert=is_alert))
    public = reply.audience == "chat" or (chat.private and reply.kind == "message")
    # Where only a hidden event takes messages, they can only be hidden too, and cost a call each.
    is_direct = traits.answers_directly or not (public or reply.kind == "ack")
    if (is_direct and traits.takes_messages(event)) or reply.unstored:
        answer = answer._replace(public=public, replaces=reply.replaces and is_press)
        return Routed(answer, reply.draft.for_reader(chat if public else person, chat))
    if event.ephemeral and not public:
        reply = reply._replace(audience="secret")
    return Routed(answer._replace(toast=_post(work, reply, event, person, chat)))


def toast_of(draft: Draft, person: Person, chat: Chat) -> str:
    """Empty if it is too long for one."""
    toast = plain(join(draft.lines, "\n"), person.preferences.language, chat.audience)
    return toast if len(toast) <= _LONGEST_TOAST else ""


def _leads_to_private_chat(reply: Reply, person: Person) -> bool:
    is_secret = reply.audience == "secret"
    if person.reachable:
        return is_secret and bool(reply.opens_chat)
    return bool(reply.opens_chat) or (is_secret and reply.kind == "message")


def _effect_shows_in(work: UnitOfWork, chat: Chat) -> bool:
    follows = any(table.venue_of(chat.id) for table in work.tables)
    gets_news = any(m.chat_id == chat.id and m.slot and m.action == "post" for m in work.messages)
    return not chat.private or follows or gets_news


def _post(work: UnitOfWork, reply: Reply, event: Event, person: Person, chat: Chat) -> str:
    """Send a reply through the outbox. Returns a toast if it goes somewhere else."""
    here, link = (
        Outgoing(chat, reply.draft, event.place.thread),
        work.ctx.links.get(person.platform),
    )
    is_for_private_chat = reply.opens_chat or (reply.audience == "secret" and reply.kind != "ack")
    if link and not person.reachable and is_for_private_chat:
        advice = _(
            "{name}, open our private chat and press Start. Your cards and answers come there.",
            name=person.name,
        )
        button = buttons.open_private_chat(f"{link}{reply.opens_chat or 'hello'}")
        work.send_once(here._replace(draft=Draft([advice], [[button]])))
    elif reply.kind == "ack" and _effect_shows_in(work, chat):
        pass
    elif reply.audience == "secret" and not chat.private:
        work.send_once(Outgoing(person, reply.draft))
        if isinstance(event, Press):
            return plain(_("See our private chat."), person.preferences.language)
        # The same whatever anybody holds.
        if reply.kind == "message" and not (reply.refused or event.ephemeral):
            work.send_once(here._replace(draft=Draft([_("See our private chat.")], silent=True)))
    elif reply.replaces and isinstance(event, Press) and not event.ephemeral:
        work.send(here._replace(slot=event.message, action="replace"))
    else:
        work.send_once(here)
    return ""

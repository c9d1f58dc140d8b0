"""Finds or creates the person and the chat that an event comes from."""

from bot.chat import Actor, Event, Traits
from bot.clock import DAY
from bot.manager.contacts import reopen
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.names import clean_name
from bot.store import chats
from bot.tables.profiles import Chat, Person, Preferences
from games.scripts import TRADITIONAL, language_for

_TRY_AGAIN_AFTER = 600  # no event says that a person has opened their DMs, and refusals are counted


def meet_person(
    work: UnitOfWork, event: Event, actor: Actor, traits: Traits
) -> tuple[Person, bool]:
    """Also says whether they have just become reachable in private."""
    place, language = event.place, language_for(actor.locale)
    reachable = place.private or not traits.user_opens_private_chat
    seen = Chat(
        0,
        place.platform,
        actor.user,
        True,
        clean_name(actor.name),
        reachable,
        Preferences(language),
    )
    person = _meet(work, seen)
    preferences = person.preferences
    is_worth_a_try = reachable and abs(work.wall - preferences.refused_on) > _TRY_AGAIN_AFTER
    is_back = (place.private or is_worth_a_try) and reopen(work, person, "")
    if actor.locale and not preferences.language_chosen and preferences.language != language:
        preferences.language = language
        chats.save_preferences(work.tx, person)
    if event.server:
        _note_nickname(work, person, event.server, clean_name(actor.nickname))
    return person, is_back


def meet_group(work: UnitOfWork, event: Event, language: str) -> tuple[Chat, bool]:
    place, name = event.place, clean_name(event.chat_title)
    seen = Chat(0, place.platform, place.chat, False, name, True, Preferences(language))
    chat = _meet(work, seen)
    if event.server and event.server != chat.preferences.server:
        chat.preferences.server = event.server
        chats.save_preferences(work.tx, chat)
    return chat, event.can_post and reopen(work, chat, place.thread)


def own_menu(work: UnitOfWork, chat: Chat) -> str:
    """The language of a chat that reads Traditional Chinese, or once did. Else nothing."""
    preferences = chat.preferences
    if preferences.language == TRADITIONAL and not preferences.has_own_menu:
        preferences.has_own_menu = True
        chats.save_preferences(work.tx, chat)
    return preferences.language if preferences.has_own_menu else ""


def _note_nickname(work: UnitOfWork, person: Person, server: str, nickname: str) -> None:
    nicknames = person.preferences.nicknames
    if nickname == nicknames.get(server, ""):
        return
    if nickname:
        nicknames[server] = nickname
    else:
        del nicknames[server]
    chats.save_preferences(work.tx, person)


def _meet(work: UnitOfWork, seen: Chat) -> Chat:
    seen.active_on = work.wall
    found = chats.find(work.tx, seen.platform, seen.address, seen.private)
    chat = work.know(found or chats.add(work.tx, seen))
    name = seen.name if seen.private else seen.name or chat.name
    if name != chat.name or abs(work.wall - chat.active_on) > DAY:
        chat.name, chat.active_on = name, work.wall
        chats.save_contact(work.tx, chat)
    return chat

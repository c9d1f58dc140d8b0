"""Finds or creates the person and the chat that an event comes from."""

from bot.chat import Actor, Event, Traits
from bot.clock import DAY
from bot.manager.contacts import reopen
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.names import clean_name
from bot.store import chats
from bot.tables.profiles import Chat, Person, Preferences
from games.scripts import TRADITIONAL, language_for

# No event says that a person has opened their private chat again, so we try it now and then.
# Not too often, since a platform holds refused calls against a bot.
_TRY_AGAIN_AFTER = 600


def meet_person(
    work: UnitOfWork, event: Event, actor: Actor, traits: Traits
) -> tuple[Person, bool]:
    """Also says whether they have just become reachable in private."""
    place, language = event.place, language_for(actor.locale)
    reachable = place.private or not traits.user_opens_private_chat
    chats.lock_person(work.tx, place.platform, actor.user)
    name, nickname = clean_name(actor.name), clean_name(actor.nickname)
    seen = Chat(0, place.platform, actor.user, True, name, reachable, Preferences(language))
    person = _meet(work, seen)
    is_worth_a_try = reachable and abs(work.wall - person.contact.refused_on) > _TRY_AGAIN_AFTER
    is_back = (place.private or is_worth_a_try) and reopen(work, person, "")
    follows_client = actor.locale and not person.preferences.language_chosen
    if follows_client and person.preferences.language != language:
        with chats.editing(work.tx, person):
            person.preferences.language = language
    if event.server and nickname != person.contact.nicknames.get(event.server, ""):
        with chats.editing(work.tx, person):
            nicknames = person.contact.nicknames | {event.server: nickname}
            person.contact.nicknames = {server: n for server, n in nicknames.items() if n}
    return person, is_back


def meet_group(work: UnitOfWork, event: Event, language: str) -> tuple[Chat, bool]:
    """Also says whether it has just become reachable."""
    place, name = event.place, clean_name(event.chat_title)
    seen = Chat(0, place.platform, place.chat, False, name, True, Preferences(language))
    chat = _meet(work, seen)
    if event.server and event.server != chat.contact.server:
        with chats.editing(work.tx, chat):
            chat.contact.server = event.server
    return chat, event.can_post and reopen(work, chat, place.thread)


def own_menu(work: UnitOfWork, chat: Chat) -> str:
    """The language of a chat that reads Traditional Chinese, or once did. Else nothing."""
    if chat.preferences.language == TRADITIONAL and not chat.contact.has_own_menu:
        with chats.editing(work.tx, chat):
            chat.contact.has_own_menu = True
    return chat.preferences.language if chat.contact.has_own_menu else ""


def _meet(work: UnitOfWork, seen: Chat) -> Chat:
    seen.active_on = work.wall
    found = chats.find(work.tx, seen.platform, seen.address, seen.private)
    chat = work.know(found or chats.add(work.tx, seen))
    name = seen.name if seen.private else seen.name or chat.name
    if name != chat.name or abs(work.wall - chat.active_on) > DAY:
        with chats.editing(work.tx, chat):
            chat.name, chat.active_on = name, work.wall
    return chat if chat.platform else _meet(work, seen)  # it was pruned at this very moment

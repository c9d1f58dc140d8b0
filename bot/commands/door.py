"""Turns away those who are blocked or not let in, before anything about them is stored."""

from bot.chat import Answer, Command, Press, Traits
from bot.commands.reply import Reply, Routed, route
from bot.manager.admission import is_let_in
from bot.manager.unit_of_work import UnitOfWork
from bot.messages import actions
from bot.messages.draft import Draft
from bot.store import access, chats, seen, tables
from bot.store.access import Standing
from bot.strings import _
from bot.tables.profiles import Chat, Person, Preferences
from games.scripts import language_for
from games.text import Text

_SAID_AGAIN_AFTER = 3600


def standing_of(work: UnitOfWork, event: Command | Press) -> Standing:
    if work.namespace:
        return Standing(False, False, False, False)
    place, user = event.place, event.actor.user if event.actor else ""
    return access.standing(work.tx, place.platform, place.chat, event.server, user)


def turn_away(
    work: UnitOfWork, event: Command | Press, traits: Traits, standing: Standing
) -> Routed | None:
    reason = reason_against(work, event, standing)
    if reason is None:
        return None
    place, is_erasing = event.place, is_asking_to_be_erased(event)
    if is_erasing:
        if event.actor and chats.find(work.tx, place.platform, event.actor.user, True):
            return None
        reason = _("I keep no name, settings or scores of yours, so there is nothing to erase.")
    if isinstance(event, Command) and not traits.answers_directly:  # it costs a message
        key = f"turned away:{place.platform}:{place.chat}:{standing}:{is_erasing}"
        if not seen.is_new(work.tx, key, work.wall, _SAID_AGAIN_AFTER):
            return Routed(Answer(refused=True))
    reader = _stranger(event)
    reply = Reply(Draft([reason]), kind="alert", refused=True, unstored=True)
    return route(work, reply, event, traits, reader, reader)


def note_entry(work: UnitOfWork, person: Person, chat: Chat) -> None:
    """Using the bot in a listed group lets a person use it in private too."""
    way_in = [chat.address, chat.contact.server]
    if not chat.private and person.contact.let_in_by != way_in:
        with chats.editing(work.tx, person):
            person.contact.let_in_by = way_in


def reason_against(work: UnitOfWork, event: Command | Press, standing: Standing) -> Text | None:
    if standing.person_is_blocked:
        return _("Whoever runs this bot has blocked you.")
    if standing.chat_is_blocked:
        return _("Whoever runs this bot has blocked this chat.")
    if standing.is_listed or not standing.has_list:
        return None
    place = event.place
    chat = chats.find(work.tx, place.platform, place.chat, place.private) or _stranger(event)
    # A table that was open before the list was made is played to its end.
    if is_let_in(work, chat) or tables.open_in(work.tx, chat.id, work.namespace):
        return None
    if place.private:
        text = _(
            "This bot is private. Use it in one of its groups first, or give whoever runs it "
            "your id: `{id}`"
        )
    else:
        text = _("This bot is private. To be let in, give whoever runs it this chat's id: `{id}`")
    return text.filled(id=access.target(place.platform, place.chat))


def is_asking_to_be_erased(event: Command | Press) -> bool:
    if isinstance(event, Press):
        return isinstance(actions.read(event.data), actions.Erase)
    return event.name == "forget" and event.place.private


def _stranger(event: Command | Press) -> Chat:
    place, language = event.place, language_for(event.actor.locale if event.actor else "")
    return Chat(0, place.platform, place.chat, place.private, "", True, Preferences(language))

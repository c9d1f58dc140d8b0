"""Whether a chat may use a bot that keeps to a list of chats."""

from bot.chat import Place
from bot.manager.unit_of_work import UnitOfWork
from bot.store import access
from bot.tables.profiles import Chat


def is_let_in(work: UnitOfWork, chat: Chat) -> bool:
    """Cards are sent in private, so a listed group brings its people's private chats with it."""
    if work.namespace or work.ctx.policy.operator == Place(chat.platform, chat.address, "", True):
        return True
    own = access.standing(work.tx, chat.platform, chat.address, chat.contact.server)
    if own.is_listed or not own.has_list:
        return True
    if not chat.contact.let_in_by:
        return False
    group = access.standing(work.tx, chat.platform, *chat.contact.let_in_by)
    return group.is_listed and not group.chat_is_blocked

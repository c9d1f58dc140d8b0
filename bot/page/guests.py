"""People with no account. A guest is whoever has their key, which one browser keeps."""

import hashlib
import hmac
import secrets

from bot.chat import GUESTS, PAGE
from bot.clock import DAY
from bot.manager.unit_of_work import UnitOfWork
from bot.store import chats
from bot.tables.profiles import Chat, Contact, Person, Preferences
from games.scripts import language_for

KEPT_FOR = 90 * DAY  # after which a key that has not been used opens nothing


def new(work: UnitOfWork, locale: str, address: str = "") -> tuple[Person, str]:
    """A guest and their key. A known `address` gets a new key in the place of its last."""
    address, secret = address or str(secrets.randbelow(10**18)), secrets.token_hex(16)
    chats.lock_person(work.tx, PAGE, address)
    preferences, contact = Preferences(language_for(locale)), Contact(GUESTS)
    blank = Chat(0, PAGE, address, True, "", False, preferences, contact)
    guest = work.know(chats.find(work.tx, PAGE, address, True) or chats.add(work.tx, blank))
    with chats.editing(work.tx, guest):
        guest.contact.guest_key, guest.active_on = _digest(secret), work.wall
    return guest, f"{address}.{secret}"


def with_key(work: UnitOfWork, key: str) -> Person | None:
    address, _dot, secret = key.partition(".")
    found = chats.find(work.tx, PAGE, address, True) if address.isalnum() else None
    if found is None or not hmac.compare_digest(found.contact.guest_key, _digest(secret)):
        return None
    return work.know(found) if work.wall - found.active_on < KEPT_FOR else None


def meet(work: UnitOfWork, guest: Person, locale: str, name: str = "") -> None:
    """Their language follows their browser's until they choose one."""
    chosen = guest.preferences
    language = chosen.language if chosen.language_chosen or not locale else language_for(locale)
    is_as_before = (name or guest.name, language) == (guest.name, chosen.language)
    if not is_as_before or abs(work.wall - guest.active_on) > DAY:
        with chats.editing(work.tx, guest):
            guest.name, guest.active_on = name or guest.name, work.wall
            guest.preferences.language = language


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()

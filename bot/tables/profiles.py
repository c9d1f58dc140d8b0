"""Groups and people. Each part below is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec import Struct

from games.options import Value


class Preferences(Struct, omit_defaults=True):
    """What has been chosen in `/settings`."""

    language: str = "en"
    language_chosen: bool = False  # until then a person's language follows their client's
    pictures: bool = True
    talk: bool = True  # what a table's other chats say is shown here
    # Defaults for the tables opened in this chat.
    turn: int = 0  # 0: each game's live length
    unit: str = ""
    house_rules: dict[str, dict[str, Value]] = {}
    # What the admins of a group, or of a server of several, have decided.
    admins_only: bool = False  # nobody else changes the settings
    places: dict[str, bool] = {}  # whether tables may open there
    # A person's own.
    zone: str = "UTC"
    zone_name: str = ""  # as they gave it; empty while their zone is not known
    quiet: list[int] = []  # from and to, in minutes after midnight
    quiet_chosen: bool = False  # until then a zone brings the usual quiet hours with it
    reminders: bool = True
    away_until: float = 0
    away_taken: list[tuple[float, float]] = []  # when it was booked, and how many seconds


class Contact(Struct, omit_defaults=True):
    """What the platform has told us of a chat, and what it has refused."""

    server: str = ""  # a group's, where the platform has servers
    nicknames: dict[str, str] = {}  # a person's, by server
    let_in_by: list[str] = []  # the listed group in which a person used the bot, and its server
    guest_key: str = ""  # a digest of the key that a guest's browser keeps
    has_own_menu: bool = False  # of commands, as a chat that reads Traditional Chinese needs
    sees_hidden: bool = False  # a person without a private chat has played from a hidden message
    refused_on: float = 0
    closed_threads: list[str] = []  # '' is a forum's general topic


class Activity(Struct, omit_defaults=True):
    """What a person is in the middle of."""

    lesson: tuple[str, int] | None = None  # its game and step
    pending: tuple[str, str, float] | None = None  # a command that lacks a table: name, text, when
    wrong_codes: list[float] = []  # when each was sent
    was_asked_zone: bool = False


@dataclass
class Chat:
    """A group, or a person together with their private chat. Change one in `chats.editing`."""

    id: int
    platform: str  # empty once erased
    address: str
    private: bool
    name: str
    reachable: bool
    preferences: Preferences
    contact: Contact = field(default_factory=Contact)
    activity: Activity = field(default_factory=Activity)
    active_on: float = 0  # its last command or press, to within a day

    @property
    def audience(self) -> str:
        """Chats with the same audience call people by the same names."""
        return self.contact.server or f"chat {self.id}"

    def name_in(self, server: str) -> str:
        return self.contact.nicknames.get(server, self.name)

    def is_open(self, thread: str) -> bool:
        return self.reachable and thread not in self.contact.closed_threads


Person: TypeAlias = Chat


def computer_letter(number: int) -> str:
    """What tells computers apart. A number would run into the score beside it."""
    return chr(ord("A") + number - 1) if number <= 26 else str(number)

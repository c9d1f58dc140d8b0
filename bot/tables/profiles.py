"""Groups and people, with their preferences."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from games.options import Value


@dataclass
class Preferences:
    language: str = "en"
    language_chosen: bool = False  # until then a person's language follows their client's
    has_own_menu: bool = False  # of commands, as a chat that reads Traditional Chinese needs
    talk: bool = True  # what a table's other chats say is shown here
    # Defaults for the tables opened in this chat.
    turn: int = 0  # 0: each game's live length
    unit: str = ""
    house_rules: dict[str, dict[str, Value]] = field(default_factory=dict)
    # What the admins of a group, or of a server of several, have decided.
    admins_only: bool = False  # nobody else changes the settings
    places: dict[str, bool] = field(default_factory=dict)  # whether tables may open there
    # A person's own.
    zone: str = "UTC"
    quiet: list[int] = field(default_factory=list)  # from and to, in minutes after midnight
    reminders: bool = True
    pictures: bool = True
    away_until: float = 0
    away_taken: list[list[float]] = field(default_factory=list)  # when, and how many seconds
    wrong_codes: list[float] = field(default_factory=list)  # when
    focus: list[float] = field(default_factory=list)  # the table chosen for a command, and when
    lesson: list[Any] = field(default_factory=list)  # the game and step of a lesson under way
    let_in_by: list[str] = field(default_factory=list)  # a private bot's group, and its server
    # What the platform has told us, where it has servers.
    server: str = ""  # a group's
    nicknames: dict[str, str] = field(default_factory=dict)  # a person's, by server
    # What the platform has refused.
    refused_on: float = 0
    closed_threads: list[str] = field(default_factory=list)  # '' is a forum's general topic


@dataclass
class Chat:
    """A group, or a person together with their private chat."""

    id: int
    platform: str
    address: str
    private: bool
    name: str
    reachable: bool
    preferences: Preferences
    active_on: float = 0  # its last command or press, to within a day

    @property
    def contact(self) -> Preferences:
        """What the platform has told us of the chat, and what it has refused."""
        return self.preferences

    @property
    def audience(self) -> str:
        """Chats with the same audience call people by the same names."""
        return self.preferences.server or f"chat {self.id}"

    def name_in(self, server: str) -> str:
        return self.preferences.nicknames.get(server, self.name)

    def is_open(self, thread: str) -> bool:
        return self.reachable and thread not in self.preferences.closed_threads


Person: TypeAlias = Chat


def computer_letter(number: int) -> str:
    """What tells computers apart. A number would run into the score beside it."""
    return chr(ord("A") + number - 1) if number <= 26 else str(number)

"""What a group's admins decide: who changes its settings, and where its tables may open."""

from collections.abc import Mapping

from bot.commands.request import Request
from bot.messages import actions
from bot.messages.draft import Draft, DraftButton, bold
from bot.store import chats
from bot.strings import _
from bot.tables.profiles import Chat, Preferences
from games.errors import Refusal
from games.spellings import spellings
from games.text import Text, excerpt, join, trim

CHOICES: dict[str, dict[str, Text]] = {
    "changes": {"anyone": _("Anyone changes settings"), "admins": _("Only admins do")},
    "tables": {"anywhere": _("Tables anywhere"), "here": _("Here"), "not-here": _("Not here")},
}
_SPELLINGS = spellings(
    {
        "anyone": "anyone|anybody|everyone|everybody|all|members|所有人|任何人",
        "admins": "admins|admin|管理员",
        "anywhere": "anywhere|everywhere|不限|任何地方",
        "here": "here|only here|这里",
        "not-here": "not-here|not here|不在这里",
    }
)
_ELSEWHERE = "*"


def may_change_settings(request: Request) -> bool:
    return not _community(request).preferences.admins_only or request.is_admin()


def check_may_change_settings(request: Request) -> None:
    if not may_change_settings(request):
        raise Refusal(_("Only admins change this chat's settings. Your own are in private."))


def allows(request: Request) -> bool:
    return _is_allowed(request, _community(request).preferences.places)


def check_place(request: Request) -> None:
    """Refuse, unless the admins let a table open here or be brought here."""
    places = _community(request).preferences.places
    if _is_allowed(request, places):
        return
    refusal: list[Text] = [_("The admins keep tables to other channels or topics.")]
    if names := _channels(request, places):
        refusal.append(_("Try: {places}", places=join(names, _(", "))))
    raise Refusal(join(refusal))


def change(request: Request, given: Mapping[str, str]) -> None:
    if request.chat.private:
        raise Refusal(_("That is a group's setting. Send it there."))
    if not request.is_admin():
        raise Refusal(_("Only an admin of this chat can change that."))
    community = _community(request)
    if not community.id:
        chats.add(request.work.tx, community)
    with chats.editing(request.work.tx, community):
        preferences = community.preferences
        for choice in [_read(name, value) for name, value in given.items()]:
            if choice in CHOICES["changes"]:
                preferences.admins_only = choice == "admins"
            elif choice == "anywhere":
                preferences.places = {}
            elif choice == "here":
                preferences.places |= {_ELSEWHERE: False, _key(request): True}
            else:
                preferences.places[_key(request)] = False


def summary(request: Request) -> list[Text]:
    """What the admins have restricted, if anything."""
    preferences = _community(request).preferences
    lines: list[Text] = [_("Only admins change settings.")] if preferences.admins_only else []
    if not _is_allowed(request, preferences.places):
        lines.append(_("Tables may not open here."))
    elif _ELSEWHERE in preferences.places:
        lines.append(_("Tables open only in chosen places, and this is one."))
    elif preferences.places:
        lines.append(_("Tables may open here, but not everywhere."))
    return lines


def page(request: Request) -> Draft:
    rows = [
        [DraftButton(label, actions.Setting(name, value)) for value, label in choices.items()]
        for name, choices in CHOICES.items()
    ]
    lines = [
        bold(_("For admins")),
        *summary(request),
        _("To keep tables to some channels or topics, press **Here** in each of them."),
        _("`/end` closes any table opened here, after the hand under way."),
    ]
    return Draft(lines, [*rows, [DraftButton(_("Back"), actions.SettingsPage())]])


def _read(name: str, typed: str) -> str:
    choice = _SPELLINGS.get(trim(typed), "")
    if choice not in CHOICES[name]:
        raise Refusal(
            _(
                "`{name}` cannot be `{given}`. Choose one of: {choices}.",
                name=name,
                given=excerpt(typed),
                choices=", ".join(CHOICES[name]),
            )
        )
    return choice


def _community(request: Request) -> Chat:
    """Who holds the admins' rules: the group, or its server, which gets a row like a chat's."""
    if not request.event.server:
        return request.chat
    platform, address = request.chat.platform, f"server:{request.event.server}"
    found = chats.find(request.work.tx, platform, address, False)
    return found or Chat(0, platform, address, False, "", False, Preferences())


def _key(request: Request) -> str:
    """Names a channel or thread. Without a server it lacks the group's id, which may change."""
    place = request.event.place
    return f"{place.chat if request.event.server else ''}/{place.thread}"


def _is_allowed(request: Request, places: Mapping[str, bool]) -> bool:
    """A thread with no rule of its own follows its channel's."""
    keys = _key(request), f"{request.event.place.chat}/", _ELSEWHERE
    return next((places[key] for key in keys if key in places), True)


def _channels(request: Request, places: Mapping[str, bool]) -> list[str]:
    """The names of the allowed channels. No platform tells us the name of a topic or thread."""
    addresses = [key[:-1] for key, is_allowed in places.items() if is_allowed and key[-1] == "/"]
    found = (chats.find(request.work.tx, request.chat.platform, each, False) for each in addresses)
    return [chat.name for chat in found if chat and chat.name]

"""The options that all games share, and how a table's options are chosen."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot.commands.paces import read_turn
from bot.strings import _
from bot.tables.profiles import Preferences
from bot.tables.setup import MATCH, Setup
from games.errors import Refusal
from games.game import AnyGame
from games.options import Option, Value, expand_preset, read_options
from games.text import LANGUAGES, Text, plain, simplify, trim


class _Hands(Option):
    """A number of hands, a match, or no limit."""

    def read(self, given: object) -> Value:
        word = trim(str(given))
        if word in _LENGTH_WORDS:
            return _LENGTH_WORDS[word]
        number = many[1] if (many := _SO_MANY_HANDS.fullmatch(word)) else given
        return Option(self.name, self.label, None, {}, "number").read(number)


_LENGTH_WORDS: dict[str, Value] = {
    MATCH: MATCH,
    "比赛": MATCH,
    "打一场": MATCH,
    "endless": None,
    "一直打": None,
}
_SO_MANY_HANDS = re.compile(r"打? ?([0-9一二两三四五六七八九十百]+) ?[局把]")
_SWITCH = {"on": _("on"), "off": _("off")}
_LENGTHS: dict[Value, Text] = {None: _("no limit"), 1: "1", 4: "4", 12: "12", MATCH: _("a match")}
HANDS = _Hands("hands", _("Hands"), MATCH, _LENGTHS, "number")
HINTS = Option("hints", _("Hints"), "on", dict(_SWITCH.items()))
REVEAL = Option("reveal", _("Reveal the hands at the close"), "on", dict(_SWITCH.items()))
TALK = Option("talk", _("Talk between chats"), "on", dict(_SWITCH.items()))
SHARED_OPTIONS = (HANDS, HINTS, REVEAL, TALK)
_PACE_OPTIONS = tuple(Option(name, name, None, {}) for name in ("turn", "pace"))
_SYNONYMS = {"节奏": "pace", "时限": "turn", "回合": "turn", "玩法": "preset", "游戏": "game"}


def is_length(typed: str) -> bool:
    """Whether this word alone says how long a table lasts."""
    return trim(typed) in _LENGTH_WORDS or bool(_SO_MANY_HANDS.fullmatch(trim(typed)))


def option_name(typed: str, game: AnyGame | None = None) -> str:
    """An option may also be called by its label in the menu. An unknown name stays as it is."""
    declared = (*(game.options if game else ()), *SHARED_OPTIONS)
    labels = {
        simplify(plain(o.label, language)): o.name for o in declared for language in LANGUAGES
    }
    names = {spelled: o.name for o in declared for spelled in (o.name.replace("_", "-"), o.name)}
    return (_SYNONYMS | labels | names).get(typed, typed)


def read_setup(game: AnyGame, given: Mapping[str, object], chat: Preferences) -> Setup:
    """The given options, over the chat's own defaults, over the game's."""
    declared = (*game.options, *SHARED_OPTIONS)
    wanted = {**_remembered(game, chat), **expand_preset(game.options, game.presets, given)}
    turn, is_timed = chat.turn, "turn" in wanted
    for name in ("pace", "turn"):
        if name in wanted:
            turn = read_turn(name, str(wanted.pop(name)))
    options = read_options((*declared, *_PACE_OPTIONS), wanted)
    most_hands = options["hands"]
    return Setup(
        game,
        {option.name: options[option.name] for option in game.options},
        turn or game.turn_seconds,
        most_hands if isinstance(most_hands, int) else None,
        options["hints"] == "on",
        options["reveal"] == "on",
        is_match=most_hands == MATCH,
        talk=options["talk"] == "on",
        waits_alone=not is_timed,
    )


def _remembered(game: AnyGame, chat: Preferences) -> dict[str, Value]:
    """A rule or value that the game no longer has falls back to the default."""
    stored = ({"unit": chat.unit} if chat.unit else {}) | chat.house_rules.get(game.id, {})
    usable = {}
    for option in (*game.options, *SHARED_OPTIONS):
        if option.name in stored:
            with suppress(Refusal):
                usable[option.name] = option.read(stored[option.name])
    return usable

"""What a table is opened with: a game, its house rules, and the options that all games share."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from bot.store.chats import Preferences
from bot.strings import _
from bot.tables.model import Table
from games.errors import Refusal
from games.game import AnyGame
from games.options import Option, Options, read_options
from games.text import excerpt, fold

LONGEST_TURN = 7 * 24 * 3600
PACES = {"live": 0, "relaxed": 600, "daily": 24 * 3600}

_PACE_NAMES = {"day": "daily", "slow": "daily", "实时": "live", "悠闲": "relaxed", "按天": "daily"}
_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds 秒",
        60: "m min mins minute minutes 分 分钟",
        3600: "h hr hrs hour hours 时 小时",
        86400: "d day days 天",
    }.items()
    for spelling in spellings.split()
}
_SWITCH = {"on": _("on"), "off": _("off")}
HANDS = Option("hands", _("Hands"), None, {None: _("no limit"), 1: "1", 4: "4", 12: "12"}, "number")
HINTS = Option("hints", _("Hints"), "on", dict(_SWITCH.items()))
REVEAL = Option("reveal", _("Reveal the hands at the close"), "on", dict(_SWITCH.items()))
SHARED_OPTIONS = (HANDS, HINTS, REVEAL)
_PACE_OPTIONS = tuple(Option(name, name, None, {}) for name in ("turn", "pace"))


class Setup(NamedTuple):
    game: AnyGame
    options: Options
    turn: int
    most_hands: int | None
    hints: bool
    reveal: bool

    @classmethod
    def like(cls, table: Table) -> "Setup":
        return cls(
            table.game, table.options, table.turn, table.most_hands, table.hints, table.reveal
        )

    def all_options(self) -> Options:
        switches = {"hints": self.hints, "reveal": self.reveal}
        words = {name: "on" if is_on else "off" for name, is_on in switches.items()}
        return {**self.options, "hands": self.most_hands, **words}


def read_setup(game: AnyGame, given: Mapping[str, object], chat: Preferences) -> Setup:
    """The given options, over the chat's own defaults, over the game's."""
    declared = (*game.options, *SHARED_OPTIONS)
    names = {option.name for option in declared}
    remembered = ({"unit": chat.unit} if chat.unit else {}) | chat.house_rules.get(game.id, {})
    wanted = {name: value for name, value in remembered.items() if name in names} | dict(given)
    turn = chat.turn
    for name in ("pace", "turn"):
        if name in wanted:
            turn = read_turn(str(wanted.pop(name)))
    options = read_options((*declared, *_PACE_OPTIONS), wanted)
    most_hands = options["hands"]
    return Setup(
        game,
        {option.name: options[option.name] for option in game.options},
        turn or game.turn_seconds,
        most_hands if isinstance(most_hands, int) else None,
        options["hints"] == "on",
        options["reveal"] == "on",
    )


def split_assignments(text: str) -> tuple[list[str], dict[str, str]]:
    """The bare words of a command's text, and its `name=value` pairs."""
    tidy = re.sub(r"\s*=\s*", "=", unicodedata.normalize("NFKC", text))
    words, pairs = [], {}
    for token in re.findall(r"""[^\s,;=]*=["'“‘][^"'”’]*["'”’]|[^\s,;]+""", tidy):
        name, equals, value = token.partition("=")
        if equals:
            pairs[fold(name)] = value.strip("\"'“”‘’")
        else:
            words.append(token)
    return words, pairs


def is_pace(word: str) -> bool:
    return _PACE_NAMES.get(fold(word), fold(word)) in PACES


def read_turn(typed: str) -> int:
    """Seconds, or 0 for a game's own live length."""
    if is_pace(typed):
        return PACES[_PACE_NAMES.get(fold(typed), fold(typed))]
    seconds = read_duration(typed)
    if seconds is None or not 1 <= seconds <= LONGEST_TURN:
        raise Refusal(
            _(
                "A turn cannot be `{given}`. Give 1s to 7d, such as `45s`, `10m`, `12h` or `2d`, "
                "or a pace: `live`, `relaxed` or `daily`.",
                given=excerpt(typed),
            )
        )
    return seconds


def read_duration(typed: str) -> int | None:
    match = re.fullmatch(r"([0-9]{1,7}) ?(\w*)", fold(typed))
    if match is None or (match[2] and match[2] not in _UNITS):
        return None
    return int(match[1]) * _UNITS.get(match[2], 1)

"""Reads the text of `/play`: a game, a pace, a preset, a length and options, in any order."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.commands.options import is_length, option_name
from bot.commands.paces import is_pace
from bot.strings import _
from games.assignments import once_each, split_assignments
from games.errors import Refusal
from games.game import AnyGame
from games.options import find_preset
from games.registry import all_games, find_game, game_called, preset_called
from games.text import excerpt

_LONGEST_NAME = 4  # words, of a game
_MOST_LOOSE_WORDS = _LONGEST_NAME + 3  # with a pace, a preset and a length


class PlayArguments(NamedTuple):
    game: AnyGame | None
    options: dict[str, str]  # by name, and as they were typed


def read_play_arguments(text: str) -> PlayArguments:
    words, pairs = split_assignments(text, _stands_alone)
    timings = [word for word in words if is_pace(word) or is_length(word)]
    if found := preset_called(" ".join(word for word in words if word not in timings)):
        words = [found[0].id, found[1].name, *timings]
    game, words = _take_game(words)
    for typed in (value for name, value in pairs if option_name(name) == "game"):
        if game not in (None, named := find_game(typed)):
            raise _not_understood(typed)
        game = named
    pairs = [(option_name(name, game), value) for name, value in pairs]
    unknown = [word for word in words if not _option_for(word, game)]
    if unknown:
        game = game or find_game(" ".join(unknown))
        raise _not_understood(" ".join(unknown))
    pairs += [(_option_for(word, game), word) for word in words]
    return PlayArguments(game, once_each(pair for pair in pairs if pair[0] != "game"))


def _stands_alone(name: str, text: str) -> bool:
    """Whether the words after a value are no part of it. In `turn=1 day`, `day` is no pace."""
    words = split_assignments(text)[0]
    if len(words) > _MOST_LOOSE_WORDS:
        return False
    may_be_pace = option_name(name) not in ("turn", "pace")
    meant = {_option_for(word, None) for word in _take_game(words)[1]}
    return "" not in meant and (may_be_pace or "pace" not in meant)


def _take_game(words: Sequence[str]) -> tuple[AnyGame | None, list[str]]:
    """The game that the longest run of these words names, and the other words."""
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        for start in range(len(words) - length + 1):
            if game := game_called(" ".join(words[start : start + length])):
                return game, [*words[:start], *words[start + length :]]
    return None, list(words)


def _option_for(word: str, game: AnyGame | None) -> str:
    """The option whose value this word is, if it can stand alone."""
    if is_pace(word):
        return "pace"
    if any(find_preset(each.presets, word) for each in ([game] if game else all_games())):
        return "preset"
    return "hands" if is_length(word) else ""


def _not_understood(typed: str) -> Refusal:
    return Refusal(
        _(
            "I do not understand `{given}`. Name one game, and write options like "
            "`turn=45s hands=4`.",
            given=excerpt(typed),
        )
    )

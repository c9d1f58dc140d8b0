"""Finds games through the entry point group `paizhuo.games`. A broken plug-in is left out."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from itertools import product

from games.errors import Refusal
from games.game import AnyGame, Game
from games.options import Preset
from games.strings import _
from games.text import excerpt, join, simplify

_MENU_ORDER = {"shuiyu": 0, "wind": 1, "changpai": 2, "doudizhu": 3, "dice": 4}

log = logging.getLogger(__name__)


class GameUnavailable(LookupError):
    """The game is not installed, or its plug-in is broken. The text is for the operator."""


def load_game(game_id: str) -> AnyGame:
    if game_id not in _entry_points():
        raise GameUnavailable(f"{game_id} is not installed.")
    loaded = _load(game_id)
    if isinstance(loaded, str):
        raise GameUnavailable(loaded)
    return loaded


def all_games() -> list[AnyGame]:
    return [loaded for loaded in map(_load, _entry_points()) if isinstance(loaded, Game)]


def broken_games() -> list[str]:
    """For each plug-in that is left out, a line with its name, the cause and the remedy."""
    return [loaded for loaded in map(_load, _entry_points()) if isinstance(loaded, str)]


def game_called(typed: str) -> AnyGame | None:
    """The game with this id or name, in any language, case or spacing."""
    wanted = squeeze(typed)
    if wanted in _entry_points() and isinstance(loaded := _load(wanted), Game):
        return loaded  # without importing the others
    return next((g for g in all_games() if wanted in map(squeeze, (g.id, *g.aliases))), None)


def find_game(typed: str) -> AnyGame:
    """The game with this name, or a refusal that lists the games."""
    if game := game_called(typed):
        return game
    raise Refusal(
        _(
            "There is no game called `{typed}`. The games are: {games}.",
            typed=excerpt(typed),
            games=join([_("{title} (`{id}`)", title=g.title, id=g.id) for g in all_games()], ", "),
        )
    )


def preset_called(typed: str) -> tuple[AnyGame, Preset] | None:
    """The preset meant by `rugao` or `changpai rugao`, unless a game or two presets fit."""
    if game_called(typed):
        return None
    found = [
        (game, preset)
        for game in all_games()
        for preset in game.presets
        if squeeze(typed) in _names_of(game, preset)
    ]
    return found[0] if len(found) == 1 else None


def _names_of(game: AnyGame, preset: Preset) -> set[str]:
    pairs = product(("", game.id, *game.aliases), (preset.name, *preset.aliases))
    return {squeeze(name) for one, other in pairs for name in (one + other, other + one)}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = entry_points(group="paizhuo.games")
    ordered = sorted(found, key=lambda point: (_MENU_ORDER.get(point.name, 99), point.name))
    return {point.name: point for point in ordered}


@cache
def _load(game_id: str) -> AnyGame | str:
    """The game, or what is wrong with it. Either is kept, so a fault is logged once."""
    try:
        return _checked(game_id, _entry_points()[game_id].load())
    except (Exception, SystemExit) as error:
        fault = f"{game_id} cannot be loaded ({error!r}). Upgrade or uninstall its package."
        log.error("%s", fault)
        return fault


def _checked(game_id: str, game: object) -> AnyGame:
    if not isinstance(game, Game):
        raise TypeError("the entry point must be an instance of Game")
    for required in ("id", "title", "seats", "presenter", "players"):
        getattr(game, required)
    if game.id != game_id:
        raise ValueError(f"the entry point must be named as the game's id, {game.id}")
    return game


def squeeze(name: str) -> str:
    return "".join(filter(str.isalnum, simplify(name)))

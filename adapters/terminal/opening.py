"""What the terminal asks of the host to start a game against computers."""

from collections.abc import Sequence
from typing import NamedTuple

from adapters.terminal.strings import _
from bot.chat import Button, Message
from bot.commands.options import read_setup
from bot.commands.play_arguments import read_play_arguments
from bot.tables.profiles import Preferences
from games.errors import Refusal
from games.game import AnyGame
from games.registry import all_games
from games.rows import in_rows
from games.text import Span, Text, join, plain, render

UNHURRIED = "turn=1h"
_USUAL_SEATS = 3


class Company(NamedTuple):
    """The computer players."""

    size: int | None  # None: as many as make a good table
    level: str


class Opening(NamedTuple):
    commands: Sequence[tuple[str, str]]
    has_last_hand: bool


def read_opening(typed: str, company: Company) -> Opening:
    """The commands for `GAME name=value …`. What the host would refuse is refused here first."""
    game, options = read_play_arguments(typed)
    assert game, "without one, the menu is shown"
    setup = read_setup(game, options, Preferences())
    is_timed = "turn" in options or "pace" in options
    play = typed if is_timed else f"{typed} {UNHURRIED}"
    commands = [("play", play), *seat_computers(game, company), ("deal", "")]
    return Opening(commands, setup.most_hands is not None or game.ends_own_match(setup.options))


def seat_computers(game: AnyGame, company: Company) -> list[tuple[str, str]]:
    least, most = game.seats[0] - 1, game.seats[-1] - 1
    count = min(max(_USUAL_SEATS - 1, least), most) if company.size is None else company.size
    if not least <= count <= most:
        raise Refusal(
            _(
                "{game} takes {least} to {most} computer players, not {count}. Change `--bots`.",
                game=game.title,
                least=least,
                most=most,
                count=count,
            )
        )
    return [("addbot", company.level)] * count


def names_a_game(typed: str) -> bool:
    return read_play_arguments(typed).game is not None


def menu(options: str, language: str) -> Message:
    """Its buttons hold the lines that one could type instead."""
    lines: list[Text] = [_("**Paizhuo** · card games against the computer"), ""]
    play, learn = [], []
    for game in all_games():
        lines.append(_("**{game}**: {summary}", game=game.title, summary=game.presenter.summary))
        if game.presets:
            names = " | ".join(preset.name for preset in game.presets)
            lines.append(join(["  ", Span(f"/play {game.id} {names}", "code")], ""))
        label = _("Play {game}", game=game.title)
        play.append(Button(plain(label, language), f"/play {game.id} {options}"))
        if game.lesson:
            label = _("Learn {game}", game=game.title)
            learn.append(Button(plain(label, language), f"/learn {game.id}"))
    rows = map(tuple, in_rows(play, 2) + in_rows(learn, 2))
    return Message(tuple(render(join(lines, "\n"), language)), tuple(rows))

"""Every chat command, declared once. Menus, slash commands and `/help` are made from this."""

from typing import NamedTuple

from bot.strings import _
from games.text import Text


class Argument(NamedTuple):
    """An optional string. A command's arguments reach the host joined by spaces, in order."""

    name: str
    description: Text
    names_a_game: bool = False


class CommandSpec(NamedTuple):
    name: str
    description: Text
    arguments: tuple[Argument, ...] = ()


_GAME = Argument("game", _("Which game"), names_a_game=True)
TABLE = Argument("table", _("The table's number, if there are several"))

COMMANDS = (
    CommandSpec(
        "play",
        _("Open a table"),
        (_GAME, Argument("options", _("Pace and house rules, such as turn=2m hands=5"))),
    ),
    CommandSpec("join", _("Take a seat"), (Argument("code", _("The code of an invitation")),)),
    CommandSpec("addbot", _("Seat a computer player"), (Argument("level", _("easy or strong")),)),
    CommandSpec("deal", _("Start the game"), (TABLE,)),
    CommandSpec("hand", _("See my cards, in private"), (TABLE,)),
    CommandSpec("table", _("Show the table again"), (TABLE,)),
    CommandSpec("move", _("Type a move"), (Argument("move", _("The move")),)),
    CommandSpec("hint", _("Ask what a strong player would do"), (TABLE,)),
    CommandSpec("learn", _("Learn a game by playing a guided hand"), (_GAME,)),
    CommandSpec("rules", _("Read how to play"), (_GAME,)),
    CommandSpec("scores", _("Show the scores"), (Argument("whose", _("me, for my own figures")),)),
    CommandSpec("tables", _("List my tables, my turns first")),
    CommandSpec(
        "invite",
        _("Invite friends from any chat"),
        (Argument("action", _("off, to withdraw the code")),),
    ),
    CommandSpec(
        "settings",
        _("Language, time zone, quiet hours and house rules"),
        (Argument("change", _("Such as language=zh or zone=Asia/Shanghai")),),
    ),
    CommandSpec(
        "score",
        _("Count the hu of a hand played with paper cards"),
        (Argument("hand", _("The cards, the flips and the winning card")),),
    ),
    CommandSpec(
        "replay", _("Step through a finished hand"), (Argument("hand", _("The hand's number")),)
    ),
    CommandSpec("verify", _("Check that the deals were fair"), (TABLE,)),
    CommandSpec("pause", _("Stop the clocks"), (TABLE,)),
    CommandSpec("resume", _("Start the clocks again"), (TABLE,)),
    CommandSpec("kick", _("Remove an absent player"), (Argument("player", _("Their name")),)),
    CommandSpec("leave", _("Give up my seat"), (TABLE,)),
    CommandSpec(
        "end",
        _("Close the table after this hand"),
        (Argument("when", _("now, to vote for voiding the hand")),),
    ),
    CommandSpec(
        "forget",
        _("Erase what is stored about me"),
        (Argument("confirm", _("yes, to leave all my tables and erase me at once")),),
    ),
    CommandSpec("help", _("List the commands")),
)

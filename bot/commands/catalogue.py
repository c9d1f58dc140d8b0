"""Every command and button, declared once. Menus, slash commands and `/help` are made from this."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.commands import (
    calling,
    control,
    details,
    forget,
    guide,
    hints,
    history,
    inviting,
    learn,
    menu,
    moves,
    page_link,
    review,
    scores,
    seats,
    settings,
    status,
    talk,
)
from bot.commands.pad import handlers as pad
from bot.commands.reply import Later, Reply
from bot.commands.request import Request, Who
from bot.messages import actions, buttons
from bot.messages.draft import Draft, bold
from bot.strings import _
from games.text import Span, Text, join


class Argument(NamedTuple):
    """An optional string. A command's arguments reach the host joined by spaces, in order."""

    name: str
    description: Text
    names_a_game: bool = False


class CommandSpec(NamedTuple):
    name: str
    description: Text
    handler: Callable[[Request], Reply | Later]
    arguments: tuple[Argument, ...] = ()
    who: Who = "anyone"
    by_button: bool = True  # False where a slip of the thumb would cost too much
    of_a_table: bool = True  # a `#12` before its text is taken off, and names the table
    lasting: bool = False  # still meant if it reaches us hours after it was sent


class ButtonSpec(NamedTuple):
    handler: Callable[[Request, Any], Reply | Later]  # it gets the button's action
    who: Who = "anyone"


def _help(request: Request) -> Reply:
    """The first commands explained and the others named, until a button asks for more."""

    def explained(specs: Sequence[CommandSpec]) -> list[Text]:
        return [_("`/{name}` {what}", name=spec.name, what=spec.description) for spec in specs]

    lines, rows = explained(_FIRST), buttons.first_steps()
    if request.text == _IN_FULL:
        for topic, specs in _TOPICS:
            lines += ["", bold(topic), *explained(specs)]
        lines += ["", _("With several tables, put its number first: `/hand #12`.")]
        return Reply(Draft(lines, rows), replaces=True)
    lines.append("")
    for topic, specs in _TOPICS:
        names = join([Span(f"/{spec.name}", "code") for spec in specs])
        lines.append(_("{label}: {value}", label=bold(topic), value=names))
    rows.append([buttons.command(_("Explain every command"), "help", text=_IN_FULL)])
    return Reply(Draft(lines, rows))


_IN_FULL = "all"
_GAME = Argument("game", _("Which game"), names_a_game=True)
TABLE = Argument("table", _("The table's number, if there are several"))

# All that a newcomer needs. It leads `/help`, and every menu that keeps our order.
_FIRST = (
    CommandSpec(
        "play",
        _("Open a table"),
        menu.play,
        (
            _GAME,
            Argument("options", _("Preset, pace and house rules, such as turn=2m hands=5")),
        ),
        of_a_table=False,
    ),
    CommandSpec(
        "join",
        _("Take a seat"),
        seats.join,
        (Argument("code", _("The code of an invitation")),),
        of_a_table=False,
        lasting=True,
    ),
    CommandSpec("hand", _("See my cards, in private"), status.hand, (TABLE,), who="players"),
    CommandSpec(
        "learn", _("Learn a game by playing a guided hand"), learn.learn, (_GAME,), of_a_table=False
    ),
    CommandSpec("rules", _("Read how to play"), guide.rules, (_GAME,), of_a_table=False),
    CommandSpec("help", _("List the commands"), _help, of_a_table=False),
)
_AT_THE_TABLE = (
    CommandSpec(
        "addbot",
        _("Seat a computer player"),
        seats.addbot,
        (Argument("level", _("easy or strong")),),
        who="players",
    ),
    CommandSpec("deal", _("Start the game"), seats.deal, (TABLE,), who="players"),
    CommandSpec("table", _("Show the table again"), status.table, (TABLE,)),
    CommandSpec(
        "move",
        _("Type a move"),
        moves.typed,
        (Argument("move", _("The move")),),
        who="players",
        by_button=False,
        lasting=True,
    ),
    CommandSpec(
        "hint", _("Ask what a strong player would do"), hints.hint, (TABLE,), who="players"
    ),
    CommandSpec("tables", _("List my tables, my turns first"), status.my_tables, of_a_table=False),
)
_FRIENDS = (
    CommandSpec(
        "invite",
        _("Invite friends from any chat"),
        inviting.invite,
        (Argument("action", _("off, to withdraw the code")),),
        who="players",
    ),
    CommandSpec(
        "say",
        _("Say something to the table's other chats"),
        talk.say,
        (Argument("text", _("Your words")),),
        who="players",
    ),
    CommandSpec("nudge", _("Remind whoever is awaited"), calling.nudge, (TABLE,), who="players"),
    CommandSpec(
        "nextgame",
        _("Call me when this chat next opens a table"),
        calling.nextgame,
        (Argument("action", _("off, to cancel")),),
        of_a_table=False,
        lasting=True,
    ),
)
_LOOKING_BACK = (
    CommandSpec(
        "scores",
        _("Show the scores"),
        scores.scores,
        (Argument("whose", _("me, for my own figures")),),
        of_a_table=False,
    ),
    CommandSpec(
        "replay",
        _("Step through a finished hand"),
        history.replay,
        (Argument("hand", _("The hand's number")),),
    ),
    CommandSpec("verify", _("Check that the deals were fair"), history.verify, (TABLE,)),
)
_STOPPING = (
    CommandSpec(
        "pause",
        _("Stop the clocks"),
        control.pause,
        (TABLE,),
        who="voters",
        by_button=False,
        lasting=True,
    ),
    CommandSpec("resume", _("Start the clocks again"), control.resume, (TABLE,), who="voters"),
    CommandSpec(
        "kick",
        _("Remove an absent player"),
        control.kick,
        (Argument("player", _("Their name")),),
        who="voters",
        by_button=False,
        lasting=True,
    ),
    CommandSpec(
        "leave",
        _("Give up my seat"),
        seats.leave,
        (TABLE,),
        who="players",
        by_button=False,
        lasting=True,
    ),
    CommandSpec(
        "end",
        _("Close the table after this hand"),
        control.end,
        (Argument("when", _("now, to vote for voiding the hand")),),
        who="voters",
        by_button=False,
        lasting=True,
    ),
)
_PAPER = (
    CommandSpec(
        "pad",
        _("Keep the score of a game with paper cards"),
        pad.pad,
        (Argument("text", _("The players' names, to start; later, a hand or its count")),),
        of_a_table=False,
    ),
    CommandSpec(
        "score",
        _("Count a hand played with paper cards"),
        guide.score,
        (Argument("hand", _("The cards, the flips and the winning card")),),
        of_a_table=False,
    ),
)
_YOURS = (
    CommandSpec(
        "settings",
        _("Language, time zone, quiet hours and house rules"),
        settings.settings,
        (Argument("change", _("Such as language=zh or zone=Asia/Shanghai")),),
        of_a_table=False,
        lasting=True,
    ),
    CommandSpec(
        "forget",
        _("Erase what is stored about me"),
        forget.forget,
        (Argument("confirm", _("yes, to leave all my tables and erase me at once")),),
        by_button=False,
        of_a_table=False,
        lasting=True,
    ),
)
_TOPICS = (
    (_("At the table"), _AT_THE_TABLE),
    (_("With friends"), _FRIENDS),
    (_("Looking back"), _LOOKING_BACK),
    (_("Stopping"), _STOPPING),
    (_("With paper cards"), _PAPER),
    (_("Settings"), _YOURS),
)
COMMANDS = (*_FIRST, *(spec for _topic, specs in _TOPICS for spec in specs))
# A platform sends this one by itself, so no menu lists it.
_START = CommandSpec("start", "", guide.start, who="players", lasting=True)
BY_NAME = {spec.name: spec for spec in (*COMMANDS, _START)}

BUTTONS: dict[type[actions.Action], ButtonSpec] = {
    actions.Move: ButtonSpec(moves.pressed, who="players"),
    actions.Tap: ButtonSpec(moves.tapped, who="players"),
    actions.BoardMove: ButtonSpec(moves.pressed_on_board, who="players"),
    actions.PlayHint: ButtonSpec(hints.play, who="players"),
    actions.HandDetails: ButtonSpec(details.of_a_hand, who="players"),
    actions.ResultDetails: ButtonSpec(details.of_a_result),
    actions.Peek: ButtonSpec(status.peek, who="players"),
    actions.OpenTable: ButtonSpec(page_link.pressed),
    actions.Plan: ButtonSpec(moves.plan, who="players"),
    actions.Forecast: ButtonSpec(moves.forecast, who="players"),
    actions.NextHand: ButtonSpec(seats.next_hand, who="players"),
    actions.TakeSeatBack: ButtonSpec(seats.take_seat_back, who="players"),
    actions.Rematch: ButtonSpec(seats.rematch),
    actions.AnotherGame: ButtonSpec(menu.another_game),
    actions.OptOut: ButtonSpec(seats.opt_out, who="players"),
    actions.ScoresPage: ButtonSpec(scores.page),
    actions.Review: ButtonSpec(review.pressed),
    actions.Readmit: ButtonSpec(control.readmit, who="voters"),
    actions.React: ButtonSpec(talk.react, who="players"),
    actions.Menu: ButtonSpec(menu.pressed),
    actions.RulesPage: ButtonSpec(guide.rules_page),
    actions.Lesson: ButtonSpec(learn.pressed),
    actions.LessonDetails: ButtonSpec(learn.details),
    actions.ReplayStep: ButtonSpec(history.step),
    actions.Records: ButtonSpec(history.record),
    actions.SettingsPage: ButtonSpec(settings.page),
    actions.Setting: ButtonSpec(settings.pressed),
    actions.PadStep: ButtonSpec(pad.pressed),
    actions.Erase: ButtonSpec(forget.confirmed),
}

"""The message at which players gather."""

from bot.messages import buttons
from bot.messages.draft import Draft, dotted
from bot.messages.names import name_of, title
from bot.messages.times import duration
from bot.strings import _
from bot.tables import match
from bot.tables.context import Context
from bot.tables.model import SLOW_TURN, Table
from bot.tables.profiles import Chat
from bot.tables.seat import Seat
from bot.tables.setup import Setup
from games.options import describe_options
from games.shuffle import commitment
from games.text import Text, join

LEVELS = {"easy": _("easy"), "strong": _("strong")}


def lobby(table: Table, ctx: Context, chat: Chat) -> Draft:
    seats = table.game.seats
    lacking = seats[0] - len(table.present)
    if lacking > 0:
        advice = _.plural(
            "{n} more player is needed: a friend, or a computer.",
            "{n} more players are needed: friends, or computers.",
            lacking,
        )
    else:
        advice = _("Press **Deal** when everybody is in.")
    gather = (
        buttons.command(_("Invite friends"), "invite", table.id)
        if chat.private
        else buttons.command(_("Join"), "join", table.id, primary=True)
    )
    rows = [
        [gather, buttons.command(_("Add computer"), "addbot", table.id)],
        [
            buttons.command(_("Deal"), "deal", table.id, primary=lacking <= 0),
            buttons.command(_("How to play"), "rules", table.id, table.game_id),
        ],
    ]
    if ctx.is_terminal:  # nobody else can come to a terminal
        rows[0].remove(gather)
    link = ctx.links.get(chat.platform)
    if link and not table.is_on_board and any(_must_open_chat(ctx, seat) for seat in table.people):
        rows.append([buttons.open_private_chat(f"{link}t{table.id}")])
    return Draft([*_gathering(table, ctx), "", advice, "", _fairness(table)], rows)


def gathered(table: Table, ctx: Context) -> Draft:
    return Draft([*_gathering(table, ctx), "", _fairness(table)], silent=True)


def terms(setup: Setup, match_length: int = 0) -> Text:
    """The pace, the length, the preset, and whatever else differs from the defaults."""
    return dotted(
        _("{length} a turn", length=duration(setup.turn)),
        _length(setup, match_length),
        "" if setup.hints else _("no hints"),
        "" if setup.talk else _("no talk between chats"),
        *describe_options(setup.game.options, setup.game.presets, setup.options),
    )


def _length(setup: Setup, match_length: int) -> Text:
    if setup.game.ends_own_match(setup.options) and not setup.most_hands:
        return _("the last one left wins")
    if not setup.is_match:
        return _.plural("{n} hand", "{n} hands", setup.most_hands) if setup.most_hands else ""
    if match_length:
        return _("a match of {n} hands", n=match_length)
    if setup.turn >= SLOW_TURN:
        return _("a match of one round")
    return _("a match of about 15 minutes")


def _match_length(table: Table, ctx: Context) -> int:
    """0 while too few have sat down to tell."""
    can_be_dealt = len(table.present) in table.game.seats
    return table.most_hands or (match.length(table, ctx) if can_be_dealt else 0)


def _gathering(table: Table, ctx: Context) -> list[Text]:
    return [
        title(table),
        table.game.presenter.summary,
        terms(Setup.like(table), _match_length(table, ctx)),
        "",
        _("Seats taken: {n} of {most}", n=len(table.present), most=table.game.seats[-1]),
        *(join(["•", _seat_line(table, ctx, seat)]) for seat in table.present),
    ]


def _seat_line(table: Table, ctx: Context, seat: Seat) -> Text:
    name = name_of(table, ctx, seat.player)
    if not seat.is_person:
        return _("{name} ({note})", name=name, note=LEVELS[seat.level])
    if _must_open_chat(ctx, seat) and not table.is_on_board:
        return _("{name} ({note})", name=name, note=_("still has to open the private chat"))
    return name


def _must_open_chat(ctx: Context, seat: Seat) -> bool:
    person = ctx.chat(seat.player)
    return not person.reachable and bool(ctx.links.get(person.platform))


def _fairness(table: Table) -> Text:
    if not table.reveal:
        return _("Hands that are not shown stay secret for good, so the deals cannot be checked.")
    return _(
        "Fair-deal seal (no need to read it). When the table closes, all hands open up and "
        "`/verify` checks them: `{commitment}`",
        commitment=commitment(table.secret),
    )

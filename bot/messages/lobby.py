"""The messages at which players wait: the lobby, and the one between two hands."""

from bot.messages import actions, buttons, talk
from bot.messages.draft import Draft, DraftButton, dotted
from bot.messages.names import name_of, names_at, sitting_out, title
from bot.messages.news import PAUSED
from bot.messages.times import countdown, duration
from bot.strings import _
from bot.tables import match
from bot.tables.context import Context
from bot.tables.model import SLOW_TURN, Table
from bot.tables.phases import Starting
from bot.tables.profiles import Chat
from bot.tables.seat import Seat
from bot.tables.setup import Setup
from bot.tables.surfaces import must_open_chat
from games.options import describe_options
from games.text import Phrase, Text, join

_KEPT_SECRET = _("Hands that are not shown stay secret for good, so the deals cannot be checked.")
LEVELS = {"easy": _("easy"), "strong": _("strong")}


def lobby(table: Table, ctx: Context, chat: Chat) -> Draft:
    lacking = table.game.seats[0] - len(table.present)
    if isinstance(table.phase, Starting):
        starts = countdown(ctx.moment.to_wall(table.phase.until))
        advice = _("The same players stay on. It starts by itself: {time}", time=starts)
    elif lacking > 0 and chat.private:
        advice = _("Invite friends, or press **Deal** to play the computers.")
    elif lacking > 0:
        advice = players_needed(lacking)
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
            *buttons.fair_deal(table),
        ],
    ]
    if isinstance(table.phase, Starting):
        rows[0].append(DraftButton(_("Count me out"), actions.OptOut(table.id)))
    if ctx.is_terminal:  # nobody else can come to a terminal
        rows[0].remove(gather)
    rows.append(buttons.open_table_in(table, ctx, chat))
    link = ctx.links.get(chat.platform)
    if link and any(must_open_chat(table, ctx, seat.player) for seat in table.people):
        rows.append([buttons.open_private_chat(f"{link}t{table.id}")])
    resting = sitting_out(table, names_at(table, ctx))
    return Draft([*_gathering(table, ctx), *resting, "", advice, *_secrecy(table)], rows)


def gathered(table: Table, ctx: Context) -> Draft:
    """What stays of the lobby."""
    players = join([name_of(table, ctx, seat.player) for seat in table.present], _(", "))
    length, is_timed = _match_length(table, ctx), not table.is_unhurried
    lines = [title(table, players), terms(Setup.like(table), length, is_timed=is_timed)]
    row = [*buttons.open_table(table, ctx), *buttons.fair_deal(table)]
    return Draft([*lines, *_secrecy(table)], [row], silent=True)


def between_hands(table: Table, ctx: Context) -> Draft:
    if table.paused:
        return Draft([title(table), PAUSED], [[buttons.command(_("Resume"), "resume", table.id)]])
    row = [buttons.next_hand(table)]
    if any(seat.stand_in for seat in table.people):
        row.append(buttons.take_seat_back(table))
    heading = title(table, _("The next hand is coming."))
    resting = sitting_out(table, names_at(table, ctx))
    return Draft([heading, *resting], [row, talk.reactions(table)])


def players_needed(lacking: int) -> Phrase:
    return _.plural(
        "{n} more player is needed: a friend, or a computer.",
        "{n} more players are needed: friends, or computers.",
        lacking,
    )


def terms(setup: Setup, match_length: int = 0, *, is_timed: bool = True) -> Text:
    """The pace, the length, the preset, and whatever else differs from the defaults."""
    return dotted(
        _("{length} a turn", length=duration(setup.turn)) if is_timed else "",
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
    return table.most_hands or (match.length(table, ctx) if table.can_be_dealt else 0)


def _secrecy(table: Table) -> list[Text]:
    return [] if table.reveal else [_KEPT_SECRET]


def _gathering(table: Table, ctx: Context) -> list[Text]:
    seated, most = len(table.present), table.game.seats[-1]
    return [
        title(table),
        table.game.presenter.summary,
        terms(Setup.like(table), _match_length(table, ctx)),
        "",
        _("Seats taken: {n} of {most}", n=seated, most=most)
        if seated <= most
        else _(
            "{n} players for {most} seats. Whoever has played longest sits out next.",
            n=seated,
            most=most,
        ),
        *(join(["•", _seat_line(table, ctx, seat)]) for seat in table.present),
    ]


def _seat_line(table: Table, ctx: Context, seat: Seat) -> Text:
    name = name_of(table, ctx, seat.player)
    if not seat.is_person:
        return _("{name} ({note})", name=name, note=LEVELS[seat.level])
    if must_open_chat(table, ctx, seat.player):
        return _("{name} ({note})", name=name, note=_("still has to open the private chat"))
    return name

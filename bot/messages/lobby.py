"""The message at which players gather."""

from bot.messages import keys
from bot.messages.draft import Draft, Key, dotted
from bot.messages.names import name_of, title
from bot.messages.times import duration
from bot.store.chats import Chat
from bot.strings import _
from bot.tables.model import Seat
from bot.tables.setup import Setup
from bot.tables.work import OpenTable
from games.shuffle import commitment
from games.text import Text, join

LEVELS = {"easy": _("easy"), "strong": _("strong")}


def lobby(opened: OpenTable, chat: Chat) -> Draft:
    table, seats = opened.table, opened.game.seats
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
        keys.command(_("Invite friends"), "invite", table.id)
        if chat.private
        else keys.command(_("Join"), "join", table.id, primary=True)
    )
    rows = [
        [gather, keys.command(_("Add computer"), "addbot", table.id)],
        [
            keys.command(_("Deal"), "deal", table.id, primary=lacking <= 0),
            keys.command(_("How to play"), "rules", text=table.game_id),
        ],
    ]
    if opened.work.realm:  # nobody else can come to a terminal
        rows[0].remove(gather)
    link = opened.work.links.get(chat.platform)
    if link and any(_must_open_chat(opened, seat) for seat in table.people):
        rows.append([Key(_("Open private chat"), url=f"{link}t{table.id}")])
    return Draft([*_gathering(opened), "", advice, "", _fairness(opened)], rows)


def gathered(opened: OpenTable) -> Draft:
    return Draft([*_gathering(opened), "", _fairness(opened)], silent=True)


def terms(setup: Setup) -> Text:
    """The pace, and whatever differs from the defaults."""
    changed = [
        _("{label}: {value}", label=option.label, value=option.describe(value))
        for option in setup.game.options
        if (value := setup.options[option.name]) != option.default
    ]
    return dotted(
        _("{length} a turn", length=duration(setup.turn)),
        _.plural("{n} hand", "{n} hands", setup.most_hands) if setup.most_hands else "",
        "" if setup.hints else _("no hints"),
        *changed,
    )


def _gathering(opened: OpenTable) -> list[Text]:
    table = opened.table
    return [
        title(table),
        opened.game.presenter.summary,
        terms(Setup.like(table)),
        "",
        _("Seats taken: {n} of {most}", n=len(table.present), most=opened.game.seats[-1]),
        *(join(["•", _seat_line(opened, seat)]) for seat in table.present),
    ]


def _seat_line(opened: OpenTable, seat: Seat) -> Text:
    name = name_of(opened, seat.player)
    if not seat.is_person:
        return _("{name} ({note})", name=name, note=LEVELS[seat.level])
    if _must_open_chat(opened, seat):
        return _("{name} ({note})", name=name, note=_("still has to open the private chat"))
    return name


def _must_open_chat(opened: OpenTable, seat: Seat) -> bool:
    person = opened.work.chat(seat.player)
    return not person.reachable and bool(opened.work.links.get(person.platform))


def _fairness(opened: OpenTable) -> Text:
    if not opened.table.reveal:
        return _("Hands that are not shown stay secret for good, so the deals cannot be checked.")
    return _(
        "Fair-deal seal (no need to read it). When the table closes, all hands open up and "
        "`/verify` checks them: `{commitment}`",
        commitment=commitment(opened.table.secret),
    )

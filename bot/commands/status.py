"""How things stand: my hand, the table, and all my tables."""

from bot.chat import Place
from bot.commands.reply import Reply, ack, brief, toast_of
from bot.commands.request import Request
from bot.messages import actions, buttons, lobby, standings
from bot.messages.board import Board
from bot.messages.draft import Draft, DraftButton, dotted
from bot.messages.names import hand_title, home_of, title
from bot.messages.news import PAUSED
from bot.messages.slots import board_slot
from bot.messages.times import moment
from bot.store import outbox, tables
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table
from games.rows import in_rows
from games.text import Text

_TABLES_PER_PAGE = 20


def hand(request: Request) -> Reply:
    person = request.person.id
    table = request.table(lambda table: table.is_playing(person))
    if not table.is_playing(person):
        if request.chat.private:
            return Reply(_public_state(request, table))
        return brief(_("You hold no cards just now. They come with the next deal."))
    seat, hidden = table.seat(person), request.hidden_at(table)
    if hidden:
        request.manager.play_in_group(table.id, person, hidden, is_new=not request.is_in_hidden)
    if request.traits.answers_directly and not request.chat.private:
        draft = Board(table, request.work.ctx).private(seat)
        # Drawing would delay the answer. A hidden hand that is kept up gets its picture next.
        draft = draft._replace(picture=()) if request.is_press or hidden else draft
        return Reply(draft, "secret", replaces=request.is_in_hidden, opens_hidden=bool(hidden))
    if hidden:
        return Reply(_while_it_opens(request, table), "secret", "ack", opens_hidden=True)
    request.manager.play_in_private(table.id, person)
    return ack(_("Here is your hand."))._replace(audience="secret", opens_chat=f"t{table.id}")


def arrive(request: Request) -> Reply:
    """They have come to the private chat by a table's link, and get one that leads back."""
    table = request.table()
    back = _way_back(request, table)
    if table.is_playing(request.person.id):
        reply, note = hand(request), _("Your cards are here, and the table is in the group.")
        return Reply(Draft([note], back, silent=True)) if back else reply
    advice = _("All set. Your cards will come here. Go back to the table: **Deal** is there.")
    return Reply(Draft([advice], back))


def _way_back(request: Request, table: Table) -> list[list[DraftButton]]:
    work, person = request.work, request.person.id
    venue = table.venue_of(table.seat(person).chat) if table.is_seated(person) else None
    if venue is None or venue.private or not request.chat.private:
        return []
    group = work.chat(venue.chat)
    place = Place(group.platform, group.address, venue.thread)
    url = request.traits.link_to(place, outbox.message_in(work.tx, group.id, board_slot(table)))
    return [[DraftButton(_("Back to the group"), url=url)]] if url else []


def _while_it_opens(request: Request, table: Table) -> Draft:
    """It has the cards, if a toast has room for them, as the hidden message may never show."""
    where = _("Your hand will appear below, for you alone, or else in our private chat.")
    both = [Board(table, request.work.ctx).cards(table.seat(request.person.id)), where]
    return Draft(both if toast_of(Draft(both), request.person, request.chat) else [where])


def peek(request: Request, _button: actions.Peek) -> Reply:
    request.is_about_a_hand = True
    table, person = request.table(), request.person.id
    if not table.is_playing(person):
        raise Refused("no cards")
    return Reply(
        Draft([Board(table, request.work.ctx).cards(table.seat(person))]), "secret", "alert"
    )


def table(request: Request) -> Reply:
    table, chat = request.table(), request.chat.id
    is_playing = table.is_playing(chat)
    if is_playing and table.is_seated(chat):
        request.manager.show(table.id, hand_of=chat)
    elif (
        table.venue_of(chat) == request.venue and (table.hand or table.in_lobby) and not is_playing
    ):
        request.manager.show(table.id, board_in=chat)
    else:
        return Reply(_public_state(request, table))
    # Where the answer is for the asker's eyes alone, it can hold the state itself.
    if request.traits.answers_directly and not request.chat.private:
        return Reply(Draft(_public_state(request, table).lines))
    return ack(_("Here is the table."))


def my_tables(request: Request) -> Reply:
    work, person = request.work, request.person.id

    def urgency(table: Table) -> tuple[bool, float]:
        turn = table.turn_of(person)
        waits = turn is not None and table.seat(person).attends and not table.paused
        return not waits, turn.deadline(work.now) if turn and waits else table.id

    mine = sorted((t for t in work.tables_of(request.person) if t.is_seated(person)), key=urgency)
    aside = [
        _("Table #{table} is set aside, and cannot be played just now.", table=number)
        for number in tables.aside_in(work.tx, person, work.namespace)
    ]
    if not mine:
        offer = buttons.command(_("Open a table"), "play", primary=True)
        return Reply(Draft(aside or [_("You are not at any table.")], [[offer]]), "secret")
    start = int(request.text) if request.is_press and request.text.isdecimal() else 0
    shown = mine[start : start + _TABLES_PER_PAGE]
    lines = [title(t, home_of(t, work.ctx, person), _standing(request, t)) for t in mine[start:]]
    row = [
        buttons.command(dotted(f"#{t.id}", t.game.title), "hand", t.id, primary=not urgency(t)[0])
        for t in shown
    ]
    if len(mine) > start + len(shown):
        row.append(buttons.command(_("More"), "tables", text=str(start + len(shown))))
    return Reply(Draft([_("**Your tables**"), *lines, *aside], in_rows(row, 2)), "secret")


def _standing(request: Request, table: Table) -> Text:
    turn = table.turn_of(request.person.id)
    if table.paused:
        return _("paused")
    if table.seat(request.person.id).stand_in:
        return _("computer standing in")
    if turn:
        deadline = moment(request.work.ctx.moment.to_wall(turn.deadline(request.work.now)))
        return _("👉 **Your turn** · time runs out: {time}", time=deadline)
    return _("waiting for the others") if table.hand else _("waiting for the deal")


def _public_state(request: Request, table: Table) -> Draft:
    ctx = request.work.ctx
    if table.hand:
        return Board(table, ctx).public(request.chat)
    if table.in_lobby:
        return lobby.lobby(table, ctx, request.chat)
    state = PAUSED if table.paused else _("Between hands.")
    lines = [hand_title(table), state, standings.totals(table, ctx)]
    return Draft(lines, [] if table.paused else [[buttons.next_hand(table)]])

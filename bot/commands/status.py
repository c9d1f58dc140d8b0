"""How things stand: my hand, the table, and all my tables."""

from bot.chat import Press
from bot.commands.reply import Reply, ack, brief
from bot.commands.request import Request, number
from bot.messages import keys, lobby, results
from bot.messages.board import Board
from bot.messages.draft import Draft, dotted, in_rows
from bot.messages.names import hand_title, home_of, title
from bot.messages.times import moment
from bot.store import chats
from bot.strings import _
from bot.tables.model import Table
from bot.tables.work import OpenTable
from games.text import Text, join

_TABLES_PER_PAGE = 20


def hand(request: Request) -> Reply:
    person = request.person
    opened, seat = request.seat(lambda table: table.is_playing(person.id))
    table = opened.table
    if not table.is_playing(person.id):
        if request.chat.private:
            return Reply(_public_state(request, opened))
        return brief(_("You hold no cards just now. They come with the next deal."))
    if request.traits.private_replies and not request.chat.private:
        draft = Board(opened).private(seat)
        is_refresh = isinstance(request.event, Press) and request.event.ephemeral
        # Drawing would delay the answer to a press.
        draft = draft._replace(picture=()) if request.is_press else draft
        return Reply(draft, "secret", replaces=is_refresh)
    opened.pinged.add(person.id)
    return ack(_("Here is your hand."))._replace(audience="secret", opens_chat=f"t{table.id}")


def table(request: Request) -> Reply:
    opened = request.table()
    venue = opened.table.venue_of(request.chat.id)
    is_playing = opened.table.is_playing(request.chat.id)
    if is_playing and opened.table.is_seated(request.chat.id):
        opened.pinged.add(request.chat.id)
    elif venue == request.venue and opened.table.phase != "interlude" and not is_playing:
        opened.reposted.add(request.chat.id)
    else:
        return Reply(_public_state(request, opened))
    # Where the answer is for the asker's eyes alone, it can hold the state itself.
    if request.traits.private_replies and not request.chat.private:
        return Reply(Draft(_public_state(request, opened).lines))
    return ack(_("Here is the table."))


def my_tables(request: Request) -> Reply:
    work, person = request.work, request.person.id

    def urgency(table: Table) -> tuple[bool, float]:
        turn = table.turn_of(person)
        waits = turn is not None and not turn.by_computer and not table.paused
        return not waits, turn.deadline if turn and waits else table.id

    mine = sorted((t for t in work.tables_of(request.person) if t.is_seated(person)), key=urgency)
    if not mine:
        offer = keys.command(_("Open a table"), "play", primary=True)
        return Reply(Draft([_("You are not at any table.")], [[offer]]), "secret")
    start = int(request.text) if request.is_press and request.text.isdecimal() else 0
    shown = mine[start : start + _TABLES_PER_PAGE]
    lines = [title(t, home_of(work, t, person), _standing(request, t)) for t in mine[start:]]
    buttons = [
        keys.command(dotted(f"#{t.id}", t.game.title), "hand", t.id, primary=not urgency(t)[0])
        for t in shown
    ]
    if len(mine) > start + len(shown):
        buttons.append(keys.command(_("More"), "tables", text=str(start + len(shown))))
    return Reply(Draft([_("**Your tables**"), *lines], in_rows(buttons, 2)), "secret")


def focus(request: Request, table_id: str) -> Reply:
    request.person.preferences.focus = [number(table_id), request.work.wall]
    chats.save_preferences(request.work.tx, request.person)
    return brief(_("Table #{table} is chosen. Now send your command again.", table=table_id))


def _standing(request: Request, table: Table) -> Text:
    turn = table.turn_of(request.person.id)
    if table.paused:
        return _("paused")
    if table.seat(request.person.id).stand_in:
        return _("computer standing in")
    if turn:
        deadline = moment(request.work.moment.to_wall(turn.deadline))
        return _("👉 **Your turn** · time runs out: {time}", time=deadline)
    return _("waiting for the others") if table.hand else _("waiting for the deal")


def _public_state(request: Request, opened: OpenTable) -> Draft:
    table = opened.table
    if table.hand:
        return Board(opened).public()
    if table.phase == "lobby":
        return lobby.lobby(opened, request.chat)
    state = (
        _("⏸ Paused. `/resume` starts the clocks again.") if table.paused else _("Between hands.")
    )
    lines = [hand_title(table), join([state, results.totals(opened)], "\n")]
    return Draft(lines, [] if table.paused else [[keys.next_hand(table)]])

"""Decides which chat gets which message after a table has changed."""

import zlib

from bot.messages import keys, lobby, results
from bot.messages.board import Board
from bot.messages.draft import Draft, Key, write_letter
from bot.messages.names import hand_title, mention
from bot.messages.slots import board_slot, hand_slot, warning_slot
from bot.store.chats import Chat
from bot.store.outbox import Action
from bot.strings import _
from bot.tables.model import Seat, Venue
from bot.tables.work import OpenTable

_SMALL_TABLE = 4


def refresh(opened: OpenTable) -> None:
    """Bring the lobby, or the board and the private messages, up to date."""
    table, work = opened.table, opened.work
    if table.closed:
        return
    if table.phase == "lobby":
        for venue in table.venues:
            _show_board(opened, venue, lobby.lobby(opened, work.chat(venue.chat)))
    elif table.hand:
        board = Board(opened)
        for seat in table.people:
            if table.is_playing(seat.player):
                _show_hand(opened, board, seat)
        for venue in table.venues:
            if not table.is_playing(venue.chat):  # a player's own message includes the board
                _show_board(opened, venue, board.public())


def finish_lobby(opened: OpenTable) -> None:
    table = opened.table
    for venue in table.venues:
        chat, slot = opened.work.chat(venue.chat), board_slot(table)
        # Unless the table is closing unplayed, the seal must be on show before the first deal.
        action: Action = "finish" if table.dealt or not table.people else "keep"
        opened.work.post(
            chat, lobby.gathered(opened), thread=venue.thread, slot=slot, action=action
        )
    table.shown = {}


def finish_venue(opened: OpenTable, venue: Venue) -> None:
    chat = opened.work.chat(venue.chat)
    opened.work.post(chat, "", thread=venue.thread, slot=board_slot(opened.table), action="retract")


def finish_seat(opened: OpenTable, seat: Seat) -> None:
    """Take the buttons from the hand of someone who has left in the middle of it."""
    table = opened.table
    if seat.is_person:
        draft = Draft([_("You have left table #{table}.", table=table.id)])
        table.shown.pop(_shown_key(seat.player, hand_slot(table)), None)
        opened.work.post(
            opened.work.chat(seat.player), draft, slot=hand_slot(table), action="finish"
        )
        _withdraw_call(opened, seat)


def finish_hand(opened: OpenTable, offer_next: bool, is_last: bool) -> None:
    table, work, board = opened.table, opened.work, Board(opened)
    sheet = board.presenter.settlement(board.view, board.scene)
    lines = [*sheet.lines, "", results.totals(opened)]
    row = [keys.next_hand(table)] if offer_next else []
    away = [keys.take_seat_back(table)] if any(seat.stand_in for seat in table.people) else []
    _finish_boards(opened, Draft([hand_title(table), *board.story(len(board.view.events))]))
    for seat in map(table.seat, opened.hand.players):
        if not seat.is_person or seat.gone:
            continue
        person, view = work.chat(seat.player), opened.view(seat.player)
        cards = _("Your cards: {cards}", cards=board.presenter.cards(view))
        is_all_they_read = table.slow or table.venue_of(seat.player)
        ending = [
            board.heading(seat),
            *(board.events(board.seen_by(seat)) if is_all_they_read else ()),
            cards,
        ]
        # Whoever has no group in view reads the settlement here.
        if table.venue_of(seat.player):
            draft = Draft(ending, silent=True)
        else:
            own = away if seat.stand_in else []
            farewell = [_("That was the last hand.")] if is_last else []
            draft = Draft([*ending, "", *lines, *farewell], [row + own], sheet.picture, silent=True)
        work.post(person, draft, slot=hand_slot(table), action="keep")
    opened.announce(Draft([hand_title(table), *lines], [row + away if row else []], sheet.picture))
    table.shown = {}


def void_hand(opened: OpenTable) -> None:
    table = opened.table
    draft = Draft([hand_title(table), _("This hand is void.")])
    _finish_boards(opened, draft)
    for player in opened.hand.players:
        if player > 0:
            opened.work.post(
                opened.work.chat(player), draft, slot=hand_slot(table), action="finish"
            )


def _finish_boards(opened: OpenTable, draft: Draft) -> None:
    table, work = opened.table, opened.work
    for venue in table.venues:
        chat = work.chat(venue.chat)
        work.post(chat, draft, thread=venue.thread, slot=board_slot(table), action="finish")
    for player in opened.hand.players:
        _withdraw_call(opened, table.seat(player))


def _show_board(opened: OpenTable, venue: Venue, draft: Draft) -> None:
    chat, slot = opened.work.chat(venue.chat), board_slot(opened.table)
    letter = write_letter(draft._replace(silent=opened.table.dealt > 0), chat)
    is_asked_for = chat.id in opened.reposted
    if _has_changed(opened, chat, slot, letter) or is_asked_for:
        action: Action = "post" if is_asked_for else "update"
        opened.work.post(chat, letter, thread=venue.thread, slot=slot, action=action)


def _show_hand(opened: OpenTable, board: Board, seat: Seat) -> None:
    table, person = opened.table, opened.work.chat(seat.player)
    if not person.reachable:
        table.shown.pop(_shown_key(person.id, hand_slot(table)), None)
        _call_in_public(opened, seat, person)
        return
    _withdraw_call(opened, seat)
    turn = table.turn_of(seat.player)
    is_asked = turn is not None and seat.attends and not table.paused
    is_pinged = seat.player in opened.pinged
    silent = opened.is_asleep(person) or not (is_asked or is_pinged)
    draft = board.private(seat, in_full=_follows_in_private(opened, seat))
    letter = write_letter(draft._replace(silent=silent), person)
    if _has_changed(opened, person, hand_slot(table), letter) or is_pinged:
        opened.work.post(
            person,
            letter,
            slot=hand_slot(table),
            action="post" if is_pinged else "update",
            prompt=seat.serial if is_asked else 0,
        )


def _follows_in_private(opened: OpenTable, seat: Seat) -> bool:
    """Showing each move to each player costs an edit apiece, too many at a large table."""
    group = opened.work.chat(seat.chat)
    return len(opened.hand.players) <= _SMALL_TABLE or group.private or not group.reachable


def _call_in_public(opened: OpenTable, seat: Seat, person: Chat) -> None:
    """Tell a player who gets no private messages how to see their cards, and when to."""
    table, work = opened.table, opened.work
    venue, turn = table.venue_of(seat.chat), table.turn_of(seat.player)
    if venue is None or venue.private or not seat.attends:
        return
    # A notice at any other time could be the sign of a secret decision that failed to arrive.
    is_on_turn = turn is not None and not turn.secret
    is_first_notice = not seat.told_closed and (is_on_turn or not opened.hand.moves)
    if not is_first_notice and not (is_on_turn and seat.player in opened.pinged):
        return
    name = mention(opened, seat.player)
    if link := work.links.get(person.platform):
        advice = _("{name}, open our private chat and press Start to get your cards.", name=name)
        key = Key(_("Open private chat"), url=f"{link}t{table.id}")
    elif seat.told_closed:
        advice, key = _("{name}, your turn: press **My hand**.", name=name), keys.my_hand(table)
    else:
        advice = _(
            "{name}, your DMs are closed. Press **My hand** to see your cards and move; "
            "only you will see them. To be told of every decision, allow DMs from this "
            "server and send me `/hand` there.",
            name=name,
        )
        key = keys.my_hand(table)
    slot = warning_slot(table, seat.player)
    seat.told_closed, table.shown[slot] = True, 1
    draft = Draft([hand_title(table), advice], [[key]], silent=opened.is_asleep(person))
    work.post(work.chat(venue.chat), draft, thread=venue.thread, slot=slot)


def _withdraw_call(opened: OpenTable, seat: Seat) -> None:
    slot, venue = warning_slot(opened.table, seat.player), opened.table.venue_of(seat.chat)
    seat.told_closed = False
    if opened.table.shown.pop(slot, None) and venue:
        chat = opened.work.chat(venue.chat)
        opened.work.post(chat, "", thread=venue.thread, slot=slot, action="retract")


def _shown_key(chat_id: int, slot: str) -> str:
    return f"{chat_id} {slot}"


def _has_changed(opened: OpenTable, chat: Chat, slot: str, letter: str) -> bool:
    key, digest = _shown_key(chat.id, slot), zlib.crc32(letter.encode())
    changed = opened.table.shown.get(key) != digest
    opened.table.shown[key] = digest
    return changed

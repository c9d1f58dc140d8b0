"""What must hold after any run. Each check yields a sentence for each breach."""

from collections import Counter, defaultdict
from itertools import pairwise

from bot.tables.model import Table
from games.records import Record, referee
from tests.faults.clocks import nobody_is_timed_out_unfairly
from tests.faults.evidence import end_of_hand
from tests.faults.secrecy import (
    hidden_cards_stay_hidden,
    keys_and_ids_stay_with_their_owners,
    pictures_agree_with_their_text,
)
from tests.support.players import is_settlement

_LONGEST_BACKLOG = 30  # seconds for which a settlement may have waited when its topic closed


def breaches(evidence):
    return [f"{check.__name__}: {breach}" for check in CHECKS for breach in check(evidence)]


def acknowledged_moves_are_stored_once(evidence):
    made = {decision: code for decision, code, _ in _decisions(evidence)}
    accepted = [p.data for p in evidence.presses if p.accepted and p.data.startswith("move|")]
    for data in accepted:
        decision, _, code = data.rpartition("|")
        if made.get(decision) != code:
            yield f"{data} was acknowledged, but the stored move is {made.get(decision)}"
    for decision, times in Counter(data.rpartition("|")[0] for data in accepted).items():
        if times > 1:
            yield f"{decision} was acknowledged {times} times"


def nobody_is_moved_for_without_cause(evidence):
    """A press that counted twice would decide a turn for which it was not made."""
    pressed = {press.data for press in evidence.presses}
    on_boards = {
        (press.user, *press.data.split("|")[1:3], press.data.rpartition("|")[2])
        for press in evidence.presses
        if press.data.startswith("all|")
    }
    for decision, code, (table, turn, is_automatic) in _decisions(evidence):
        user = evidence.addresses.get(turn["player"])
        on_board = (user, str(table["id"]), str(table["dealt"]), code) in on_boards
        if not (is_automatic() or on_board or f"{decision}|{code}" in pressed):
            yield f"{decision} got the move {code}, which nobody pressed"


def board_presses_answer_the_bid_shown(evidence):
    """In Liar's Dice: each that counted is stored in its place, and nobody jumps in without one."""
    made, jumps = set(), set()
    for (table_id, number), hand in evidence.hands.items():
        table = evidence.histories[table_id][-1].table
        if hand.account[0] != "dice":
            continue
        record = Record.from_json(hand.record)
        played = record._replace(moves=()).replay()
        for line in record.moves:
            seat, _, move = line.partition(" ")
            user = evidence.addresses.get(hand.players[int(seat)])
            state = f"all|{table_id}|{number}|{len(record.game.view(played, None).events)}"
            for spelled in (move, f"optional {move}"):
                made.add((user, f"{state}|{_code(table, spelled)}"))
            if int(seat) not in record.game.waiting_on(played):
                jumps.add((user, state))
            record.play(played, line)
    hands = {data.rsplit("|", 2)[0] for _user, data in made}
    for press in evidence.presses:
        jumps.discard((press.user, press.data.rpartition("|")[0]))
        is_a_move = press.data.rsplit("|", 2)[0] in hands and not press.label.endswith("…")
        if press.accepted and is_a_move and (press.user, press.data) not in made:
            yield f"{press} was acknowledged, but is not the stored move"
    yield from (f"{user} jumped in at {state} without a press" for user, state in jumps)


def stored_moves_are_never_lost(evidence):
    for table_id, versions in evidence.histories.items():
        for before, after in pairwise(version.table for version in versions):
            if hand := before["hand"]:
                later = evidence.moves_after(hand, after)
                if later[: len(hand["moves"])] != hand["moves"]:
                    yield f"table {table_id}, hand {hand['number']}: {hand['moves']}, then {later}"


def hands_replay_to_their_results(evidence):
    for name, hand in evidence.hands.items():
        verdict = referee(hand.record)
        if verdict.get("result") is None:
            yield f"{name}: {verdict}"


def the_ledger_is_the_sum_of_the_hands(evidence):
    sums = defaultdict(lambda: (0, 0))
    for name, hand in evidence.hands.items():
        for chat in _chats_of(evidence, *name):
            rested = [(player, 0) for player in _rested(evidence, *name)]
            for player, amount in (*zip(hand.players, hand.record["result"], strict=True), *rested):
                total, count = sums[chat, *hand.account, player]
                sums[chat, *hand.account, player] = total + amount, count + 1
    for key in sums.keys() | evidence.totals.keys():
        if sums[key] != evidence.totals.get(key):
            yield f"{key}: the hands give {sums[key]}, the ledger {evidence.totals.get(key)}"


def every_open_table_has_a_deadline(evidence):
    for table_id, versions in evidence.histories.items():
        for number, version in enumerate(versions):
            if version.status == "aside" or (version.status == "open") == (version.wake_at is None):
                yield f"table {table_id}, version {number}: {version.status}, {version.wake_at}"


def settlements_are_delivered(evidence):
    for (hand, chat), copies in settlement_copies(evidence).items():
        if not copies and not _met_a_closed_topic(evidence, hand, chat):
            yield f"{hand} was never settled in chat {chat}"


def no_prompt_vanishes(evidence):
    for removal in evidence.removals:
        table, number = removal.hand
        if not any(left and left[0] == table and left[1] >= number for left in removal.left):
            yield f"the only message of {removal.hand} in chat {removal.chat} was deleted"


def settlement_copies(evidence):
    """The platform of each message that carried a settlement, by hand and chat."""
    seen = defaultdict(dict)
    for sight in evidence.sights:
        if sight.reader is None and sight.chat and is_settlement(sight.text):
            seen[sight.hand, sight.chat][sight.message] = sight.platform
    return {
        (hand, chat): list(seen[hand, evidence.addresses[chat]].values())
        for hand in evidence.hands
        for chat in _chats_of(evidence, *hand)
        if not evidence.is_guest(evidence.addresses[chat])
    }


def departures(versions):
    return sum(len(_leavers(a.table, b.table)) for a, b in pairwise(versions))


def _leavers(before, after):
    present = [{s["player"] for s in table["seats"] if not s["gone"]} for table in (before, after)]
    return present[0] - present[1]


def _met_a_closed_topic(evidence, hand, chat):
    table_id, number = hand
    ended = end_of_hand(evidence.histories[table_id], number)
    return evidence.was_closed(evidence.addresses[chat], ended - 1, ended + _LONGEST_BACKLOG)


def _chats_of(evidence, table_id, number):
    """The chats that followed the table as this hand ended."""
    tables = [version.table for version in evidence.histories[table_id]]
    during = [table for table in tables if table["hand"] and table["dealt"] == number]
    last = during[-1] if during else next(table for table in tables if table["dealt"] == number)
    return [venue["chat"] for venue in last["venues"]]


def _rested(evidence, table_id, number):
    """Those who had been knocked out, or sat the hand out and were still there as it ended."""
    tables = [version.table for version in evidence.histories[table_id]]
    for before, after in pairwise(tables):
        if before["hand"] and before["dealt"] == number and after["played"] > before["played"]:
            here = [s["player"] for s in after["seats"] if not (s["gone"] or s["stand_in"])]
            return [*before["out"], *(p for p in before["hand"]["resting"] if p in here)]
    return []


def _decisions(evidence):
    """Each turn that has ended, named as its buttons name it, with the code of the move made."""
    for table_id, versions in evidence.histories.items():
        for before, after in pairwise(version.table for version in versions):
            hand = before["hand"]
            if not hand:
                continue
            moves = evidence.moves_after(hand, after)
            still = {(t["player"], t["serial"]) for t in (after["hand"] or {}).get("turns", ())}
            for turn in hand["turns"]:
                if (turn["player"], turn["serial"]) not in still:
                    yield _decision(table_id, before, after, turn, moves)


def _decision(table_id, before, after, turn, moves):
    hand = before["hand"]
    seat = hand["players"].index(turn["player"])
    later = range(len(hand["moves"]), len(moves))
    index = next((i for i in later if moves[i].startswith(f"{seat} ")), None)
    move = "" if index is None else moves[index].partition(" ")[2]

    def is_automatic():
        person = next(s for s in after["seats"] if s["player"] == turn["player"])
        if turn["by_computer"] or person["stand_in"] or person["gone"] or person["plans"]:
            return True
        if index is None:  # somebody else has quit or jumped in, which can end a turn
            return bool(_leavers(before, after)) or (before["game_id"] == "dice" and bool(later))
        record = record_of(before, moves[:index])
        game, state = record.game, record.replay()
        return move == game.timeout_move(game.view(state, seat), game.legal(state, seat))

    code = _code(before, move)
    return f"move|{table_id}|{turn['player']}|{turn['serial']}", code, (before, turn, is_automatic)


def _code(table, move):
    return Table(0, "", {}, 0, 0, table["secret"]).move_code(move)


def record_of(table, moves):
    rules = {"game": table["game_id"], "options": table["options"]}
    return Record.from_json({**table["hand"], **rules, "moves": moves})


CHECKS = (
    acknowledged_moves_are_stored_once,
    nobody_is_moved_for_without_cause,
    board_presses_answer_the_bid_shown,
    stored_moves_are_never_lost,
    hands_replay_to_their_results,
    the_ledger_is_the_sum_of_the_hands,
    every_open_table_has_a_deadline,
    hidden_cards_stay_hidden,
    pictures_agree_with_their_text,
    keys_and_ids_stay_with_their_owners,
    settlements_are_delivered,
    no_prompt_vanishes,
    nobody_is_timed_out_unfairly,
)

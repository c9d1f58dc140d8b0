"""Pairs each move with the messages that it caused.

Each function yields a move and when such a message arrived, which is `NEVER` if it did not.
"""

import re
from itertools import groupby

from benchmarks.load.tables import awaited
from games.presentation import Scene
from games.records import Record
from games.text import plain
from tests.support.players import is_settlement

NEVER = float("inf")


def moves(table):
    return [press for press in table.presses if press.is_move]


def prompts(table):
    """No move asks for the decisions that follow a deal or a false pause, so those are left out."""
    causes = {}
    for move in moves(table):
        for decision in awaited(move.after) - awaited(move.before):
            causes.setdefault(decision, move)
    for decision, move in causes.items():
        yield move, table.prompts.get(decision, NEVER)


def settlements(table):
    for move in moves(table):
        if move.ends_hand:
            yield move, _settled_at(table, move.before["number"])


def boards(table):
    """A board shows a move once its lines of events reach the first event of that move."""
    for number, group in groupby(moves(table), lambda move: move.before["number"]):
        played = [move for move in group if not move.ends_hand]  # the last has its settlement
        if not played:
            continue
        counts, events = _public_events(table, played[-1].after)
        shown = [(at, _events_shown(text, events)) for at, text in _about_hand(table, number)]
        shown.append((_settled_at(table, number), NEVER))
        for move in played:
            before, after = (
                counts[len(hand.get("moves", ()))] for hand in (move.before, move.after)
            )
            if after > before:
                yield move, min(at for at, count in shown if count > before)


def timed_out(table):
    """The names of those of whom any message says so."""
    texts = [*table.in_private, *(text for _, text in table.in_group)]
    return {name for text in texts for name in re.findall(r"(\w+)\W+ran out of time", text)}


def _about_hand(table, number):
    return [(at, text) for at, text in table.in_group if re.search(rf"hand {number}\b", text)]


def _settled_at(table, number):
    return next((at for at, text in _about_hand(table, number) if is_settlement(text)), NEVER)


def _public_events(table, hand):
    """How many events there were after each number of moves, and the words of each event."""
    record = Record.from_json({"game": table.game, **hand})
    game = record.game
    state = game.start(record.deal, record.options)
    counts = [len(game.view(state, None).events)]
    for line in record.moves:
        record.play(state, line)
        counts.append(len(game.view(state, None).events))
    names = [table.names.get(player, "") for player in hand["players"]]
    scene = Scene(names, [0] * len(names))
    events = game.view(state, None).events
    return counts, [_words(plain(game.presenter.event(event, scene))) for event in events]


def _events_shown(board, events):
    lines = [_words(line) for line in board.splitlines() if line.startswith("›")]
    ends = range(len(lines), len(events) + 1)
    return next((end for end in ends if events[end - len(lines) : end] == lines), 0)


def _words(text):
    return re.findall(r"\w+", text)

"""Tables of people who think and press a random move, and a log of what they see and when."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tests.support.players import decision_of, move_buttons

SEATS = {"shuiyu": 4, "wind": 3, "changpai": 3}
THINK_SECONDS = (2, 14)
SECONDS_TO_MY_HAND = (1, 5)
LONGEST_CLAIM = 10  # of the 12 seconds that a Changpai claim is given
_LONGEST_MOVE = 15  # seconds after which a press is taken to have made none


class Decision(NamedTuple):
    player: int
    serial: int


class Press(NamedTuple):
    """`before` and `after` are the stored hand. They tell what the press did, and never when."""

    at: float
    acknowledged_in: float
    decision: Decision
    before: dict
    after: dict
    is_hidden: bool  # made from a hidden message in the group

    @property
    def is_move(self):
        return self.decision in awaited(self.before) - awaited(self.after)

    @property
    def ends_hand(self):
        return self.after.get("number") != self.before["number"]


def awaited(hand):
    return {Decision(turn["player"], turn["serial"]) for turn in hand.get("turns", ())}


@dataclass(eq=False)
class Table:
    game: str
    group: object
    users: list
    names: dict = field(default_factory=dict)  # by the host's number for the player
    prompts: dict = field(default_factory=dict)  # when each decision's buttons first arrived
    presses: list = field(default_factory=list)
    lone_moves: list = field(default_factory=list)  # when each was found made for its player
    in_group: list = field(default_factory=list)  # when, and the text, of each post and edit
    in_private: list = field(default_factory=list)  # the texts alone


def new_table(server, game, number):
    users = [server.user(name) for name in ("Mei", "Jon", "Ada", "Li")[: SEATS[game]]]
    return Table(game, server.group(f"Group {number}"), users)


class Crowd:
    """Give `watch` to a stand-in. Each person acts on their newest prompt, once.

    `in_group`, each presses My hand on the first board, and prefers the hidden message after that.
    """

    def __init__(self, tables, database, seed, in_group=False):
        self._table_in = {table.group: table for table in tables}
        self._table_in |= {user.dm: table for table in tables for user in table.users}
        self._database, self._seed = database, seed
        self._newest = {}  # by user: a decision, and the last message to offer it
        self._hidden = {}  # by user: the last hidden message to offer a decision
        self._to_enter = set(tables) if in_group else set()
        self._tasks = []

    def watch(self, message):
        if (table := self._table_in.get(message.chat)) is None:
            return
        if (user := message.only_for or message.chat.owner) is None:
            table.in_group.append((time.monotonic(), message.text))
            if table in self._to_enter and message.button("My hand"):
                self._to_enter.remove(table)
                self._tasks += [asyncio.create_task(self._enter(table, u)) for u in table.users]
            return
        if message.only_for and decision_of(message):
            self._hidden[user] = message
        table.in_private.append(message.text)
        if asked := decision_of(message):
            table_id, player, serial = map(int, asked.split("|")[1:])
            decision = Decision(player, serial)
            if user not in self._newest or decision >= self._newest[user][0]:
                self._newest[user] = decision, message
            if decision not in table.prompts:
                table.prompts[decision], table.names[player] = time.monotonic(), user.name
                deciding = self._decide(table, table_id, user, decision, move_buttons(message))
                self._tasks.append(asyncio.create_task(deciding))

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _enter(self, table, user):
        dice = Random(f"{self._seed} {table.group.title} {user.name}")
        await asyncio.sleep(dice.uniform(*SECONDS_TO_MY_HAND))
        if board := table.group.find(button="My hand"):
            await user.press(board, "My hand")

    async def _decide(self, table, table_id, user, decision, buttons):
        dice = Random(f"{self._seed} {table.group.title} {user.name} {decision.serial}")
        seconds = dice.uniform(*THINK_SECONDS)
        is_claim = table.game == "changpai" and any(button.label == "Pass" for button in buttons)
        await asyncio.sleep(min(seconds, LONGEST_CLAIM) if is_claim else seconds)
        before, at = self._stored_hand(table_id), time.monotonic()
        if len(buttons) == 1 and decision not in awaited(before):
            table.lone_moves.append(at)
            return
        newest, message = self._newest[user]
        if newest != decision:
            return
        hidden = self._hidden.get(user)
        if hidden and not hidden.deleted and buttons[0] in hidden.buttons:
            message = hidden
        whole_moves = [button for button in buttons if button.data.startswith("move|")]
        reply = await user.press(message, dice.choice(whole_moves))
        # A busy bot acknowledges a press on Discord before it has stored the move.
        while decision in awaited(after := self._stored_hand(table_id)):
            if time.monotonic() > at + _LONGEST_MOVE:
                break
            await asyncio.sleep(0.2)
        wait = reply.seconds if reply.acknowledged else float("inf")
        table.presses.append(Press(at, wait, decision, before, after, bool(message.only_for)))

    def _stored_hand(self, table_id):
        """Empty between hands."""
        query = "SELECT document FROM tables WHERE id = ?"
        [(document,)] = self._database.execute(query, [table_id])
        return json.loads(document)["phase"].get("hand", {})

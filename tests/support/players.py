"""People who play any game by its buttons alone, on either stand-in."""

import asyncio
import json
import re
from random import Random


def move_buttons(message):
    """Those that make a move, or take one a tap further. Pressing on always ends in a move."""
    buttons = [b for b in message.buttons if b.data.startswith(("move|", "tap|"))]
    return [button for button in buttons if not button.label.startswith("◀")]


def decision_of(message):
    """What the move buttons under a message ask, as opposed to what each answers. None if none."""
    buttons = move_buttons(message)
    return "|".join(["move", *buttons[0].data.split("|")[1:4]]) if buttons else None


def board_moves(message):
    """The moves on a board from which people play, as in Liar's Dice."""
    is_prompt = not (message.only_for or message.chat.owner) and message.button("My dice")
    return [button for button in message.buttons if is_prompt and button.data.startswith("all|")]


def awaits(board, user):
    return f"Waiting for {user.name} " in board.text


def is_settlement(text):
    """A long one has no room for the totals, and is known by its game's own words."""
    dice, shuiyu = "^The bid is (true|false)", r"(?<!Believe): (no forfeit|\d+ sips? for .+)\.$"
    return bool(re.search(f"^Totals|^This hand:|{dice}|{shuiyu}", text, re.MULTILINE))


def prompt_for(user):
    """The newest message that offers this user a move."""
    return next(filter(move_buttons, reversed(user.inbox)), None)


async def open_lobby(server, group, users, line):
    """The first user sends `line`, and the others press Join."""
    for user in users:
        if server.name == "telegram" and not user.dm.closed and not user.inbox:
            await user.command(user.dm, "/start")  # the bot cannot know that it may write
    before = set(group.messages)

    def new_lobby():
        return next((m for m in group.messages if m not in before and _key(m, "deal")), None)

    await users[0].command(group, line)
    lobby = await server.until(new_lobby)
    for user in users[1:]:
        await user.press(lobby, _key(lobby, "join"))
    return lobby


async def open_table(server, group, users, line, *, computers=0):
    """Fills a lobby, and the first user deals."""
    lobby = await open_lobby(server, group, users, line)
    for _ in range(computers):
        await users[0].press(lobby, _key(lobby, "addbot"))
    await users[0].press(lobby, _key(lobby, "deal"))
    return lobby


async def refereed_hands(host):
    """The hands in the host's database, once `paizhuo replay` has confirmed each result."""
    status, records, errors = await host.cli("export")
    assert status == 0, errors
    (host.folder / "hands.jsonl").write_text(records, encoding="utf-8")
    status, verdicts, errors = await host.cli("replay", "hands.jsonl", "--json")
    assert status == 0, verdicts + errors
    hands = [json.loads(line) for line in records.splitlines()]
    assert all(hand["result"] is not None for hand in hands)
    return hands


def _key(message, command):
    """By its data, so as to find it in any language."""
    return next((b for b in message.buttons if b.data.startswith(f"do|{command}|")), None)


class Players:
    """While the block lasts, these users answer each prompt with random taps.

        async with Players(server, users) as players:
            await server.until(lambda: group.find(button="Rematch"))

    A press that the bot does not acknowledge is made again. `presses` counts those it did.
    """

    def __init__(self, server, users, *, seed=0):
        self.server, self.users = server, set(users)
        self.seed = seed
        self.presses = 0
        self._answered = set()
        self._tasks = set()

    async def __aenter__(self):
        self.server.watchers.append(self._look)
        for user in self.users:
            for message in user.inbox:
                self._look(message)
        return self

    async def __aexit__(self, *error):
        self.server.watchers.remove(self._look)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def decide(self, user, message, button):
        while not (await user.press(message, button)).acknowledged:
            await self.server.until(lambda: self.server.connected)
        self.presses += 1

    def _look(self, message):
        if board_moves(message):
            self._look_at_board(message)
        user, decision = message.only_for or message.chat.owner, decision_of(message)
        buttons = move_buttons(message)
        screen = frozenset(button.data for button in buttons)
        if user in self.users and decision and self._answered.isdisjoint({decision, screen}):
            # By the decision, as the order in which prompts arrive differs from run to run.
            button = Random(f"{self.seed} {decision}").choice(buttons)
            self._answered.add(decision if button.data.startswith("move|") else screen)
            self._start(user, message, button)

    def _look_at_board(self, board):
        buttons = [button for button in board_moves(board) if not button.label.endswith("…")]
        state = buttons[0].data.rpartition("|")[0]
        for user in self.users:
            if awaits(board, user) and state not in self._answered:
                self._answered.add(state)
                self._start(user, board, Random(f"{self.seed} {state}").choice(buttons))

    def _start(self, user, message, button):
        task = asyncio.create_task(self.decide(user, message, button))
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.server.violations.append(f"a player could not press: {task.exception()!r}")

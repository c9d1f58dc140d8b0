"""Friends who play one game, table after table, by random buttons. Here they see their chats."""

import asyncio
import re
import time

from tests.faults.evidence import Press, Sight
from tests.support.players import (
    awaits,
    board_moves,
    decision_of,
    move_buttons,
    open_table,
)

# The rest would show cards of no table (rules, lessons) or of a closed one (replays).
_STRAY = (
    "move|",
    "tap|",
    "all|",
    "peek|",
    "plan|",
    "back|",
    "next|",
    "do|hand|",
    "do|hint|",
    "do|deal|",
)
_DOUBLE_PRESS, _STRAY_PRESS, _DOZE, _WALK_OUT = 0.1, 0.04, 0.002, 0.002
_JUMP_IN, _INTO_THE_GROUP, _GLANCE_AT_THE_CHAT = 0.2, 0.05, 0.1
_RETRY_SECONDS = 1
_QUIET_SECONDS = 45
_CODE = re.compile(r"/join (\w+)")


class Party:
    def __init__(self, line, groups, users, computers, think, dice):
        """`groups` has one thread or topic for each platform of the users, the opener's first."""
        self.line, self.groups, self.users = line, groups, users
        self.computers, self.think, self.dice = computers, think, dice
        self.presses = []
        self.toasts = []
        self.double_presses = 0
        self.visitors = []  # those at its table's page
        self._decided = set()
        self._asleep_until = {}
        self._on_board_at = {}
        self.is_over = False  # cancelling is not enough: `wait_for` can swallow that

    async def sit_down(self):
        for user in self.users:
            await user.command(user.dm, "/help")  # Telegram lets no bot write first
        opener, home = self.users[0], self.groups[self.users[0].server]
        if len(self.groups) == 1:
            await open_table(opener.server, home, self.users, self.line, computers=self.computers)
            return
        await opener.command(home, self.line)
        for _ in range(self.computers):
            await opener.command(home, "/addbot easy")
        lobby = await opener.server.until(self._lobby)
        await opener.command(home, "/invite")
        await opener.server.until(lambda: self._code(lobby))
        for user in self.users[1:]:
            await user.command(self.groups[user.server], f"/join {self._code(lobby)}")
        await opener.press(lobby, "Deal")

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_a_table_going())
            for user in self.users:
                tasks.create_task(self._keep_playing(user, tasks))

    async def _keep_playing(self, user, tasks):
        tried, tried_at = None, 0
        while not self.is_over:
            await asyncio.sleep(self.dice.uniform(0.02, self.think))
            if not user.server.connected:
                continue
            await self.doze(user.id, self.dice)
            if self._is_at_the_page(user) and self.dice.random() > _GLANCE_AT_THE_CHAT:
                continue
            if self.dice.random() < _WALK_OUT and user is not self.users[0]:
                await self.walk_out(user)
            if self.dice.random() < _STRAY_PRESS:
                self._press_anything(user, tasks)
            if user is self.users[1] and self.dice.random() < _INTO_THE_GROUP:
                self._go_into_the_group(user, tasks)
            self._play_on_board(user, tasks)
            message = user.inbox and self._newest_with(user.inbox[-2:], "back|")
            message = message or self._prompt_for(user)
            if not message:
                continue
            if message.rows == tried and _is_recent(tried_at):
                continue
            tried, tried_at = message.rows, time.monotonic()
            choices = move_buttons(message) or message.buttons
            button = self.dice.choice(choices)
            tasks.create_task(self._press(user, message, button))
            if self.dice.random() < _DOUBLE_PRESS:
                self.double_presses += 1
                again = self.dice.choice([button, self.dice.choice(choices)])
                tasks.create_task(self._press(user, message, again))

    async def doze(self, person, dice):
        """Now and then, in the chat and on the page alike, for timeouts and a stand-in."""
        if dice.random() < _DOZE:
            self._asleep_until[person] = time.monotonic() + dice.uniform(5, 25)
        await asyncio.sleep(self._asleep_until.get(person, 0) - time.monotonic())

    async def invitation(self):
        """The text of the one to the latest table. If there is none, it is asked for."""
        opener, home = self.users[0], self.groups[self.users[0].server]
        latest = self._about_latest_table()
        if found := latest and self._invitation(table_in(latest[-1].text)):
            return found
        if opener.server.connected and not self.is_over:
            await opener.command(home, "/invite")
            await asyncio.sleep(2)
        return None

    def _is_at_the_page(self, user):
        tabs = (tab for each in self.visitors if each.reader == user.id for tab in each.tabs)
        return any(tab.is_in_sight and tab.screen.get("phase") == "hand" for tab in tabs)

    def _prompt_for(self, user):
        """A hidden message that a kill has left behind may be newer than the true prompt."""
        offers = [m for m in reversed(user.inbox[-60:]) if move_buttons(m)][:3]
        latest = max(offers, key=_serial, default=None)
        return latest if latest and decision_of(latest) not in self._decided else None

    def _go_into_the_group(self, user, tasks):
        if any(message.only_for and not message.deleted for message in user.inbox[-1:]):
            return
        if board := self._newest_with(self.groups[user.server].messages[-4:], "do|hand|"):
            button = next(b for b in board.buttons if b.data.startswith("do|hand|"))
            tasks.create_task(self._press(user, board, button))

    def _play_on_board(self, user, tasks):
        """In turn, and now and then at the same moment as somebody's challenge."""
        board = next(filter(board_moves, reversed(self.groups[user.server].messages[-6:])), None)
        if not board or not awaits(board, user) or _is_recent(self._on_board_at.get(user, 0)):
            return
        self._on_board_at[user] = time.monotonic()
        if board.button("Challenge") and self.dice.random() < _JUMP_IN:
            rival = self.dice.choice([other for other in self.users if other.server is user.server])
            tasks.create_task(self._press(rival, board, board.button("Challenge")))
        tasks.create_task(self._press(user, board, self.dice.choice(board_moves(board))))

    async def walk_out(self, user):
        """If `/join` comes too late or is lost, they are fetched to the next lobby."""
        await user.command(self.groups[user.server], "/leave")
        await asyncio.sleep(self.dice.uniform(0, 5))
        await user.command(self.groups[user.server], "/join")

    def _press_anything(self, user, tasks):
        """A button on the board or an old message, or one that was pressed long ago."""
        recent = [*user.inbox[-6:], *self.groups[user.server].messages[-4:]]
        found = [(m, b) for m in recent for b in m.buttons if b.data.startswith(_STRAY)]
        found = [(m, b) for m, b in found if m.chat.owner or not b.data.startswith("do|deal|")]
        if found:
            tasks.create_task(self._press(user, *self.dice.choice(found)))

    async def _press(self, user, message, button):
        index = len(self.presses)
        self.presses.append(Press(user.server.name, user.id, button.data, False, button.label))
        reply = await user.press(message, button)
        if user.server.name == "telegram":
            accepted = reply.text == "Done."
            self.toasts.append(
                Sight(time.time(), "telegram", user.id, user.id, "", reply.text, None)
            )
        else:  # silence means yes, unless it is the "wait" that a slow answer sends after 1 s
            accepted = reply.acknowledged and reply.seconds < 0.99 and not reply.text
        if accepted or "decided already" in reply.text:
            self._decided.add(button.data.rpartition("|")[0])
        self.presses[index] = self.presses[index]._replace(accepted=accepted)

    async def _keep_a_table_going(self):
        opener, home = self.users[0], self.groups[self.users[0].server]
        presses, since = 0, time.monotonic()
        while not self.is_over:
            await asyncio.sleep(1)
            if any(press.accepted for press in self.presses[presses:]):
                presses, since = len(self.presses), time.monotonic()
            if not all(server.connected for server in self.groups):
                continue
            if lobby := self._lobby():
                await self._gather(lobby)
            elif closing := self._newest_with(self._about_latest_table(), "rematch|"):
                rematch = next(b for b in closing.buttons if b.data.startswith("rematch|"))
                await opener.press(closing, rematch)
            elif time.monotonic() - since > _QUIET_SECONDS:  # Rematch may have met a closed topic
                since = time.monotonic()
                await opener.command(home, self.line)

    async def _gather(self, lobby):
        """Take one step towards the deal, whichever earlier ones were lost."""
        opener, join = self.users[0], lobby.button("Join")  # a deal may take it away meanwhile
        missing = [user for user in self.users if f"• {user.name}" not in lobby.text]
        if self.computers and "🤖" not in lobby.text:
            await opener.press(lobby, "Add computer")
        elif not missing:
            await opener.press(lobby, "Deal")
        for user in missing:
            if user.server is opener.server:
                await user.press(lobby, join)
            elif code := self._code(lobby):
                await user.command(self.groups[user.server], f"/join {code}")
            else:
                await opener.command(lobby.chat, "/invite")

    def _code(self, lobby):
        invitation = self._invitation(table_in(lobby.text))
        return invitation and _CODE.search(invitation)[1]

    def _invitation(self, table):
        opener = self.users[0]
        recent = [*opener.inbox[-20:], *self.groups[opener.server].messages[-20:]]
        return next(
            (m.text for m in recent if _CODE.search(m.text) and table_in(m.text) == table), None
        )

    def _lobby(self):
        """A table that is left short of players goes back to its lobby."""
        for message in reversed(self._about_latest_table()):
            if " · hand " in message.text:
                break
            if self._newest_with([message], "do|deal|"):
                return message
        return None

    def _about_latest_table(self):
        recent = self.groups[self.users[0].server].messages[-30:]
        numbered = [(table_in(message.text), message) for message in recent]
        latest = max((table for table, _ in numbered), default=0)
        return [message for table, message in numbered if table == latest]

    @staticmethod
    def _newest_with(messages, verb):
        found = (m for m in reversed(messages) if any(b.data.startswith(verb) for b in m.buttons))
        return next(found, None)


def table_in(text):
    found = re.search(r"#(\d+)", text.partition("\n")[0])
    return int(found[1]) if found else 0


def _serial(message):
    return [int(number) for number in decision_of(message).split("|")[1:]]


def _is_recent(moment):
    return time.monotonic() - moment < _RETRY_SECONDS

"""A tour of every chat command and button. It leaves no table open, so it can be repeated."""

import time

from benchmarks.commands.hosts import newest_table, open_table
from bot.chat import Button, Message
from bot.commands import review
from bot.commands.catalogue import BUTTONS, BY_NAME
from bot.messages import actions
from tests.support.chat import Shown

TITLE = "Chat commands, and buttons by their class in `bot/messages/actions.py`"
EXPECTED = {f"/{name}" for name in BY_NAME} | {k.__name__ for k in (*BUTTONS, actions.Choose)}
_PAPER_HAND = "123b 456t 789t 456w 999b 55t (777w) [RRRR] flips 2w 3w win 2b"


class Tour:
    """Each cost is of one event, from its arrival until all its messages have been sent."""

    def __init__(self, scene):
        self.scene, self.world, self.group = scene, scene.world, scene.group
        self.mei, self.jon = scene.mei, scene.jon
        self.costs = {}

    async def run(self):
        self.world.time.elapsed += 61  # some answers are given once a minute
        for part in (
            self._reading,
            self._looking_back,
            self._settings,
            self._lesson,
            self._pad,
            self._lobby,
            self._hand,
            self._next_tables,
            self._dice,
            self._slow_changpai,
            self._strangers,
        ):
            self.world.hidden.shown.clear()
            await part()
        return self.costs

    async def _reading(self):
        for line in ("/start", "/help", "/tables"):
            await self.say(self.mei, self.mei, line)
        await self.say(self.mei, self.group, "/rules wind")
        await self.press(self.mei, actions.RulesPage)
        await self.say(self.mei, self.group, f"/score {_PAPER_HAND}")

    async def _looking_back(self):
        mei, group, table, last = self.mei, self.group, self.scene.last_table, self.scene.hands
        await self.say(mei, group, "/scores")
        await self.press(mei, actions.ScoresPage("shuiyu"))
        await self.say(mei, group, "/scores me", "/scores me")
        await self.say(mei, group, f"/replay #{table}")
        await self.press(mei, actions.ReplayStep(table, last, 99, "3"))
        await self.press(mei, actions.ResultDetails(table, last))
        await self.say(mei, group, f"/verify #{table}")
        await self.press(mei, actions.Records(table))
        review._reviews.clear()
        await self.press(mei, actions.Review(table))

    async def _settings(self):
        await self.say(self.mei, self.mei, "/settings")
        await self.press(self.mei, actions.SettingsPage)
        await self.press(self.mei, actions.Setting("pace", "daily"), self.mei)
        await self.say(self.mei, self.mei, "/settings language=zh", "/settings language")
        await self.mei.say(self.mei, "/settings language=en pace=live")

    async def _lesson(self):
        await self.say(self.mei, self.mei, "/learn changpai")
        await self.press(self.mei, actions.Lesson("changpai"), self.mei)
        await self.press(self.mei, actions.LessonDetails("changpai"), self.mei)

    async def _pad(self):
        keeper = await self.world.user("Keeper")
        await self.say(keeper, self.group, "/pad Mei Jon Ada")
        await self.press(keeper, actions.PadStep)
        await keeper.say(keeper, "/forget yes")

    async def _lobby(self):
        mei, jon, group = self.mei, self.jon, self.group
        await self.say(jon, group, "/nextgame")
        await self.press(mei, actions.Menu("wind"))
        await self.say(mei, group, "/play wind")
        await self.say(jon, group, "/join")
        await self.say(mei, group, "/addbot")
        await self.say(jon, group, "/leave")
        await jon.say(group, "/join")
        await self.say(mei, group, "/kick Jon")
        await self.press(mei, actions.Readmit)
        await mei.say(group, "/play shuiyu")
        await mei.say(group, "/end")
        await self.press(mei, actions.Choose)
        await mei.say(group, "/end")

    async def _hand(self):
        mei, jon, group = self.mei, self.jon, self.group
        await mei.say(group, "/play wind endless turn=10m")
        table = newest_table(self.world)
        await self.say(mei, group, "/invite")
        [(code,)] = self.world.sql("SELECT code FROM invites WHERE table_id = :id", id=table)
        await jon.say(jon, f"/join {code}")
        await self.say(mei, group, "/deal")
        for line in ("/hand", "/table", "/say Good luck", "/pause", "/resume"):
            await self.say(mei, group, line)
        for action in (actions.React(table, 0), actions.Peek(table), actions.HandDetails(table)):
            await self.press(mei, action)
        await self.press(mei, actions.OpenTable(table))
        leader, other = self._in_turn(table)
        await self.say(other, other, f"/nudge #{table}")
        await other.say(other, f"/move #{table} autoplay")
        await self.press(other, actions.TakeSeatBack(table), other)
        await self.press(leader, actions.Move)
        leader, _other = self._in_turn(table)
        await self.say(leader, leader, f"/hint #{table}")
        await self.press(leader, actions.PlayHint)
        leader, _other = self._in_turn(table)
        stored = self.world.stored(table)
        await self.say(leader, leader, f"/move #{table} {stored.legal(stored.turns[0].player)[0]}")
        await self.world.play([mei, jon], lambda: self.world.stored(table).played)
        await self.press(mei, actions.NextHand(table, 1))
        await self._void(table)

    async def _next_tables(self):
        await self.press(self.mei, actions.Rematch(newest_table(self.world)))
        await self.jon.say(self.group, "/join")
        await self.say(self.mei, self.group, "/end")
        await self.press(self.mei, actions.AnotherGame(newest_table(self.world), "shuiyu"))
        await self.press(self.jon, actions.OptOut(newest_table(self.world)))
        await self.mei.say(self.group, "/end")

    async def _dice(self):
        table = await self._deal("dice", [self.mei, self.jon])
        await self.press(self._in_turn(table)[0], actions.BoardMove)
        bidder, _other = self._in_turn(table)
        await bidder.say(bidder, f"/hand #{table}")
        await self.press(bidder, actions.Tap)
        await self._void(table)

    async def _slow_changpai(self):
        users = [self.mei, self.jon, await self.world.user("Ada")]
        table = await self._deal("changpai daily", users)
        plan = self.world.stored(table).game.plans[0].id
        await self.press(self.mei, actions.Plan(table, plan, "on"), self.mei)
        await self.world.play(users, lambda: self._find(self.mei, actions.Forecast))
        await self.press(self.mei, actions.Forecast)
        await self._void(table)

    async def _strangers(self):
        stranger = await self.world.user("Bo")
        await self.say(stranger, stranger, "/forget")
        await self.press(stranger, actions.Erase)

    async def say(self, user, room, line, name=""):
        await self._time(name or line.split()[0], user, user.say(room, line))

    async def press(self, user, action, room=None):
        """A kind of action stands for the first such button on the user's newest message."""
        if isinstance(action, type):
            name, (shown, button) = action.__name__, self._find(user, action)
        else:
            place, button = (room or self.group).place, Button("", action.data)
            name, shown = (
                type(action).__name__,
                Shown(user.platform.new_id(), place, Message(()), 0),
            )
        await self._time(name, user, user.press(shown, button))

    async def _time(self, name, user, event):
        self.world.time.elapsed += 1
        started = time.process_time()
        said = await event
        self.costs[name] = (time.process_time() - started) * 1000
        assert not user.answer.refused, f"{name}: {said}"

    def _find(self, user, kind):
        seen = [s for s in user.platform.shown if s.place in (user.place, self.group.place)]
        offers = ((s, b) for s in reversed(seen) if not s.deleted for b in s.buttons)
        return next(((s, b) for s, b in offers if isinstance(actions.read(b.data), kind)), None)

    def _in_turn(self, table):
        """Whoever is awaited, and then the other."""
        stored = self.world.stored(table)
        return (self.mei, self.jon) if stored.turn_of(stored.opener) else (self.jon, self.mei)

    async def _deal(self, line, users):
        await open_table(self.group, users, line)
        await users[0].say(self.group, "/deal")
        return newest_table(self.world)

    async def _void(self, table):
        for user in (self.mei, self.jon):
            await user.say(user, f"/end #{table} now")
        assert self.world.stored(table).closed

"""A tour of all that a page can send, with both players at the page."""

import time
from types import SimpleNamespace

from benchmarks.commands.hosts import newest_table, open_table
from bot.commands import review
from bot.commands.catalogue import BY_NAME
from bot.messages import actions
from bot.page import acts, menus
from bot.tables.keys import Key
from tests.support.page import WorldPage, invitation, play_on

TITLE = "What a page sends, by its verb"
_ANYBODY = SimpleNamespace(table=1, chat=1, person=1, is_guest=True)
_VERBS = {*BY_NAME, *(kind.__struct_config__.tag for kind in actions.Action.__subclasses__())}
EXPECTED = {verb for verb in _VERBS if acts.may(_ANYBODY, verb)}
EXPECTED |= {menus.GO, menus.SHARE, menus.WHOM, "enter", "visible", "shown", "why"}


class Tour:
    """Each cost lasts until every page has its frames, and the chats their messages."""

    def __init__(self, scene):
        self.scene, self.world, self.group = scene, scene.world, scene.group
        self.users, self.costs = (scene.mei, scene.jon), {}

    async def run(self):
        for part in (self._looking_back, self._match, self._dice, self._slow_changpai, self._guest):
            self.world.time.elapsed += 61  # some answers are given once a minute
            self.world.hidden.shown.clear()
            await part()
            for page in list(self.world.pages):
                page.close()
        return self.costs

    async def _looking_back(self):
        table, last = self.scene.last_table, self.scene.hands
        mei, _jon = await self._pages(table)
        review._reviews.clear()
        await self.act(mei, "/scores", "/rules", "/replay", "/verify", menus.SHARE)
        await self.act(mei, actions.ReplayStep(table, last, 99, "3"), actions.Records(table))
        await self.act(mei, actions.ResultDetails(table, last), actions.Review(table))
        await self.act(mei, actions.SettingsPage("language"), actions.Setting("language", "en"))

    async def _match(self):
        await open_table(self.group, self.users, "wind endless turn=10m")
        mei, jon = pages = await self._pages(table := newest_table(self.world))
        person = self._people(table)[1]
        await self.act(jon, "/leave", "/join")
        await self.act(mei, "/addbot", menus.WHOM, "/kick 3", "/kick Jon")
        await self.act(mei, actions.Readmit(table, person))
        await self.users[1].say(self.group, "/join")
        await jon.enter()
        await self.act(mei, "/invite", "/deal", "/say Good luck", actions.React(table, 0))
        await self.act(mei, "/pause", "/resume")
        leader, other = sorted(pages, key=lambda page: not page.turn)
        await self.act(other, "/nudge", "/move autoplay", actions.TakeSeatBack(table))
        await self.time("visible", leader.set_visible(False))
        await leader.set_visible(True)
        await self.time("shown", leader.send(type="shown", serial=leader.turn["serial"]))
        await self.time("why", leader.send(type="why", faces=leader.hand))
        await self.act(leader, leader.turn["hint"]["data"], leader.moves[0])
        await play_on(self.world, pages, lambda: self.world.stored(table).played)
        await self.act(mei, actions.NextHand(table, 1), "/end now")
        await self.act(jon, "/end now")
        await self.act(mei, actions.Rematch(table))
        await self.users[1].say(self.group, "/join")
        await self.users[0].say(self.group, "/end")
        await self.act(mei, actions.AnotherGame(newest_table(self.world), "shuiyu"))
        await jon.enter()
        await self.act(jon, actions.OptOut(newest_table(self.world)))
        await self.users[0].say(self.group, "/end")

    async def _dice(self):
        table, pages = await self._deal("dice", self.users)
        stored = self.world.stored(table)
        bid = stored.move_code(stored.legal(stored.turns[0].player)[0])
        opener = next(page for page in pages if page.turn)
        await self.act(opener, actions.BoardMove(table, 1, 0, bid))
        await self._void(table)

    async def _slow_changpai(self):
        users = [*self.users, await self.world.user("Ada")]
        table, pages = await self._deal("changpai daily", users)
        await self.act(pages[0], actions.Plan(table))

        def questions():
            controls = (c for row in pages[0].screen.get("controls", ()) for c in row)
            return [c["data"] for c in controls if c.get("data", "").startswith("ahead|")]

        await play_on(self.world, pages, questions)
        await self.act(pages[0], questions()[0])
        await self._void(table)

    async def _guest(self):
        await open_table(self.group, self.users, "wind")
        guest = await WorldPage(self.world, await invitation(self.users[0], self.group)).open()
        await self.time("enter, as a new guest", guest.enter(name="Kim"))
        await self.users[0].say(self.group, "/end")
        await self.act(guest, f"{menus.GO} 0", actions.Menu("wind"))
        await self.act(guest, "/learn changpai", actions.LessonDetails("changpai"))
        await self.act(guest, "/play shuiyu daily", "/forget yes")

    async def act(self, page, *controls):
        for control in controls:
            data = getattr(control, "data", control)
            frames = await self.time(acts.verb_of(data).split()[0], page.act(data))
            assert not frames["done"].get("is_refused"), f"{data}: {frames}"

    async def time(self, name, action):
        self.world.time.elapsed += 1
        started = time.process_time()
        outcome = await action
        await self.world.settled()
        self.costs[name] = (time.process_time() - started) * 1000
        return outcome

    async def _pages(self, table):
        stored = self.world.stored(table)
        keys = [Key(table, p, stored.home, 99_999).signed(stored) for p in self._people(table)]
        return [await self.time("enter", WorldPage(self.world, key=key).open()) for key in keys]

    def _people(self, table):
        return [seat.player for seat in self.world.stored(table).seats if seat.is_person]

    async def _deal(self, line, users):
        await open_table(self.group, users, line)
        await users[0].say(self.group, "/deal")
        table = newest_table(self.world)
        return table, await self._pages(table)

    async def _void(self, table):
        for user in self.users:
            await user.say(user, f"/end #{table} now")
        assert self.world.stored(table).closed

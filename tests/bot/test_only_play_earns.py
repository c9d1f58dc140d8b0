"""No way of joining, leaving, stalling, kicking, ending, erasing or taking hints earns anything."""

import json
from collections import Counter
from contextlib import closing
from random import Random
from statistics import fmean

import pytest

from bot.manager import contacts
from bot.store.database import Database
from bot.tables import rating, standings
from bot.tables.events import Motion
from bot.tables.rating import Side
from games.registry import all_games
from tests.support.managed import Managed

TRICKS = ("leave", "join", "stall", "back", "hint", "kick", "end", "void", "pause", "erase")
GAMES = [(game.id, {}) for game in all_games()] + [("dice", {"knockout": "on"})]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    with closing(Database(f"sqlite:///{tmp_path_factory.mktemp('earns')}/paizhuo.db")) as database:
        database.migrate()
        yield database


class Evening:
    """Three people, who try a trick now and then. Each step is held against the promise."""

    def __init__(self, host, dice):
        self.host, self.dice = host, dice
        self.stalling, self.erased, self.aided = set(), set(), set()
        self.barred = set()  # who has left, or decided alone, with a rival at the table
        self.unaided_hands, self.seen = Counter(), Counter()

    def ratings(self):
        query = f"SELECT person, points FROM ratings WHERE chat_id = {self.host.group.chat}"
        return dict(self.host.rows(query))

    def step(self, trick_chance):
        host, before, rated = self.host, self.host.table, self.ratings()
        if self.dice.random() < trick_chance:
            self.try_a_trick(before)
        else:
            self.play_on(before)
        now = dict.fromkeys(host.people, rating.START) | self.ratings()
        gains = {
            p: now[p] - rated.get(p, rating.START) for p in host.people if p not in self.erased
        }
        if host.table.played == before.played:
            assert not any(gains.values()), "only a finished hand moves a rating"
        else:
            self.check_hand(gains)

    def check_hand(self, gains):
        [row] = self.host.rows("SELECT players, record FROM hands ORDER BY id DESC LIMIT 1")
        amounts = zip(json.loads(row.players), json.loads(row.record)["result"], strict=True)
        merits = {p: standings.merit(self.host.table.game, n) for p, n in amounts if p > 0}
        for person, gain in gains.items():
            others = [merit for other, merit in merits.items() if other != person]
            if person not in merits:
                assert gain == 0
            elif others and merits[person] < min(others):
                assert gain < 0, "a loss counts, wherever its player has gone"
                self.seen["a loss while gone"] += self.host.table.seat(person).gone
            elif person in self.aided:
                assert gain <= 0
                self.seen["help"] += 1
        self.aided = set()

    def play_on(self, table):
        host = self.host
        for row in host.owed():
            host.deliver(row)
        movers = [t.player for t in table.turns if table.seat(t.player).attends]
        if table.in_lobby or (table.paused and self.dice.random() < 0.7):
            self.stalling.clear()
            for person in set(host.people) - self.erased:
                host.ask(person, "vote", Motion("resume"))
            host.ask(table.opener, "deal")
        elif not table.paused and (mover := next((p for p in movers if p not in self.stalling), 0)):
            host.now += 1
            return host.move(
                mover, table.game.players["easy"](table.view(mover), table.legal(mover), self.dice)
            )
        if (wake_at := host.wake_at()) is not None:
            host.now = max(host.now, wake_at)
            due = [
                t
                for t in table.turns
                if t.alarms.get("think", host.now + 1) <= host.now and not t.secret
            ]
            self.aided |= {turn.player for turn in due if not table.paused}
            host.wake()
        return None

    def try_a_trick(self, table):
        host, trick = self.host, self.dice.choice(TRICKS)
        person = self.dice.choice([p for p in host.people if p not in self.erased] or [0])
        rivals = [
            s.player
            for s in table.people
            if s.attends and s.player != person and not s.score.out_after
        ]
        is_last = table.hand and (table.closing or table.dealt == table.most_hands)
        if trick in ("leave", "erase") and table.is_seated(person) and rivals and not is_last:
            self.barred.add(person)
        match trick:
            case "leave" | "back":
                host.ask(person, "leave" if trick == "leave" else "come_back")
                self.stalling.discard(person)
            case "join" if person:
                host.ask(person, "join", host.group)
            case "stall":
                self.stalling.add(person)
            case "hint" if table.is_seated(person) and table.legal(person):
                host.ask(person, "note_hint")
                self.aided.add(person)
            case "erase" if person:
                host.run(lambda work: contacts.forget(work, work.chat(person)), person)
                self.erased.add(person)
            case "kick" | "end" | "void" | "pause" if rivals and table.is_seated(person):
                self.vote(
                    table, person, Motion(trick, self.dice.choice(rivals) * (trick == "kick"))
                )

    def vote(self, table, person, motion):
        is_alone = not any(set(ayes) - {person} for ayes in table.votes.values())
        is_admin = self.dice.random() < 0.5
        is_carried = self.host.ask(person, "vote", motion, table.home * is_admin)
        if is_alone and motion.kind != "pause":
            self.seen[f"{motion.kind} alone"] += 1
            if table.is_race and (motion.kind == "kick" or person in standings.leaders(table)):
                assert not is_carried, "nobody removes a rival, or stops while ahead, on their own"
            if is_carried:
                self.barred.add(person)

    def check_title(self):
        table = self.host.table
        for winner in standings.winners(table):
            score = table.seat(winner).score
            assert winner not in self.barred
            assert 2 * (score.hands - score.stood_in) > max(s.score.hands for s in table.seats)
            self.seen["a title"] += 1
        self.seen["a title withheld"] += bool(self.barred.intersection(standings.leaders(table)))


@pytest.mark.slow
def test_only_play_earns_a_rating_or_a_title(database):
    seen = Counter()
    for game_id, options in GAMES:
        for seed in range(6):
            hands = None if options or seed % 3 == 2 else 3
            with closing(Managed(database, game_id, 3, hands=hands, seed=seed, **options)) as host:
                host.ask(host.people[0], "deal")
                evening, a_hand = (
                    Evening(host, Random(seed)),
                    host.table.game.moves_under(host.table.options, 3),
                )
                while not host.table.closed and host.table.played < 4:
                    evening.step(min(0.3, 3 / a_hand))
                evening.check_title()
                seen += evening.seen
    assert +seen == seen and seen.keys() == {
        "a loss while gone",
        "help",
        "kick alone",
        "end alone",
        "void alone",
        "a title",
        "a title withheld",
    }


def alone(*merits):
    return [Side([person], merit) for person, merit in enumerate(merits)]


def test_those_who_share_first_place_gain_most():
    gains = rating.gains(alone(0, 0, 0, -1, -2), dict.fromkeys(range(5), 1000), ())
    assert list(gains.values()) == [2.5, 2.5, 2.5, -2.5, -5]


def test_a_tie_among_equals_changes_nothing():
    assert not any(rating.gains(alone(1, 1, 1), dict.fromkeys(range(3), 1000), ()).values())


def test_equals_stay_close_and_the_better_player_rises():
    dice, gaps = Random(1), {0.5: [], 0.65: []}
    for chance, found in gaps.items():
        for _group in range(100):
            points = dict.fromkeys(range(2), 1000)
            for _hand in range(60):
                gains = rating.gains(alone(dice.random() < chance, 0.5), points, ())
                points = {person: points[person] + gains[person] for person in points}
            found.append(points[0] - points[1])
    assert fmean(map(abs, gaps[0.5])) < 50
    assert sum(gap > 0 for gap in gaps[0.65]) >= 90


async def test_twenty_tables_of_one_hand_earn_what_one_table_of_twenty_does(lite):
    async def throw_a_hand(group, mei, jon, table):
        """Jon bids what cannot be there, or challenges what must."""
        hand = lite.stored(table).current
        lite.time.elapsed += 20
        if hand.players[0] == lite.stored(table).seats[0].player:
            await mei.say(
                group, f"/move 2 {Counter(hand.hands[0] + hand.hands[1]).most_common(1)[0][0]}"
            )
            await jon.say(group, "/move challenge")
        else:
            await jon.say(group, "/move 10 ones")
            await mei.say(group, "/move challenge")

    group, mei, jon = await lite.table("dice hands=20")
    for _hand in range(20):
        await throw_a_hand(group, mei, jon, 1)
        await mei.say(group, "/deal")
    other = lite.group()
    for table in range(2, 22):
        for user, line in ((mei, "/play dice hands=1"), (jon, "/join"), (mei, "/deal")):
            await user.say(other, line)
        await throw_a_hand(other, mei, jon, table)
    at_one, at_twenty = lite.sql("SELECT points FROM ratings WHERE person = 1")
    assert 1070 < at_one[0] == at_twenty[0] < 1080


async def test_a_hand_played_from_hints_is_marked_and_gains_nothing(lite):
    group, mei, jon = await lite.table("dice hands=1")
    await mei.say(group, "/move 10 ones")
    await jon.say(group, "/hint")
    await jon.say(group, "/move challenge")
    assert "Had help, so gains no rating: Jon" in group.last("Totals").text
    assert lite.sql("SELECT points FROM ratings ORDER BY person") == [(995,), (1000,)]
    assert "– Jon 0 (1 hand by 🤖 or hints)" in group.last("is closed").text


@pytest.mark.parametrize("line", ["dice knockout=on", "dice hands=8"])
async def test_the_opener_needs_a_majority_to_remove_the_leader_and_so_does_the_leader_to_end(
    lite, line
):
    group, mei, jon = await lite.table(line)
    await mei.say(group, "/move 10 ones")
    await jon.say(group, "/move challenge")
    assert "It takes 1 more player" in await mei.say(group, "/kick Jon", is_admin=True)
    assert "It takes 1 more player" in await jon.say(group, "/end", is_admin=True)
    assert "🏆 Jon wins!" in await mei.say(group, "/end")


async def test_a_leader_who_walks_out_has_no_title_and_the_loser_keeps_the_loss(lite):
    group, mei, jon = await lite.table("dice hands=8")
    await mei.say(group, "/move 10 ones")
    await jon.say(group, "/move challenge")
    for user, line in ((jon, "/leave"), (mei, "/leave")):
        await user.say(group, line)
    assert "Jon is ahead, but cut the play short" in group.last().text and "🏆" not in group.text
    assert lite.sql("SELECT points FROM ratings ORDER BY person") == [(995,), (1005,)]


async def test_one_of_two_can_end_a_pause(lite):
    group, mei, jon = await lite.table("dice hands=8")
    await mei.say(group, "/pause")
    assert "running again" in await jon.say(group, "/resume")


async def test_a_leader_who_lets_their_own_pause_run_out_has_no_title(lite):
    group, mei, jon = await lite.table("dice hands=8")
    await mei.say(group, "/move 2 twos")
    await jon.say(group, "/move 10 ones")
    await mei.say(group, "/move challenge")
    await mei.say(group, "/pause")
    await lite.wait(86401)
    assert "Mei is ahead, but cut the play short" in group.last().text


async def test_a_leader_whom_the_others_remove_keeps_the_title(lite):
    group, mei, jon, ada = await lite.table("dice hands=8", ("Mei", "Jon", "Ada"))
    await mei.say(group, "/move 15 ones")
    await jon.say(group, "/move challenge")
    for user in (mei, ada):
        await user.say(group, "/kick Jon")
    assert standings.winners(lite.stored()) == [2, 3]


async def test_a_stand_in_for_a_moment_is_help(lite):
    group, mei, jon = await lite.table("dice hands=1")
    for line in ("/move autoplay", "/move autoplay off"):
        await jon.say(group, line)
    await mei.say(group, "/move 10 ones")
    await jon.say(group, "/move challenge")
    assert "gains no rating: Jon" in group.last("Totals").text


async def test_whoever_shares_first_place_but_not_the_win_is_told_why(lite):
    group, mei, jon, ada = await lite.table("dice hands=9", ("Mei", "Jon", "Ada"))
    await mei.say(group, "/move 15 ones")
    await jon.say(group, "/move challenge")
    for user in (jon, mei, ada):
        await user.say(group, "/leave")
    assert "🏆 Ada wins!\nJon drew level, but cut the play short." in group.last().text

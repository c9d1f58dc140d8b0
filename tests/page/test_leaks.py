"""Change what a viewer cannot see, and every byte that their page is sent stays the same."""

import itertools
from contextlib import asynccontextmanager
from random import Random

import pytest

from bot.tables.phases import Held
from games.contract.hands import Setup, cut, dealt, moves_of
from games.contract.moments import Moment
from games.contract.twins import is_secret, with_other_cards, with_other_secret
from games.registry import find_game
from tests.bot.test_secrets import sight
from tests.support.changpai import rigged
from tests.support.chat import World
from tests.support.new_database import prepare
from tests.support.page import KEY, URL, WorldPage, invitation, pages_of, play_on

NAMES = ("Mei", "Jon", "Ada")
_MOVES = 12
_worlds = itertools.count()


class Seated:
    """Three at their pages and a watcher, who is seat None, with a hand's cards dealt to them."""

    def __init__(self, world, group, users, pages):
        self.world, self.group, self.users, self.pages = world, group, users, pages

    async def move(self, seat, move):
        table, page = self.world.stored(), self.pages[seat]
        [data] = [data for data in page.moves if data.endswith(table.move_code(move))]
        await page.send(type="act", id=f"{seat}:{page.turn['serial']}", data=data)
        await self.world.settled()

    def timeline(self, seat):
        """It fills with the frames that the seat gets from now on, each with its time."""
        noted, time = [], self.world.time
        self.pages[seat].on_frame = lambda frame: noted.append((round(time.elapsed, 1), str(frame)))
        return noted

    async def ask_around(self, seat):
        """For all that a viewer can ask without making a move."""
        page = self.pages[seat]
        for data in ("/hint", "/scores", "/replay", "/verify", "count|1|1", "/move pass pass"):
            await page.send(type="act", id=data, data=data)
        await page.send(type="why", faces=page.hand[:3])
        await self.world.settled()


@asynccontextmanager
async def seated(folder, record, **policy):
    url = prepare(f"sqlite:///{folder}/{next(_worlds)}.db")
    async with World(url, page_url=URL, **policy) as world:
        group, *users = await world.table(record.game.id, NAMES)
        table = world.stored()
        table.hand.hands = [list(hand) for hand in record.deal.hands]
        table.hand.flips, table.hand.stock = list(record.deal.flips), list(record.deal.stock)
        await world.tamper("UPDATE tables SET document = :document", document=table.dump())
        await world.restart()
        users = [users[player - 1] for player in table.hand.players]
        public = group.with_button("Open the table").button("Open the table").app.url
        pages = dict(enumerate(await pages_of(group, *users)))
        pages[None] = await WorldPage(world, public).open()
        yield Seated(world, group, users, pages)


async def received(folder, record, viewers):
    """By each of these seats, while the hand is played on the page."""
    async with seated(folder, record, pacing=False) as at:
        for number, (seat, move) in enumerate(moves_of(record)):
            hand = at.world.stored().hand
            if hand and len(hand.moves) == number:  # or the host has made it, as it was forced
                await at.move(seat, move)
        for seat in viewers:
            await at.ask_around(seat)
        return {seat: at.pages[seat].received for seat in viewers}


def random_hand(game, seed):
    dice = Random(seed)
    at = Moment(dealt(Setup(find_game(game), 3), dice))
    while at.result is None and len(at.record.moves) < _MOVES:
        at = at.after(at.waiting[0], dice.choice(at.legal(at.waiting[0])))
    return at.record


def story(record, viewer):
    """A view after each move. How long another seat decides in secret is for the next test."""
    return [Moment(cut(record, moves)).view(viewer) for moves in range(len(record.moves) + 1)]


def twins_of(record, viewer):
    """One with other cards and one with another secret move, which look the same throughout."""
    at, seen = Moment(record), story(record, viewer)
    secrets = [n for n, (_seat, move) in enumerate(moves_of(record)) if is_secret(at.game, move)]
    others = (twin for number in secrets for twin in with_other_secret(at, number))
    for kind in (with_other_cards(at, [viewer]), others):
        fooling = (twin.moment.record for twin in kind if viewer in twin.fooled)
        yield from itertools.islice((r for r in fooling if story(r, viewer) == seen), 1)


@pytest.mark.parametrize("game", ["shuiyu", "wind", "changpai", "doudizhu", "dice"])
async def test_twin_hands_send_a_player_and_a_watcher_the_same_bytes(tmp_path, game):
    def twins_for_both(record):
        twins = {viewer: list(twins_of(record, viewer)) for viewer in (1, None)}
        return all(twins.values()) and (record, twins)

    hands = (random_hand(game, seed) for seed in range(20))
    longest_first = (
        cut(hand, len(hand.moves) - less)
        for hand in hands
        for less in (0, 1, 6)
        if less < len(hand.moves)
    )
    record, twins = next(filter(None, map(twins_for_both, longest_first)))
    usual = await received(tmp_path, record, twins)
    for viewer, others in twins.items():
        assert sum('"type":"table"' in frame for frame in usual[viewer]) > 1
        for twin in others:
            assert (await received(tmp_path, twin, twins))[viewer] == usual[viewer]


async def on_the_page(at):
    await at.world.wait(5)
    if at.pages[2].turn:
        await at.move(2, "pass")


async def timed_out(at):
    await at.world.wait(12.001)


async def in_the_chat(at):
    await at.world.wait(5)
    if at.users[2].prompts:
        await at.users[2].press(at.users[2].prompts[-1], "Pass")


async def go_deaf(at):
    at.pages[2].tells_of_turns = False


async def hide(at):
    await at.pages[2].set_visible(False)


async def ask_in_the_chat(at):
    await at.users[2].say(at.users[2], "/hand")


@pytest.mark.parametrize(
    ("before", "answer"),
    [
        (None, on_the_page),
        (None, timed_out),
        (go_deaf, in_the_chat),
        (hide, in_the_chat),
        (ask_in_the_chat, on_the_page),
    ],
)
async def test_a_claim_that_comes_to_nothing_looks_like_a_false_pause(tmp_path, before, answer):
    with_a_pair = rigged("5w", "", "55w", moves="0 discard 5w")
    *hands, third = with_a_pair.deal.hands
    *stock, one, other = with_a_pair.deal.stock
    swapped = {"hands": (*hands, (*third[:-2], one, other)), "stock": (*stock, *third[-2:])}
    without = with_a_pair._replace(deal=with_a_pair.deal._replace(**swapped))
    sights, waited = [], 0
    for record in (with_a_pair, without):
        async with seated(tmp_path, record) as at:
            world, timelines = at.world, [at.timeline(seat) for seat in (0, 1, None)]
            if before:
                await before(at)
            world.policy.dice.random = lambda record=record: 0.999 * (record is with_a_pair)
            await at.move(0, "discard 5w")
            table, started = world.stored(), world.host.clock.now()
            if record is without:
                table.phase = Held(table.phase.hand, started + waited)
                assert not table.turns
                change = "UPDATE tables SET document = :document, wake_at = :at"
                await world.tamper(change, document=table.dump(), at=table.wake_at())
            else:
                assert [turn.secret for turn in table.turns] == [True]
            await answer(at)
            waited = world.host.clock.now() - started
            await at.ask_around(None)
            assert at.pages[1].turn
            chats = [sight(at.group), *([s.message for s in u.messages[-1:]] for u in at.users[:2])]
            sights.append((timelines, chats))
    assert sights[0] == sights[1]


async def test_no_key_or_account_is_in_a_group_a_log_or_anothers_frame(paged, caplog):
    caplog.set_level("DEBUG", "bot")
    group, *users = await paged.table("shuiyu hands=1", NAMES[:2], paged.open, deal=False)
    public = group.with_button("Open the table").button("Open the table").app.url
    guest = await WorldPage(paged, await invitation(users[0], group)).open(name="Li")
    players = [*[await WorldPage(paged, public, user=user).open() for user in users], guest]
    watcher = await WorldPage(paged, public).open()
    await guest.press("Deal")
    for page in (*players, watcher):
        for data in ("share", "whom", "/invite", "/scores", "/say hello", "/nudge", "/kick Li"):
            await page.act(data if page is players[0] else data.replace("kick", "rules"))
    await play_on(paged, players, paged.records)

    accounts = [user.actor.user for user in users] + [guest.entry["guest"].partition(".")[0]]
    for page in (*players, watcher):
        others = "".join(frame for frame in page.received if '"type":"entered"' not in frame)
        assert not KEY.search(others) and not any(account in others for account in accounts)
    assert not KEY.search(f"{sight(group)} {watcher.received} {caplog.text}")
    assert all(KEY.fullmatch(page.entry["key"]) for page in players)

"""Every message of a seeded hand, as each platform would show it. No host and no database."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from adapters.discord.platform import DiscordPlatform
from adapters.telegram.platform import TelegramPlatform
from bot.delivery.fitting import fit
from bot.messages.board import Board
from bot.messages.draft import Draft
from bot.messages.results import Settlement
from bot.tables import page, play, seating
from bot.tables.events import HandSettled
from bot.tables.model import Venue
from bot.tables.profiles import Chat, Preferences
from bot.tables.setup import Setup
from games.composer import Composer
from games.options import read_options
from tests.support.table import GROUP, Bench

PLATFORMS = DiscordPlatform("token"), TelegramPlatform("1:token")
NAMES = ("Mei", "Jonathan Smith", "Ada", "欧阳小梅", "Maximilian", "Bo", "阿强", "Di", "Ed", "Flo")


class Scene(NamedTuple):
    kind: str  # prompt, board or settlement
    draft: Draft


def seated(game, people, rules=(), names=NAMES, seed=0, page_url=""):
    bench = Bench()
    bench.policy = replace(bench.policy, page_url=page_url)
    bench.policy.dice.seed(seed)
    setup = Setup(game, read_options(game.options, dict(rules)), 60, 12, True, True)
    for player, name in enumerate(names[:people], 1):
        bench.chats[player] = Chat(player, "chat", str(player), True, name, True, Preferences())
    bench.table = seating.new_table(1, bench.ctx, setup, 1, GROUP)
    page.follow_policy(bench.table, bench.ctx)
    for player in range(1, people + 1):
        seating.sit(bench.table, bench.ctx, player, Venue(GROUP))
    return bench


def scenes_of_a_hand(bench, seed=0, share=1.0):
    """A `share` of the turns, some with a move half made, and the end. Half the moves are sound."""
    dice, table, ctx = Random(seed), bench.table, bench.ctx
    happened = bench.deliver(play.deal(table, ctx))
    while not (settled := [event for event in happened if isinstance(event, HandSettled)]):
        if not table.turns:
            happened = bench.wake()
            continue
        turn = dice.choice(table.turns)
        seat, view, legal = (
            table.seat(turn.player),
            table.view(turn.player),
            table.legal(turn.player),
        )
        if dice.random() < share:
            board = Board(table, ctx)
            yield Scene("prompt", board.private(seat))
            yield Scene("board", board.public(ctx.chat(GROUP)))
            if later := [*Composer(board.presenter, view, legal, board.scene).screens][:-1]:
                turn.screen = table.move_code(dice.choice(later))
                yield Scene("prompt", board.private(seat))
        is_sound = seed % 2 and dice.random() < 0.9
        move = table.game.players["easy"](view, legal, dice) if is_sound else dice.choice(legal)
        table.current.part(turn.player).seen = len(view.events)
        happened = bench.deliver(play.make_move(table, ctx, turn.player, move))
    settlement = Settlement(settled[0], ctx)
    yield Scene("settlement", settlement.public())
    yield Scene("settlement", settlement.private(table.seat(settled[0].table.current.players[0])))


async def shown(draft, platform, renderer, language="en", *, pictures=True):
    reader = Chat(1, "chat", "1", True, "Mei", True, Preferences(language, pictures=pictures))
    return await fit(draft.for_reader(reader), platform, renderer, 1_800_000_000, editable=True)

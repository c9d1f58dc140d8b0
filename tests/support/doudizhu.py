"""Hands of Dou Dizhu from a few ranks."""

from random import Random

from games.doudizhu import GAME
from games.doudizhu.deck import DECK, in_order
from games.doudizhu.memory import Memory
from games.doudizhu.plays import ALL_CARDS, pack, play_of, spell
from games.game import Deal
from games.options import read_options
from games.records import Record


def record(*hands, stock="", moves="", **options):
    """Each hand and the stock begin with these ranks, and are filled up with the lowest left."""
    left = list(in_order(DECK))

    def take(rank):
        return left.pop([card[:-1] for card in left].index(rank.replace("T", "10")))

    piles = [list(map(take, ranks)) for ranks in (*hands, *[""] * (3 - len(hands)), stock)]
    for pile, size in zip(piles, (17, 17, 17, 3), strict=True):
        pile += [left.pop(0) for _card in range(size - len(pile))]
    *dealt, kept = map(tuple, piles)
    lines = [move.strip() for move in moves.split(",") if move.strip()]
    return Record(GAME, read_options(GAME.options, options), Deal(tuple(dealt), stock=kept), lines)


def after(*hands, **rest):
    return record(*hands, **rest).replay()


def ending(landlord, next_peasant, last_peasant, *moves):
    """The hand on turn and the memory, where these are the cards left and the landlord has led."""
    hands, memory = [pack(ranks) for ranks in (landlord, next_peasant, last_peasant)], Memory(0)
    # The other cards go first, one at a time and whatever the rules say, and the landlord's last.
    gone = list(spell(ALL_CARDS - sum(hands)))
    Random(0).shuffle(gone)
    spare = [20 - len(landlord), 17 - len(next_peasant), 17 - len(last_peasant)]
    for rounds_left in range(20, 0, -1):
        for player in range(3):
            is_due = spare[player] >= rounds_left - (player > 0) > 0
            memory.note(play_of(pack(gone.pop())) if is_due else None)
    memory.too_high = Memory(0).too_high  # those passes were no choice
    for move in moves:
        hands[memory.turn] -= pack(move)
        memory.note(play_of(pack(move)) if move else None)
    return hands[memory.turn], memory

"""Records with proofs, as a closed table exports them."""

from hashlib import sha256
from random import Random

from games.records import Record
from games.shuffle import commitment, shuffled

SECRET = "0123456789abcdef" * 4
FRESH = sha256(b"example").hexdigest()


def exported(setup, hand=1, secret=SECRET, table="12"):
    game, options, dice = setup.game, setup.options, Random(hand)
    deal = game.deal(shuffled(game.deck(options), secret, hand, FRESH), setup.players, options)
    state, moves = game.start(deal, options), []
    while waiting := game.waiting_on(state):
        move = dice.choice(game.legal(state, waiting[0]))
        game.apply(state, waiting[0], move)
        moves.append(f"{waiting[0]} {move}")
    record = Record(game, options, deal, moves).to_json(game.result(state))
    proof = {"commitment": commitment(secret), "fresh": FRESH, "secret": secret}
    return record | {"table": table, "hand": hand, "proof": proof}


def swap_cards(record):
    """Still a possible deal, but not the shuffle's."""
    first, second = record["hands"][:2]
    place = next(place for place, card in enumerate(first) if card != second[place])
    first[place], second[place] = second[place], first[place]
    return record

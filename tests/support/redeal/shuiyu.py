"""Changes all that a seat cannot see of a Shui Yu hand. What is seen comes from the rules."""

from collections import Counter

from games.cards import DECK
from games.game import Deal


def redeal(record, seat, dice):
    hands = list(record.deal.hands)
    moves = [(int(line.split()[0]), *line.split()[1:]) for line in record.moves]
    seen = {seat, *_shown(record, moves)}
    hidden = [other for other in range(len(hands)) if other not in seen]
    known = {card for other, hand in enumerate(hands) if other in seen for card in hand}
    stock = [card for card in DECK if card not in known]
    for other, hand in enumerate(hands):
        if other in hidden:
            hands[other] = _take_ordinary_hand(stock, dice)
        elif other != seat:
            hands[other] = tuple(dice.sample(hand, len(hand)))

    lines = []
    for mover, verb, *rest in moves:
        if verb == "split" and mover in hidden:
            rest = dice.sample(hands[mover], 2)
        elif verb in ("open", "cover") and mover != seat and not _all_chose(hands, moves):
            verb = dice.choice(["open", "cover"])
        lines.append(" ".join([str(mover), verb, *rest]))
    return record._replace(deal=Deal(tuple(hands)), moves=tuple(lines))


def _shown(record, moves):
    hands = record.deal.hands
    shown = {seat for seat, hand in enumerate(hands) if not _is_ordinary(hand)}
    if _all_chose(hands, moves):
        shown |= {mover for mover, verb, *_rest in moves if verb == "open"}
    if record.game.result(record.replay()) is not None:
        shown |= {int(rest[0]) for _mover, verb, *rest in moves if verb == "look"}
        shown |= {0 for _mover, verb, *_rest in moves if verb in ("look", "doubt")}
    return shown


def _all_chose(hands, moves):
    return len(moves) >= 2 * sum(map(_is_ordinary, hands)) - 1


def _is_ordinary(hand):
    return any(copies % 2 for copies in Counter(card[:-1] for card in hand).values())


def _take_ordinary_hand(stock, dice):
    dice.shuffle(stock)
    while not _is_ordinary(stock[:4]):
        dice.shuffle(stock)
    return tuple(stock.pop(0) for _card in range(4))

"""Changes what a seat of Dou Dizhu cannot see, for `paizhuo check`."""

from random import Random

from games.lookalikes import shuffle_within
from games.records import Record


def lookalike(record: Record, seat: int | None, dice: Random) -> Record | None:
    """The same play, with the other seats' unplayed cards shuffled among them."""
    state, (hands, _flips, stock) = record.replay(), record.deal
    if record.game.view(state, None).left:
        return None
    views = [record.game.view(state, other) for other in range(len(hands)) if other != seat]
    unseen = [card for view in views for card in view.cards if card not in stock]
    if state.landlord is None:
        unseen += stock
    return record._replace(deal=shuffle_within(record.deal, unseen, dice))

"""The checkable shuffle, as specified in docs/fair-deals.md."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def shuffled(deck: Sequence[str], secret: str, hand: int, fresh: str) -> list[str]:
    cards = list(deck)
    words = _words(secret, hand, fresh)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        # Words past the last whole multiple would favour the low positions.
        unbiased = 2**32 - 2**32 % choices
        other = next(word for word in words if word < unbiased) % choices
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def _words(secret: str, hand: int, fresh: str) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(secret.encode(), f"{hand}:{fresh}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)

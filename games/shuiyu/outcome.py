"""What a finished hand adds to statistics."""

from games.game import Figure, Outcome
from games.shuiyu.duels import BANKER, Duel
from games.shuiyu.rules import Hand
from games.shuiyu.strings import _

FIGURES = (
    Figure("duels_won", _("Duels won")),
    Figure("bluffs_worked", _("Bluffs that worked"), secret=True),
    Figure("bluffs_caught", _("Bluffs caught")),
    Figure("fish", _("Fish")),
    Figure("supreme", _("Supremes")),
)

_KINDS = {
    ("kill", "believe"): "kill believed",
    ("kill", "doubt"): "kill doubted",
    ("go", "believe"): "go believed",
    ("go", "doubt"): "go doubted",
    ("look", ""): "cover looked at",
    ("concede", ""): "cover conceded",
}

# By the call: the verdicts under which the claim behind it, the banker's or a cover, was a bluff.
_BLUFF_WHEN = {
    "kill": ("draw", "smaller"),
    "go": ("smaller",),
    "look": ("bigger", "draw"),
    "concede": ("bigger", "draw"),
}


def outcome(hand: Hand) -> Outcome:
    """A seat wins the hand if its duels cost the other side more than they cost it."""
    figures: list[dict[str, int]] = [{kind: 1} if kind else {} for kind in hand.specials]
    kinds = []
    winners = []
    banker_gain = 0
    for duel in hand.duels:
        kinds.append(_kind(hand, duel.seat))
        banker_gain += duel.stake
        if duel.stake < 0:
            winners.append(duel.seat)
        for seat, figure in _feats(hand, duel):
            figures[seat][figure] = figures[seat].get(figure, 0) + 1
    if banker_gain > 0:
        winners.insert(0, BANKER)
    return Outcome(tuple(winners), tuple(dict.fromkeys(kinds)), tuple(figures))


def _kind(hand: Hand, seat: int) -> str:
    if hand.calls[seat]:
        return _KINDS[hand.calls[seat], hand.replies[seat]]
    return "supreme" if "supreme" in (hand.specials[BANKER], hand.specials[seat]) else "fish"


def _feats(hand: Hand, duel: Duel) -> list[tuple[int, str]]:
    seat, call = duel.seat, hand.calls[duel.seat]
    feats = [(seat if duel.stake < 0 else BANKER, "duels_won")] if duel.stake else []
    if call and hand.verdict(seat) in _BLUFF_WHEN[call]:
        bluffer, other = (BANKER, seat) if hand.replies[seat] else (seat, BANKER)
        caught = call == "look" or hand.replies[seat] == "doubt"
        feats.append((other, "bluffs_caught") if caught else (bluffer, "bluffs_worked"))
    return feats

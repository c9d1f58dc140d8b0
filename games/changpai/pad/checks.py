"""Refuses an entry that no hand can give, and says why."""

from collections import Counter

from games.changpai.cards import COPIES, FULL_HAND, SETS, WENQIAN, WILD, WILDS, Kind
from games.changpai.count import WIN_HU, Doubling
from games.changpai.counter import count_paper
from games.changpai.holdings import Form
from games.changpai.house_rules import HouseRules
from games.changpai.names import cards, sign
from games.changpai.pad.counts import paper_of, style_of, sure_sets, winning_sets
from games.changpai.pad.entry import Entry
from games.changpai.strings import _
from games.errors import Refusal

MOST_WENQIAN = 4  # more are worth no more
_NATURAL_CARDS = {
    Form.PAIR: 2,
    Form.PENG: 3,
    Form.THREE: 3,
    Form.EXPOSED_KONG: 4,
    Form.FOUR: 4,
    Form.WILD_THREE: 0,
}


def check(entry: Entry) -> None:
    for seat in entry.counted:
        given = entry.facts.seats[seat]
        if given.figure is not None:
            _check_figure(entry, seat, given.figure)
        elif not given.typed:
            _check_size(entry, seat)
        elif entry.has_generals:
            _check_typed(entry, seat)
    _check_deck(entry)
    if entry.facts.winner is not None and entry.facts.manner.is_done:
        _check_style(entry)


def _check_figure(entry: Entry, seat: int, hu: int) -> None:
    limit = entry.rules.limit
    if limit is not None and hu > limit:
        raise Refusal(_("The limit at this table is {limit} hu.", limit=limit))
    if seat == entry.facts.winner and hu <= WIN_HU and hu != limit:
        raise Refusal(
            _("{name} has {hu} hu, which is too few for a win.", name=entry.names[seat], hu=hu)
        )


def _check_size(entry: Entry, seat: int) -> None:
    held = entry.facts.seats[seat].held
    size = sum(2 if one.form is Form.PAIR else 3 for one in held)
    size += _cards_for_wenqian(entry, seat).total()
    if size > FULL_HAND:
        raise Refusal(
            _("That would give {name} eight sets, and a hand has seven.", name=entry.names[seat])
        )
    if size == FULL_HAND and seat != entry.facts.winner:
        raise Refusal(_("That would be 23 cards, and {name} did not win.", name=entry.names[seat]))
    threes = [one.kind for one in held if one.form in (Form.THREE, Form.WILD_THREE)]
    natural = [one.kind for one in held if one.form is Form.THREE]
    if entry.rules.spread and any(threes.count(kind) > 1 for kind in natural):
        raise Refusal(_("Under these rules a kind counts once. Keep its three without wilds."))


def _check_typed(entry: Entry, seat: int) -> None:
    facts, paper, name = entry.facts, paper_of(entry, seat), entry.names[seat]
    if HouseRules.of(paper.options) != entry.rules:
        raise Refusal(_("The pad has its own rules. Send the hand without any."))
    if sorted(paper.flips) != sorted(facts.flips):
        raise Refusal(
            _("The typed hand names other generals than {cards}.", cards=cards(facts.flips))
        )
    if seat != facts.winner and paper.winning is not None:
        raise Refusal(_("{name} did not win, so the hand has no winning card.", name=name))
    if seat == facts.winner and paper.winning is None:
        raise Refusal(_("To count a win, name the winning card, like `--win 2b`."))
    if seat == facts.winner and paper.self_drawn and facts.ending == "discard":
        raise Refusal(_("The typed hand is self-drawn, but {name} won on a discard.", name=name))
    if paper.early - {Doubling.DEALT_READY if seat else Doubling.FIRST_23}:
        raise Refusal(
            _("`first-23` is for a dealer who won, and `dealt-ready` for another winner.")
        )
    count_paper(paper)


def _check_deck(entry: Entry) -> None:
    """Wenqian and threes with a wild take what copies are left, and wilds for the rest."""
    natural = Counter(entry.facts.flips)
    for_wenqian: Counter[Kind] = Counter()
    wild_threes: Counter[Kind] = Counter()
    for seat in entry.counted:
        natural += _natural_cards(entry, seat)
        for_wenqian += _cards_for_wenqian(entry, seat)
        wild_threes.update(k for form, k in entry.facts.seats[seat].held if form is Form.WILD_THREE)
    wilds = natural.pop(WILD, 0)
    for kind in sorted(natural | for_wenqian | wild_threes):
        wanted = natural[kind] + for_wenqian[kind] + 3 * wild_threes[kind]
        shown = natural[kind] if entry.rules.wilds == "on" else wanted
        if shown > COPIES:
            raise Refusal(
                _(
                    "That makes {n} of {card} among the players and the generals, and the deck "
                    "has four.",
                    n=shown,
                    card=sign(kind),
                )
            )
        wilds += max(wild_threes[kind], wanted - COPIES)
    if wilds > WILDS:
        raise Refusal(
            _("That makes {n} bonus cards among the players, and the deck has five.", n=wilds)
            if entry.rules.wilds == "bonus"
            else _("That takes {n} wilds, and the deck has five.", n=wilds)
        )


def _check_style(entry: Entry) -> None:
    manner, rules, style = entry.facts.manner, entry.rules, style_of(entry)
    sets, sure = winning_sets(entry), sure_sets(entry)
    wenqian = WILDS if manner.wenqian == MOST_WENQIAN else manner.wenqian
    if style == "qing" and sure:
        raise Refusal(
            _("A qing is all runs, and this hand has a set of {card}.", card=sign(sure[0].kind))
        )
    if style == "ta" and not sets:
        raise Refusal(_("A ta has at least one three or kong. With runs alone it is a qing."))
    if style == "ta" and len(sure) + manner.wenqian == SETS:
        raise Refusal(_("Seven threes, kongs or wenqian are a piao."))
    if style == "piao" and len(sets) + wenqian < SETS:
        raise Refusal(
            _(
                "A piao has seven threes, kongs or wenqian, and this hand has {n}.",
                n=len(sets) + manner.wenqian,
            )
        )
    if style == "piao" and manner.yazi and not (wenqian or rules.single_wait):
        raise Refusal(_("A yazi completes a run, and this hand has none."))


def _natural_cards(entry: Entry, seat: int) -> Counter[Kind]:
    given = entry.facts.seats[seat]
    if given.typed:
        paper = paper_of(entry, seat)
        return Counter(paper.concealed + [kind for laid in paper.laid for kind in laid.cards])
    kinds = [kind for form, kind in given.held for _copy in range(_NATURAL_CARDS[form])]
    return Counter(kinds + [WILD] * given.aside)


def _cards_for_wenqian(entry: Entry, seat: int) -> Counter[Kind]:
    """Those that the seat's holdings do not account for."""
    if seat != entry.facts.winner:
        return Counter()
    threes = [kind for form, kind in entry.facts.seats[seat].held if form is Form.THREE]
    spread = Counter(threes * 3 if entry.rules.spread else ())
    return Counter(WENQIAN * entry.facts.manner.wenqian) - spread

"""Counts a hand played with paper cards, or says why it cannot be."""

from collections import Counter
from typing import NamedTuple

from games.changpai.cards import (
    COPIES,
    FULL_HAND,
    KINDS,
    NAMES,
    ONE,
    SETS,
    WILD,
    WILDS,
    Flips,
    Kind,
    copies,
    pack,
    whole_kinds,
)
from games.changpai.count import Cards, Count, Doubling, count_loser, count_winner
from games.changpai.count_sheet import count_lines, headline, sets_lines, sets_picture
from games.changpai.distance import Goal, lacking
from games.changpai.holdings import Form, Tariff
from games.changpai.house_rules import OPTIONS, PRESETS, HouseRules
from games.changpai.names import COMMA, as_typed, cards
from games.changpai.paper import Paper, read_paper
from games.changpai.shapes import is_complete, waits
from games.changpai.strings import _
from games.errors import Refusal
from games.options import Options, changed_options, describe_options
from games.presentation import Sheet
from games.text import Text, fold, join, plain

USAGE = _(
    "Give the cards, the flips and, for a winner, the winning card:\n"
    "`/score 123b 456t 789t 456w 999b 55t (777w) [RRRR]! flips {flips} win 2b self-drawn`\n"
    "t is strings, b coins, w myriads; Q thousand, R red flower, H white flower; * or x a wild."
    " (777w) is a peng, (7777w) an exposed kong and [7777w] a concealed one. A ! marks a kind"
    " of which you were dealt every copy.\n"
    "To count by other rules, add `classic`, `nantong` or `rugao`."
)
_EXAMPLE_FLIPS = (KINDS["2w"], KINDS["3w"])


class Counted(NamedTuple):
    total: Count
    flips: Flips
    options: Options
    assumed_drawn: tuple[Kind, ...]  # kinds on which a `!` would change the count
    if_dealt: int  # the hu with a `!` on all of those

    def sheet(self) -> Sheet:
        count, flips = self.total, self.flips
        lines: list[Text] = [
            _.plural(
                "**{count}** · general {cards}",
                "**{count}** · generals {cards}",
                len(flips),
                count=headline(count),
                cards=cards(flips),
            )
        ]
        if changed_options(OPTIONS, self.options):
            rules = describe_options(OPTIONS, PRESETS, self.options)
            lines.append(_("Rules: {rules}", rules=join(rules, " · ")))
        lines += sets_lines(count.win, flips) if count.win else [_("Counted as not having won.")]
        lines += count_lines(count, flips)
        if self.assumed_drawn:
            lines.append(
                _(
                    "I assumed that you were not dealt every copy of {cards}. If you were, put"
                    " `!` after them: that makes {hu} hu.",
                    cards=join([as_typed([kind]) for kind in self.assumed_drawn], COMMA),
                    hu=self.if_dealt,
                )
            )
        return Sheet(lines, sets_picture(count.win, count.aside, flips) if count.win else ())

    def to_json(self) -> dict[str, object]:
        count, win = self.total, self.total.win
        return {
            "hu": count.hu,
            "kind": win.style if win else None,
            "bottom": count.bottom,
            "wenqian": win.wenqian if win else 0,
            "yazi": bool(win and win.yazi),
            "assumed_not_dealt": [NAMES[kind] for kind in self.assumed_drawn],
            "lines": [plain(line) for line in self.sheet().lines],
        }


def count_typed_hand(typed: str, options: Options | None = None) -> Sheet:
    if not fold(typed):
        generals = HouseRules.of(options or {}).generals
        raise Refusal(USAGE.filled(flips=as_typed(_EXAMPLE_FLIPS[:generals])))
    return count_paper(read_paper(typed, options)).sheet()


def count_paper(paper: Paper) -> Counted:
    rules = HouseRules.of(paper.options)
    _check_deck(paper, rules)
    held = _cards(paper, rules)
    _check_size(paper, held)
    _check_early(paper, rules)
    could_be_dealt = _could_be_dealt(paper)
    if wrong := paper.dealt - could_be_dealt:
        raise Refusal(
            _(
                "The `!` after {card} cannot be right. It says that you were dealt every copy that"
                " is not flipped, so you hold them all and claimed none.",
                card=as_typed([min(wrong)]),
            )
        )

    def count(dealt: frozenset[Kind]) -> Count:
        mine = held._replace(tariff=held.tariff._replace(dealt=dealt))
        if paper.winning is None:
            return count_loser(mine, rules)
        return count_winner(mine, paper.winning, paper.self_drawn, rules)

    # Marks can only add, so a best reading that needs no further mark is the best without any.
    at_best = count(could_be_dealt)
    open_kinds = {holding.kind for holding in at_best.holdings if holding.dealt} - paper.dealt
    counted = count(held.tariff.dealt) if open_kinds else at_best
    assumed = tuple(sorted(open_kinds)) if at_best.hu != counted.hu else ()
    return Counted(counted, held.tariff.flips, paper.options, assumed, at_best.hu)


def _check_deck(paper: Paper, rules: HouseRules) -> None:
    if len(paper.flips) != rules.generals:
        raise Refusal(
            _("Name the one flipped card, like `--flips 2w`. For two, add `generals=2`.")
            if rules.generals == 1
            else _("Name the two flipped cards, like `--flips 2w,3w`. For one, add `rugao`.")
        )
    if WILD in paper.flips:
        raise Refusal(
            _("A wild is never a general: it goes under the stock and another is flipped.")
        )
    seen = Counter(paper.concealed + paper.flips + [k for laid in paper.laid for k in laid.cards])
    wilds, in_deck = seen.pop(WILD, 0), 0 if rules.wilds == "off" else WILDS
    if wilds > in_deck:
        raise Refusal(
            _("Too many wilds: you have {n}, and the deck has {most}.", n=wilds, most=in_deck)
        )
    kind, most = seen.most_common(1)[0]
    if most > COPIES and kind in paper.flips:
        raise Refusal(
            _(
                "That makes {n} of {card} with the flip, and the deck has four.",
                n=most,
                card=as_typed([kind]),
            )
        )
    if most > COPIES:
        raise Refusal(
            _("That makes {n} of {card}, and the deck has four.", n=most, card=as_typed([kind]))
        )


def _cards(paper: Paper, rules: HouseRules) -> Cards:
    aside = paper.concealed.count(WILD) if rules.wilds == "bonus" else 0
    tariff = Tariff(tuple(paper.flips), frozenset(paper.dealt))
    hand = pack(paper.concealed) - aside * ONE[WILD]
    return Cards(hand, tuple(paper.laid), tariff, aside, next(iter(paper.early), None))


def _check_size(paper: Paper, held: Cards) -> None:
    size = len(paper.concealed) - held.aside + 3 * len(paper.laid)
    if paper.winning is None:
        if paper.self_drawn or (size == FULL_HAND and is_complete(held.hand)):
            raise Refusal(_("To count a win, name the winning card, like `--win 2b`."))
        if size != FULL_HAND - 1:
            raise Refusal(
                _(
                    "A hand that did not win has 22 cards, a kong counting as three. This has {n}.",
                    n=size,
                )
            )
    elif size == FULL_HAND - 1 and (wanted := [k for k in waits(held.hand) if k != WILD]):
        raise Refusal(
            _(
                "The hand is one card short: it waits on {cards}. List the winning card among the"
                " others too.",
                cards=join([as_typed([kind]) for kind in wanted], _(" or ")),
            )
        )
    elif size != FULL_HAND:
        raise Refusal(
            _("A winning hand has 23 cards, a kong counting as three. This has {n}.", n=size)
        )
    else:
        _check_win(paper.winning, paper.self_drawn, held)


def _check_win(winning: Kind, self_drawn: bool, held: Cards) -> None:
    if not copies(held.hand, winning):
        raise Refusal(
            _(
                "The winning card, {card}, must be among the concealed cards.",
                card=as_typed([winning]),
            )
        )
    if winning == WILD and not self_drawn:
        raise Refusal(_("A discarded wild cannot be claimed. If you drew it, add `--self-drawn`."))
    if not is_complete(held.hand):
        raise Refusal(
            _.plural(
                "These cards are not seven sets and a pair: {n} card would have to change.",
                "These cards are not seven sets and a pair: {n} cards would have to change.",
                lacking(held.hand, Goal(SETS - len(held.laid))),
            )
        )


def _check_early(paper: Paper, rules: HouseRules) -> None:
    if not paper.early:
        return
    if not rules.doubles:
        raise Refusal(_("An early win doubles only under `nantong`, `rugao` or `doubles=on`."))
    if paper.winning is None or len(paper.early) > 1:
        raise Refusal(
            _("`first-23` is for a dealer who won, and `dealt-ready` for another winner.")
        )
    if Doubling.FIRST_23 in paper.early and paper.laid:
        raise Refusal(_("A win on the first 23 cards has no laid set."))
    if any(laid.form is not Form.FOUR for laid in paper.laid):
        raise Refusal(_("A hand that claimed a peng or kong does not count as dealt ready."))


def _could_be_dealt(paper: Paper) -> frozenset[Kind]:
    kongs = [kind for laid in paper.laid if laid.form is Form.FOUR for kind in laid.cards]
    whole = whole_kinds(pack(paper.concealed + kongs), tuple(paper.flips))
    # A dealer can win on the last card dealt, so only a claimed card rules its kind out.
    return whole if paper.self_drawn else whole - {paper.winning}

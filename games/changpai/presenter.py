"""How a Changpai table reads: events, the board, the buttons and the settlement."""

from collections.abc import Collection, Sequence

from games.changpai.cards import HONOURS, NATURALS, SEATS, THREE_OLDS, Flips, family, group, unpack
from games.changpai.count import Payment, balances, stake
from games.changpai.count_sheet import count_lines, headline, sets_lines, sets_picture
from games.changpai.hand_sheet import CLAIM_NAMES, hand_sheet
from games.changpai.house_rules import HouseRules
from games.changpai.moves import BUY, DISCARD, PARTS, STAY
from games.changpai.names import COMMA, card, cards, laid_set, marked, sign
from games.changpai.rule_pages import pages
from games.changpai.spread import picks, spread
from games.changpai.strings import _
from games.changpai.view import Event, View
from games.composer import ROOM
from games.options import Options
from games.presentation import Choice, Face, Page, Presenter, Scene, Sheet, Spread, detail, pictured
from games.rows import in_rows
from games.text import Text, join

_ROW = 5
_EVENTS = {
    "buy": _("{name} **buys**"),
    "stay": _("{name} stays"),
    "discard": _("{name} discards the {card}"),
    "peng": _("{name} takes the {card} for a **peng**"),
    "kong": _("{name} takes the {card} for a **kong**"),
    "added kong": _("{name} adds the {card} to a peng: a **kong**"),
    "concealed kong": _("{name} lays a concealed **kong** of the {card}"),
    "aside": _("{name} lays a bonus card aside"),
    "win": _("{name} **wins** on the discarded {card}"),
    "self-drawn": _("{name} **wins**, self-drawn, on the {card}"),
    "washout": _("The stock is empty: the hand is washed out"),
}


class ChangpaiPresenter(Presenter[View]):
    summary = _("Draw and discard to seven sets and a pair, with the long cards of Nantong.")
    rules = pages(HouseRules.of({}))

    def rules_under(self, options: Options) -> Sequence[Page]:
        return pages(HouseRules.of(options))

    def event(self, event: Event, scene: Scene) -> Text:
        return _EVENTS[event.act].filled(name=scene.names[event.seat], card=card(event.kind))

    def board(self, view: View, scene: Scene) -> Sequence[Text]:
        if view.is_buying:
            return [
                _("**{name}** (dealer)", name=scene.names[0]),
                _(
                    "Before any card is seen, all three **buy** or **stay**. What two players"
                    " settle is doubled if one of them bought, and tripled if both did."
                ),
            ]
        seats = [_seat(view, seat, scene.names[seat]) for seat in range(SEATS)]
        discards = [
            detail(_("{name} discarded {cards}", name=name, cards=cards(kinds)))
            for name, kinds in zip(scene.names, view.discards, strict=False)
            if kinds
        ]
        stock = _("Stock: {n}", n=view.stock)
        return [
            pictured(generals_line(view.flips)),
            join([stock, *filter(None, seats)], " · "),
            *discards,
        ]

    def board_choices(self, view: View) -> Sequence[Choice]:
        return [Choice(CLAIM_NAMES[move], move) for move in (BUY, STAY)] if view.is_buying else ()

    def cards(self, view: View) -> Text:
        if view.is_buying:
            return _("face down")
        laid = [laid_set(one, view.flips) for one in view.cards.laid]
        return join([cards(unpack(view.hand)), *laid], " · ")

    def hand(self, view: View, legal: Sequence[str], scene: Scene) -> Sheet:
        return hand_sheet(view, legal, scene)

    def choices(self, view: View, legal: Sequence[str], scene: Scene) -> Sequence[Sequence[Choice]]:
        calls = [Choice(_label(view, m), m) for m in legal if PARTS[m][0] != DISCARD]
        discards = [Choice(_label(view, m), m) for m in legal if PARTS[m][0] == DISCARD]
        if len(legal) > ROOM:  # a complete hand of 23 different cards
            return in_rows(calls, _ROW)
        # Calls get rows of their own where there is room, so that a slip does not throw a win away.
        if len(in_rows(calls, _ROW)) * _ROW + len(discards) <= ROOM:
            return in_rows(calls, _ROW) + in_rows(discards, _ROW)
        return in_rows(calls + discards, _ROW)

    def taps(self, view: View, move: str) -> Sequence[Text]:
        label = _label(view, move)
        return (_("Discard instead"), label) if PARTS[move][0] == DISCARD else (label,)

    def picks(self, view: View, move: str) -> Sequence[Sequence[Face]]:
        return picks(move)

    def spread(self, view: View, legal: Sequence[str], scene: Scene) -> Spread:
        return spread(view, legal, scene)

    def settlement(self, view: View, scene: Scene) -> Sheet:
        assert view.ending
        winner, counts, payments = view.ending
        lines = [_verdict(view, scene)]
        if winner is None and view.rules.washout == "void":
            return Sheet([*lines, _("Nobody scores.")])
        lines += [pictured(generals_line(view.flips)), ""]
        everyone_counts = winner is None or view.rules.settle == "difference"
        for seat in sorted(range(SEATS), key=lambda seat: seat != winner):
            count = counts[seat]
            if count.win or everyone_counts:
                name = scene.names[seat]
                lines.append(_("**{name}: {count}**", name=name, count=headline(count)))
                lines += map(pictured, sets_lines(count.win, view.flips) if count.win else ())
                lines += map(detail, count_lines(count, view.flips) if count.hu else ())
        lines += ["", *payment_lines(payments, view.buyers, scene.names)]
        if winner is None or not (win := counts[winner].win):
            return Sheet(lines)
        return Sheet(lines, sets_picture(win, counts[winner].aside, view.flips))


def _seat(view: View, seat: int, name: Text) -> Text:
    """Empty if there is nothing to say of it."""
    title = _("**{name}** (dealer)", name=name) if seat == 0 else _("**{name}**", name=name)
    shown: list[Text] = [_("bought")] if seat in view.buyers else []
    shown += [laid_set(laid, view.flips) for laid in view.laid[seat]]
    if view.aside[seat]:
        shown.append(_.plural("{n} bonus card", "{n} bonus cards", view.aside[seat]))
    return join([title, join(shown, COMMA)]) if shown else title if seat == 0 else ""


def _verdict(view: View, scene: Scene) -> Text:
    seat, act, kind = view.events[-1]
    if act == "washout":
        return _("The stock ran out before anyone won.")
    if act == "self-drawn":
        return _("{name} drew the {card}, and won.", name=scene.names[seat], card=card(kind))
    discarder = scene.names[view.events[-2].seat]
    return _(
        "{name} won on the {card}, discarded by {other}.",
        name=scene.names[seat],
        card=card(kind),
        other=discarder,
    )


def payment_lines(
    payments: Sequence[Payment], buyers: Collection[int], names: Sequence[Text]
) -> list[Text]:
    gains = [f"{gain:+}" if gain else "0" for gain in balances(payments)]
    results = [join(pair) for pair in zip(names, gains, strict=False)]
    return [
        *(detail(_payment(payment, buyers, names)) for payment in payments),
        _("This hand: {results}", results=join(results, " · ")),
    ]


def _payment(payment: Payment, buyers: Collection[int], names: Sequence[Text]) -> Text:
    payer, payee, points = payment
    line = _("{payer} gives {payee} {n} points", payer=names[payer], payee=names[payee], n=points)
    times = stake(payer, payee, buyers)
    if times == 1:
        return line
    return _("{payment} ({n} × {times} for buying)", payment=line, n=points // times, times=times)


def generals_line(flips: Flips) -> Text:
    if len(flips) == 1:
        return _one_general(flips)
    # 9t is an old general, so "every 9" would be wrong.
    families = [
        _("every {number}", number=n) if 0 < n < 9 else cards(k for k in NATURALS if family(k) == n)
        for n in dict.fromkeys(map(family, flips))
    ]
    return _(
        "Worth most ★ {generals} · more ☆ {families}",
        generals=cards(flips),
        families=join(families, COMMA),
    )


def _one_general(flips: Flips) -> Text:
    first = group(flips[0]) + 1
    favoured = [_("every {number}", number=f"{first}-{first + 3}-{first + 6}")]
    olds = [cards(sorted(THREE_OLDS))] if flips[0] >= HONOURS else []
    return _(
        "Worth most ★ {generals} · more ☆ {families}",
        generals=cards(flips),
        families=join([*olds, *favoured], COMMA),
    )


def _label(view: View, move: str) -> Text:
    verb, kind = PARTS[move]
    if kind is None:
        return CLAIM_NAMES[verb]
    if verb != DISCARD:
        return _("Kong {card}", card=sign(kind))
    name = marked(kind, view.flips)
    return join(["»", name], "") if kind == view.drawn else name

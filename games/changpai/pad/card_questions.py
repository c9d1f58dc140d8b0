"""The questions about cards. Thirty kinds do not fit one message, so the number comes first."""

from collections.abc import Callable

from games.changpai.cards import COINS, MYRIADS, STRINGS, THREE_OLDS, WILDS, Kind
from games.changpai.holdings import Form
from games.changpai.names import card, marked, sign
from games.changpai.pad.counts import maybe_dealt
from games.changpai.pad.entry import Entry, Held
from games.changpai.pad.wording import held_name
from games.changpai.strings import _
from games.rows import in_rows
from games.scorekeeper import Answer, Question
from games.text import Text, join

_BY_NUMBER = [(STRINGS + n, COINS + n, MYRIADS + n) for n in range(9)]


def general(entry: Entry) -> Question:
    flips = entry.facts.flips
    if entry.rules.generals == 1:
        asked = _("**Which card is the general?**")
    elif flips:
        asked = _("**Which card is the second general?**")
    else:
        asked = _("**Which card is the first general?**")

    def flipped(kind: Kind) -> Answer:
        return entry.but(flips=(*flips, kind)).answer(card(kind))

    if entry.facts.choosing:
        return Question([asked], [[flipped(kind)] for kind in entry.facts.choosing])
    lines: list[Text] = [join([asked, _("Tap its number.")])]
    rows = _numbers(entry, flipped)
    if not flips:
        names = join(entry.names, " · ")
        lines.append(_("If you have counted, send `/pad 90 20 0`: the hu of {names}.", names=names))
        rows.append([other_dealer(entry)])
    return Question(lines, rows)


def other_dealer(entry: Entry) -> Answer:
    return Entry(entry.party).answer(_("Another dealer"))


def holdings(entry: Entry, seat: int) -> Question:
    if entry.facts.choosing:
        return _form(entry, seat)
    if entry.facts.is_removing:
        return _removal(entry, seat)
    flips, name = entry.facts.flips, entry.names[seat]
    rows = _numbers(entry, lambda kind: entry.but(choosing=(kind,)).answer(marked(kind, flips)))
    if entry.facts.seats[seat].held:
        rows[-1].append(entry.but(is_removing=True).answer(_("Remove")))
    lines: list[Text] = [
        _("**Which threes and fours has {name}?** Tap the number of each.", name=name),
        *_advice(entry, seat),
    ]
    if entry.rules.wilds == "bonus":
        lines.append(_("When there are no more, tap ✓ with the number of bonus cards."))
        done = [entry.with_seat(seat, aside=n, is_done=True) for n in range(WILDS + 1)]
        rows += in_rows([each.answer(_("✓ {n} bonus", n=n)) for n, each in enumerate(done)], 3)
    else:
        rows.append([entry.with_seat(seat, is_done=True).answer(_("✓ No more"), primary=True)])
    lines.append(_("Or send `/pad` with the hu, or with the whole hand as for `/score`."))
    return Question(lines, rows)


def dealt(entry: Entry, seat: int) -> Question | None:
    kind = next(iter(maybe_dealt(entry, seat)), None)
    if kind is None:
        return None
    known = entry.facts.seats[seat].dealt
    row = [
        entry.with_seat(seat, dealt=known | {kind: was}).answer(label)
        for was, label in ((True, _("All dealt")), (False, _("Drew some later")))
    ]
    name = entry.names[seat]
    return Question(
        [_("**Was {name} dealt all those {card} at the start?**", name=name, card=sign(kind))],
        [row],
    )


def _numbers(entry: Entry, unsuited: Callable[[Kind], Answer]) -> list[list[Answer]]:
    numbers = [
        entry.but(choosing=kinds).answer(number) for number, kinds in enumerate(_BY_NUMBER, 1)
    ]
    return [numbers[:5], numbers[5:], [unsuited(kind) for kind in sorted(THREE_OLDS)]]


def _advice(entry: Entry, seat: int) -> list[Text]:
    flips, rules = entry.facts.flips, entry.rules
    advice: list[Text] = []
    if len(set(flips)) < len(flips):
        advice.append(_("A pair of {card} counts too.", card=sign(flips[0])))
    if seat == entry.facts.winner:
        advice.append(
            _("Include the winning card. Threes count even where they lie in runs.")
            if rules.spread
            else _("Include the winning card, and only the sets of the winning hand.")
        )
    return advice


def _form(entry: Entry, seat: int) -> Question:
    facts = entry.facts
    forms = [Form.PENG, Form.THREE, Form.EXPOSED_KONG, Form.FOUR]
    lines: list[Text] = [
        _("**What has {name}?**", name=entry.names[seat]),
        _("Peng and kong: made with a discard. Three and four: concealed."),
    ]
    if seat == facts.winner:
        lines.append(_("A three made by the winning card, or a four never laid, is a three."))
        forms += [Form.WILD_THREE] if entry.rules.wilds == "on" else []

    def added(form: Form, kind: Kind) -> Answer:
        is_pair = form is Form.THREE and facts.flips.count(kind) == 2
        held = Held(Form.PAIR if is_pair else form, kind)
        more = entry.with_seat(seat, held=(*facts.seats[seat].held, held))
        return more.answer(held_name(held, facts.flips))

    return Question(lines, [[added(form, kind) for kind in facts.choosing] for form in forms])


def _removal(entry: Entry, seat: int) -> Question:
    held, flips = entry.facts.seats[seat].held, entry.facts.flips
    answers = [
        entry.with_seat(seat, held=held[:at] + held[at + 1 :]).answer(held_name(one, flips))
        for at, one in enumerate(held)
        if one not in held[:at]
    ]
    return Question([_("**Which one shall I remove?**")], in_rows(answers, 3))

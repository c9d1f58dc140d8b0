"""An entry in words: how far it has come and, once it is complete, its count and settlement."""

from games.changpai.cards import SEATS
from games.changpai.count import balances, payments
from games.changpai.count_sheet import count_lines, headline, sets_lines
from games.changpai.names import COMMA, as_typed, cards
from games.changpai.pad.counts import count_of, hu_of
from games.changpai.pad.entry import Entry
from games.changpai.pad.wording import held_name
from games.changpai.presenter import generals_line, payment_lines
from games.changpai.strings import _
from games.scorekeeper import Answer, Question, Score
from games.text import Text, join


def progress(entry: Entry) -> list[Text]:
    lines = _circumstances(entry)
    for seat in entry.counted:
        if given := _given(entry, seat):
            lines.append(_("{name}: {cards}", name=entry.names[seat], cards=given))
    return lines


def review(entry: Entry) -> Question:
    facts, lines = entry.facts, _circumstances(entry)
    hu = {seat: hu_of(entry, seat) for seat in entry.counted}
    everyone = [hu.get(seat, 0) for seat in range(SEATS)]
    paid = payments(everyone, facts.winner, facts.discarder, entry.rules, facts.buyers)
    for seat in entry.counted:
        lines += ["", *_count_lines(entry, seat)]
    lines += ["", *payment_lines(paid, facts.buyers, entry.names)] if hu else [_("Nobody scores.")]
    gains = dict(zip(entry.players, balances(paid), strict=True))
    score = Score(
        tuple(gains.get(player, 0) for player in range(len(entry.party.names))),
        _columns(entry, {entry.players[seat]: hu[seat] for seat in hu}),
        _("Next hand: {roles}", roles=_roles(entry.following())),
    )
    return Question(lines, _changes(entry), score)


def _circumstances(entry: Entry) -> list[Text]:
    facts = entry.facts
    if facts.dealer is None:
        return []
    lines = [_roles(entry)]
    if entry.has_generals:
        lines.append(generals_line(facts.flips))
    elif facts.flips:
        lines.append(_("First general: {card}", card=cards(facts.flips)))
    return [*lines, _verdict(entry)] if facts.ending else lines


def _roles(entry: Entry) -> Text:
    names, everyone = entry.names, entry.party.names
    roles: list[Text] = [_("**{name}** deals", name=names[0])]
    if len(everyone) > SEATS:
        roles.append(_("**{name}** rests", name=everyone[entry.players[0] - 1]))
    roles += [_("{name} **buys**", name=names[seat]) for seat in entry.facts.buyers]
    return join(roles, " · ")


def _verdict(entry: Entry) -> Text:
    facts, names = entry.facts, entry.names
    if facts.winner is None:
        return _("The stock ran out before anyone won.")
    name = names[facts.winner]
    if facts.ending == "self-drawn":
        return _("{name} won, self-drawn.", name=name)
    if facts.discarder is None:
        return _("{name} won on a discard.", name=name)
    return _("{name} won on a discard by {other}.", name=name, other=names[facts.discarder])


def _given(entry: Entry, seat: int) -> Text:
    given = entry.facts.seats[seat]
    if given.figure is not None or (given.typed and entry.has_generals):
        return _("{hu} hu", hu=hu_of(entry, seat))
    parts = [held_name(held, entry.facts.flips) for held in given.held]
    if given.aside:
        parts.append(_.plural("{n} bonus card", "{n} bonus cards", given.aside))
    if parts:
        return join(parts, COMMA)
    return _("no threes") if given.is_done and not given.typed else ""


def _count_lines(entry: Entry, seat: int) -> list[Text]:
    name, figure, flips = entry.names[seat], entry.facts.seats[seat].figure, entry.facts.flips
    if figure is not None:
        return [_("**{name}: {hu} hu**, as counted at the table", name=name, hu=figure)]
    count = count_of(entry, seat)
    return [
        _("**{name}: {count}**", name=name, count=headline(count)),
        *(sets_lines(count.win, flips) if count.win and count.win.melds else ()),
        *(count_lines(count, flips) if count.hu else ()),
    ]


def _columns(entry: Entry, hu: dict[int, int]) -> list[tuple[Text, Text]]:
    winner = entry.facts.winner
    return [
        (_("Dealer"), entry.names[0]),
        (_.plural("General", "Generals", entry.rules.generals), as_typed(entry.facts.flips)),
        (_("Winner"), "" if winner is None else entry.names[winner]),
        *(
            (_("{name} (hu)", name=name), hu.get(player, ""))
            for player, name in enumerate(entry.party.names)
        ),
    ]


def _changes(entry: Entry) -> list[list[Answer]]:
    facts = entry.facts
    seats = [entry.reopened(seat).answer(_change(entry.names[seat])) for seat in entry.counted]
    hand = [entry.but(ending="").answer(_change(_("Winner")))]
    if facts.flips:
        label = _.plural("General", "Generals", entry.rules.generals)
        hand.append(entry.without_generals().answer(_change(label)))
    if entry.rules.buy:
        hand.append(entry.but(is_buying_done=False).answer(_change(_("Buying"))))
    afresh = Entry(entry.party).but(dealer=facts.dealer).answer(_("Start the hand again"))
    return [row for row in (seats, hand, [afresh]) if row]


def _change(part: Text) -> Text:
    return join(["✏️", part])

"""What to ask next. Nothing is asked that the rules do not need for this hand."""

from games.changpai.cards import SEATS, WENQIAN
from games.changpai.count import Doubling
from games.changpai.holdings import Form
from games.changpai.melds import STYLES
from games.changpai.names import STYLE_NAMES, cards
from games.changpai.pad import card_questions
from games.changpai.pad.checks import MOST_WENQIAN
from games.changpai.pad.counts import CLAIMED, early_win, style_of
from games.changpai.pad.entry import Entry, Manner
from games.changpai.pad.wording import held_name, ticked
from games.changpai.strings import _
from games.rows import in_rows
from games.scorekeeper import Answer, Question
from games.text import Text

_EARLY = {
    Doubling.FIRST_23: _("Won on the first 23 cards"),
    Doubling.DEALT_READY: _("Ready as dealt"),
}


def next_question(entry: Entry) -> Question | None:
    seat = seat_in_question(entry)
    return _about_the_hand(entry) if seat is None else _about_seat(entry, seat)


def seat_in_question(entry: Entry) -> int | None:
    if _about_the_hand(entry):
        return None
    return next((seat for seat in entry.counted if _about_seat(entry, seat)), None)


def _about_the_hand(entry: Entry) -> Question | None:
    facts, rules = entry.facts, entry.rules
    if facts.dealer is None:
        return _dealer(entry)
    if rules.buy and not facts.is_buying_done:
        return _buyers(entry)
    if entry.needs_generals:
        return card_questions.general(entry)
    if not facts.ending:
        return _ending(entry)
    if facts.ending == "discard" and rules.settle == "discarder" and facts.discarder is None:
        return _discarder(entry)
    return None


def _about_seat(entry: Entry, seat: int) -> Question | None:
    given = entry.facts.seats[seat]
    if not given.is_done:
        return card_questions.holdings(entry, seat)
    if given.figure is not None:
        return None
    is_tapped_win = seat == entry.facts.winner and not given.typed
    about_the_win = _manner(entry, seat) or _claimed(entry, seat) if is_tapped_win else None
    return about_the_win or card_questions.dealt(entry, seat)


def _dealer(entry: Entry) -> Question:
    rows = [[entry.but(dealer=at).answer(name)] for at, name in enumerate(entry.party.names)]
    return Question([_("**Who deals?**")], rows)


def _buyers(entry: Entry) -> Question:
    buyers = set(entry.facts.buyers)
    rows = [
        [entry.but(buyers=tuple(sorted(buyers ^ {seat}))).answer(ticked(name, seat in buyers))]
        for seat, name in enumerate(entry.names)
    ]
    label = _("Next") if buyers else _("Nobody bought")
    rows.append([entry.but(is_buying_done=True).answer(label, primary=True)])
    rows.append([card_questions.other_dealer(entry)])
    return Question([_("**Who bought?** Tick each of them.")], rows)


def _ending(entry: Entry) -> Question:
    rows = [
        [
            _ended(entry, "self-drawn", seat).answer(_("{name}, self-drawn", name=name)),
            _ended(entry, "discard", seat).answer(_("{name}, on a discard", name=name)),
        ]
        for seat, name in enumerate(entry.names)
    ]
    rows.append([_ended(entry, "washout", None).answer(_("Nobody: the stock ran out"))])
    return Question([_("**Who won?**")], rows)


def _ended(entry: Entry, ending: str, winner: int | None) -> Entry:
    """A winner's cards count otherwise, so a correction asks again for those that it concerns."""
    for seat in {winner, entry.facts.winner} if winner != entry.facts.winner else ():
        if seat is not None and (given := entry.facts.seats[seat]).figure is None:
            held = tuple(one for one in given.held if one.form is not Form.WILD_THREE)
            entry = entry.reopened(seat).with_seat(seat, held=held).but(manner=Manner())
    entry = entry.with_manner(is_early=False, is_done=False, claimed=None)
    return entry.but(ending=ending, winner=winner, discarder=None)


def _discarder(entry: Entry) -> Question:
    others = [seat for seat in range(SEATS) if seat != entry.facts.winner]
    row = [entry.but(discarder=seat).answer(entry.names[seat]) for seat in others]
    return Question([_("**Who discarded the winning card?**")], [row])


def _manner(entry: Entry, seat: int) -> Question | None:
    manner = entry.facts.manner
    if manner.is_done:
        return None
    styles = [
        entry.with_manner(style=style).answer(ticked(STYLE_NAMES[style], style == style_of(entry)))
        for style in STYLES
    ]
    wenqian = [_wenqian(entry, runs) for runs in range(MOST_WENQIAN + 1)]
    extras = [entry.with_manner(yazi=not manner.yazi).answer(ticked(_("Yazi"), manner.yazi))]
    if early := early_win(entry):
        label = ticked(_EARLY[early], manner.is_early)
        extras.append(entry.with_manner(is_early=not manner.is_early).answer(label))
    done = entry.with_manner(is_done=True).answer(_("Next"), primary=True)
    lines: list[Text] = [
        _("**How did {name} win?** Tick what applies, then Next.", name=entry.names[seat]),
        _("Piao: no runs but wenqian. Qing: all runs. Ta: a mixture."),
        _("Wenqian: how many runs of {cards}.", cards=cards(WENQIAN)),
        _("Yazi: the winning card is the middle of a run, the 3 of 1-2-3 or the 7 of 7-8-9."),
    ]
    if entry.rules.single_wait:
        lines.append(_("Completing the pair is a yazi too."))
    return Question(lines, [styles, wenqian[:2], wenqian[2:], extras, [done]])


def _wenqian(entry: Entry, runs: int) -> Answer:
    label = _("{n} wenqian", n=f"{runs}+" if runs == MOST_WENQIAN else runs)
    return entry.with_manner(wenqian=runs).answer(ticked(label, runs == entry.facts.manner.wenqian))


def _claimed(entry: Entry, seat: int) -> Question | None:
    """A holding that the winning discard made is worth less."""
    manner = entry.facts.manner
    if entry.facts.ending != "discard" or manner.claimed is not None:
        return None
    concealed = [held for held in entry.facts.seats[seat].held if held.form in CLAIMED]
    if manner.yazi and not entry.rules.spread:  # it went into a run or the pair
        concealed = [held for held in concealed if held.form is Form.PAIR]
    answers = [
        entry.with_manner(claimed=(held,)).answer(held_name(held, entry.facts.flips))
        for held in dict.fromkeys(concealed)
    ]
    no = entry.with_manner(claimed=()).answer(_("No"), primary=True)
    question = _("**Did the winning discard make one of these?**")
    return Question([question], [*in_rows(answers, 3), [no]]) if answers else None

"""A count in words, line by line, and a winning hand laid out in its sets."""

from games.changpai.cards import WENQIAN, WILD, Flips
from games.changpai.count import BONUS_HU, SELF_DRAWN_HU, STYLE_HU, WIN_HU, Count, Doubling, Win
from games.changpai.holdings import Form, Holding, Laid
from games.changpai.melds import YAZI_HU, Meld, wenqian_hu
from games.changpai.names import (
    COMMA,
    STYLE_NAMES,
    face,
    laid_form,
    laid_set,
    marked,
    sign,
    with_five_wilds,
)
from games.changpai.strings import _
from games.presentation import Group, Row
from games.text import Text, join

_FORMS = {
    Form.PENG: _("peng"),
    Form.CLAIMED_THREE: _("three, with the winning discard"),
    Form.THREE: _("three concealed"),
    Form.EXPOSED_KONG: _("exposed kong"),
    Form.FOUR: _("four concealed"),
    Form.PAIR: _("twice-flipped pair"),
    Form.CLAIMED_PAIR: _("twice-flipped pair, with the winning discard"),
    Form.WILD_THREE: _("three with a wild"),
    Form.CLAIMED_WILD_THREE: _("three with a wild and the winning discard"),
}
_DOUBLINGS = {
    Doubling.NO_BONUS: _("Won with no bonus card: all is doubled"),
    Doubling.FIRST_23: _("Won on the dealer's first 23 cards: all is doubled"),
    Doubling.DEALT_READY: _("Ready as dealt: all is doubled"),
}


def headline(count: Count) -> Text:
    if count.win is None:
        return _("{hu} hu", hu=count.hu)
    return _("{hu} hu, a {style} win", hu=count.hu, style=STYLE_NAMES[count.win.style])


def count_lines(count: Count, flips: Flips) -> list[Text]:
    lines = [_holding_line(holding, flips) for holding in count.holdings]
    if count.unrounded != count.bottom:
        lines.append(
            _("Bottom hu: {sum}, rounded up to {hu}", sum=count.unrounded, hu=count.bottom)
        )
    else:
        lines.append(_("Bottom hu: {hu}", hu=count.bottom))
    if count.win:
        lines += _win_lines(count.win)
    if count.aside:
        lines.append(
            _.plural(
                "{n} bonus card: {hu}",
                "{n} bonus cards: {hu}",
                count.aside,
                hu=BONUS_HU[count.aside],
            )
        )
    lines += [_DOUBLINGS[doubling] for doubling in count.doublings]
    if count.win or count.aside:
        lines.append(_("Total: {sum} = **{hu}**", sum=_sum(count), hu=count.unlimited))
    if count.hu != count.unlimited:
        lines.append(_("Held to the limit: **{hu}**", hu=count.hu))
    return [join(["·", line]) for line in lines]


def sets_lines(win: Win, flips: Flips) -> list[Text]:
    """The winning hand in words, with the winning card in bold."""
    lines: list[Text] = [join([_meld_text(meld) for meld in _in_order(win)], " | ")]
    if win.laid:
        lines.append(_("Laid: {sets}", sets=join([laid_set(s, flips) for s in win.laid], COMMA)))
    return lines


def sets_picture(win: Win, aside: int, flips: Flips) -> tuple[Row, ...]:
    concealed = Row(with_five_wilds([_meld_group(meld, flips) for meld in _in_order(win)], flips))
    return (concealed, *laid_rows(win.laid, aside, flips), generals_row(flips))


def laid_rows(sets: tuple[Laid, ...], aside: int, flips: Flips) -> list[Row]:
    groups = [Group(tuple(face(k, flips) for k in laid.cards), laid_form(laid)) for laid in sets]
    if aside:
        groups.append(Group((face(WILD, flips)._replace(mark=""),) * aside, _("bonus")))
    return [Row(with_five_wilds(groups, flips), _("Laid"))] if groups else []


def generals_row(flips: Flips) -> Row:
    label = _.plural("General", "Generals", len(flips))
    return Row((Group(tuple(face(kind, flips) for kind in flips)),), label)


def _holding_line(holding: Holding, flips: Flips) -> Text:
    form = _FORMS[holding.form]
    if holding.dealt:
        form = _("{form}, as dealt", form=form)
    if holding.spread:
        form = _("{form}, spread over the hand", form=form)
    multiplier: Text = "½" if holding.multiplier < 1 else int(holding.multiplier)
    if holding.doubled:
        multiplier = _("{multiplier} × 2 (three olds)", multiplier=multiplier)
    return _(
        "{card} {form}: {base} × {multiplier} = {hu}",
        card=marked(holding.kind, flips),
        form=form,
        base=holding.base,
        multiplier=multiplier,
        hu=holding.hu,
    )


def _win_lines(win: Win) -> list[Text]:
    lines: list[Text] = []
    if win.wenqian:
        lines.append(_("{n} wenqian (1● 2● 3●): {hu}", n=win.wenqian, hu=wenqian_hu(win.wenqian)))
    if win.self_drawn:
        lines.append(_("Self-drawn: {hu}", hu=SELF_DRAWN_HU))
    if win.yazi:
        lines.append(_("Yazi (only one kind fits that place): {hu}", hu=YAZI_HU))
    lines.append(_("Winning: {hu}", hu=WIN_HU))
    extra = STYLE_HU[win.style]
    if win.style == "piao":
        lines.append(_("Piao (no runs but wenqian): {hu}, and all is doubled", hu=extra))
    elif win.style == "qing":
        lines.append(_("Qing (all runs): {hu}", hu=extra))
    else:
        lines.append(_("Ta (threes and runs mixed): no extra"))
    return lines


def _sum(count: Count) -> str:
    written = " + ".join(str(term) for term in count.terms if term) or "0"
    if count.times_doubled:
        written = f"({written}){' × 2' * count.times_doubled}"
    return f"{written} + {count.added_last}" if count.added_last else written


def _in_order(win: Win) -> list[Meld]:
    return sorted(win.melds, key=lambda meld: (meld.is_pair, meld.kinds))


def _meld_text(meld: Meld) -> Text:
    names = [
        _("wild={card}", card=sign(kind)) if held == WILD else sign(held)
        for kind, held in zip(meld.kinds, meld.cards, strict=True)
    ]
    if meld.winning is not None:
        names[meld.winning] = _("**»{card}**", card=names[meld.winning])
    return join(names)


def _meld_group(meld: Meld, flips: Flips) -> Group:
    faces = tuple(face(held, flips, at == meld.winning) for at, held in enumerate(meld.cards))
    return Group(
        faces, _("wenqian") if meld.kinds == WENQIAN else _("pair") if meld.is_pair else ""
    )

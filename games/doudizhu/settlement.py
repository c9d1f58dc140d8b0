"""How a hand ended: who went out, what doubled the stake, and what the others were left with."""

from games.doudizhu.deck import faces, ranks_of
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.doudizhu.wording import in_full, label, show, with_side
from games.presentation import Group, Row, Scene, Sheet
from games.text import Text, join


def settlement(view: DouDizhuView, scene: Scene) -> Sheet:
    if view.to_beat is None or view.result is None:
        return Sheet([_("Nobody bid, so the cards are dealt again.")])
    if view.owner == view.landlord:
        headline = _("👑 **The landlord wins**: {name} goes out with {cards}.")
    else:
        headline = _("🌾 **The peasants win**: {name} goes out with {cards}.")
    lines: list[Text] = [headline.filled(name=scene.names[view.owner], cards=in_full(view.to_beat))]
    lines += _stake(view, scene)
    seats = sorted(range(len(view.result)), key=view.result.__getitem__, reverse=True)
    for seat in seats:
        line = _("{name} **{change}**, now {total}")
        if view.left[seat]:
            line = _("{name} **{change}**, now {total} · left with {cards}")
        lines.append(
            line.filled(
                name=with_side(scene.names[seat], is_landlord=seat == view.landlord),
                change=f"{view.result[seat]:+}",
                total=scene.totals[seat],
                cards=show(ranks_of(view.left[seat])),
            )
        )
    losers = [seat for seat in seats if view.result[seat] < 0]
    picture = [Row((Group(faces(view.left[seat])),), scene.names[seat]) for seat in losers]
    return Sheet(lines, tuple(picture))


def _stake(view: DouDizhuView, scene: Scene) -> list[Text]:
    parts: list[Text] = [_("call 1") if view.rules.grabbing else _("bid {n}", n=view.auction.bid)]
    for event in view.events:
        name = scene.names[event.seat]
        if event.kind == "grab":
            parts.append(_("{name}'s grab ×2", name=name))
        elif event.play and event.play.is_bomb:
            parts.append(_("{name}'s {bomb} ×2", name=name, bomb=label(event.play)))
    if view.is_spring:
        parts.append(_("spring ×2") if view.owner == view.landlord else _("peasants' spring ×2"))
    lines: list[Text] = [_("Stake **{n}**: {how}", n=view.stake, how=join(parts, _(", ")))]
    if view.doubled:
        names = join([scene.names[seat] for seat in view.doubled], _(", "))
        lines.append(_("Doubled by {names}", names=names))
    if _is_limited(view):
        lines.append(_("The limit is {n} for each peasant.", n=view.rules.limit or 0))
    return lines


def _is_limited(view: DouDizhuView) -> bool:
    doubles = (view.landlord in view.doubled) + bool({*view.doubled} - {view.landlord})
    return view.rules.limit is not None and view.stake << doubles > view.rules.limit

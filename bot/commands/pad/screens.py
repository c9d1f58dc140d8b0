"""What the keeper of a pad sees. It is one message, which each tap replaces."""

import zlib

from bot.chat import Traits
from bot.commands.pad import results
from bot.commands.pad.book import Scorebook
from bot.messages import actions
from bot.messages.draft import Draft, DraftButton, bold, dotted
from bot.store.pads import Pad, PadHand
from bot.strings import _
from games.options import matching_preset
from games.rows import in_rows
from games.scorekeeper import Answer
from games.text import Text, plain

_HANDS_ON_A_PAGE = 10


def button(
    pad: Pad, label: Text, step: str, code: object = "", primary: bool = False
) -> DraftButton:
    return DraftButton(label, actions.PadStep(pad.keeper, pad.serial, step, str(code)), "", primary)


def code_of(answer: Answer) -> str:
    """A button names what it enters, so no later version can take it for another answer."""
    return f"{zlib.crc32((plain(answer.label) + answer.entry).encode()):x}"


class Screens:
    def __init__(self, book: Scorebook, traits: Traits, home: str) -> None:
        """`home` is the name of the group that gets the results."""
        self._book, self._pad, self._traits, self._home = book, book.pad, traits, home

    def current(self) -> Draft:
        if self._pad.stage == "rules":
            return self._presets()
        return self._question() if self._pad.stage == "open" else self.hands(0)

    def house_rules(self) -> Draft:
        pad = self._pad
        rules = [
            button(pad, _labelled(o.label, o.describe(pad.options[o.name])), "rule", o.name)
            for o in self._book.game.options
            if o.choices
        ]
        lines = [self._title(results.terms(self._book)), _("Press a rule to change it.")]
        last = [button(pad, _("Start the pad"), "start", primary=True), self._back()]
        return Draft(lines, [*in_rows(rules, 1), last])

    def hands(self, skipped: int) -> Draft:
        """The latest hands, but for those skipped."""
        book, pad = self._book, self._pad
        shown = pad.hands[::-1][skipped : skipped + _HANDS_ON_A_PAGE][::-1]
        lines = [self._title(results.terms(book)), results.summary(book)]
        lines += [_labelled(_number(hand), results.gains(book, hand)) for hand in shown]
        rows = in_rows([button(pad, _number(hand), "hand", hand.number) for hand in shown], 5)
        turns = [
            button(pad, label, "hands", to)
            for label, to in (
                (_("Earlier"), skipped + _HANDS_ON_A_PAGE),
                (_("Later"), skipped - _HANDS_ON_A_PAGE),
            )
            if 0 <= to < len(pad.hands)
        ]
        if pad.stage == "ended":
            lines.append(_("The pad has ended. To start another, send `/pad`."))
            last = [button(pad, _("Reopen"), "reopen")]
            last += [button(pad, "CSV", "csv")] if pad.hands else []
        else:
            lines += [_("Tap a hand to see, correct or undo it.")] if shown else []
            last = [self._back(), button(pad, _("End the pad"), "end?")]
        return Draft(lines, [*rows, turns, last])

    def hand(self, hand: PadHand) -> Draft:
        pad = self._pad
        changes = [
            button(pad, _("Correct"), "correct", hand.number),
            button(pad, _("Undo"), "undo?", hand.number),
        ]
        rows = [changes if pad.stage == "open" else [], [button(pad, _("Back"), "hands", 0)]]
        heading = self._title(_number(hand))
        return Draft([heading, *self._book.question(hand).lines], rows)

    def confirm_undo(self, hand: PadHand) -> Draft:
        """Back is on the side where Undo was, in case the thumb comes down twice."""
        asked = _("**Strike out hand {n}?**", n=hand.number)
        yes = button(self._pad, _("Yes, undo it"), "undo", hand.number)
        return Draft([self._title(), results.gains(self._book, hand), asked], [[yes, self._back()]])

    def confirm_end(self) -> Draft:
        pad = self._pad
        lines = [self._title(), results.summary(self._book)]
        if pad.steps or pad.corrections:
            lines.append(_("What you have entered since the last hand is not saved."))
        lines.append(_("**End the pad?** The totals are posted, with a CSV file."))
        return Draft(lines, [[button(pad, _("Yes, end it"), "end"), self._back()]])

    def _presets(self) -> Draft:
        pad, game = self._pad, self._book.game
        usual = matching_preset(game.options, game.presets, pad.options)
        lines = [
            self._title(game.title),
            _("In order of play: {names}", names=dotted(*pad.names)),
            _("If that is wrong, send `/pad` with the names again."),
            "",
            _("**Which rules do you play?**"),
            *(_labelled(bold(p.label), p.description) for p in game.presets),
        ]
        presets = [button(pad, p.label, "preset", p.name, p is usual) for p in game.presets]
        return Draft(lines, [*in_rows(presets, 3), [button(pad, _("House rules"), "rules")]])

    def _question(self) -> Draft:
        book, pad = self._book, self._pad
        lines, answers, score = book.question()
        rows = [
            [button(pad, a.label, "tap", code_of(a), a.primary) for a in row] for row in answers
        ]
        if score:
            lines = [*lines, "", _("**Is that right?** Save it, or change a part.")]
            rows.insert(0, [button(pad, _("Save the hand"), "save", primary=True)])
        last = [button(pad, _("Back"), "back")] if book.can_go_back or not pad.hands else []
        last.append(button(pad, _("Menu"), "hands", 0))
        if len(rows) >= self._traits.button_rows:
            last = rows.pop() + last
        n = book.number
        hand = _("correcting hand {n}", n=n) if pad.correcting else _("hand {n}", n=n)
        standing = results.totals(book) if pad.hands else results.terms(book)
        return Draft([self._title(hand), standing, *lines], [*rows, last])

    def _title(self, *details: Text) -> Text:
        return results.title(self._home, *details)

    def _back(self) -> DraftButton:
        return button(self._pad, _("Back"), "show")


def _labelled(label: Text, value: Text) -> Text:
    return _("{label}: {value}", label=label, value=value)


def _number(hand: PadHand) -> Text:
    return _("hand {n}", n=hand.number)

"""What each tap or typed answer does to a pad, and who is told."""

from collections.abc import Callable
from itertools import pairwise

from bot.commands.pad import results
from bot.commands.pad.book import Scorebook
from bot.commands.pad.screens import Screens, code_of
from bot.commands.reply import Reply
from bot.commands.request import Request
from bot.messages import buttons
from bot.messages.draft import Draft
from bot.messages.outgoing import Outgoing
from bot.store import chats, pads
from bot.store.pads import Pad, PadHand
from bot.strings import _
from bot.tables.errors import Refused
from games.options import expand_preset, read_options

LINK = "pad"  # the payload that opens the private chat on the pad


class Keeping:
    """One request to a pad that has its names."""

    def __init__(self, request: Request, pad: Pad) -> None:
        self._request, self._pad, self._book = request, pad, Scorebook(pad)
        self._home = home = request.work.chat(pad.chat)
        self.screens = Screens(self._book, request.traits, "" if home.private else home.name)

    def press(self, step: str, code: str = "0") -> Reply:
        screens = self.screens
        steps: dict[str, Callable[[], Reply]] = {"show": self.show}
        if self._pad.stage == "rules":
            steps |= {
                "preset": lambda: self._choose_preset(code),
                "rules": lambda: self.show(screens.house_rules()),
                "rule": lambda: self._change_rule(code),
                "start": self.start,
            }
        else:
            steps |= {
                "hands": lambda: self.show(screens.hands(_number(code))),
                "hand": lambda: self.show(screens.hand(self._hand(code))),
            }
        if self._pad.stage == "open":
            steps |= {
                "tap": lambda: self._tap(code),
                "back": self._go_back,
                "save": self._save,
                "correct": lambda: self._correct(self._hand(code)),
                "undo?": lambda: self.show(screens.confirm_undo(self._hand(code))),
                "undo": lambda: self._undo(self._hand(code)),
                "end?": lambda: self.show(screens.confirm_end()),
                "end": self._end,
            }
        if self._pad.stage == "ended":
            steps |= {"reopen": self._reopen, "csv": self._send_csv}
        if step not in steps:
            raise Refused("stale")
        return steps[step]()

    def show(self, screen: Draft | None = None) -> Reply:
        """In a hidden message, or else in the private chat."""
        request, person = self._request, self._request.person
        if person.activity.lesson:  # bare text is for the pad again
            with chats.editing(request.work.tx, person):
                person.activity.lesson = None
        link = "" if request.chat.private else LINK
        return Reply(screen or self.screens.current(), "secret", replaces=True, opens_chat=link)

    def changed(self, screen: Callable[[], Draft] | None = None) -> Reply:
        """Store the pad. All buttons sent before are stale from now on."""
        self._pad.serial += 1
        pads.save(self._request.work.tx, self._pad)
        return self.show(screen() if screen else None)

    def start(self) -> Reply:
        self._pad.stage, self._pad.names_asked_on = "open", 0
        if not self._home.private:
            keeper = self._request.person.name or _("Player {n}", n=self._pad.keeper)
            self._post(results.started(self._book, keeper))
        return self.changed()

    def take_typed(self, text: str) -> Reply:
        self._book.take_typed(text)
        return self.changed()

    def _choose_preset(self, name: str) -> Reply:
        game = self._book.game
        rules = expand_preset(game.options, game.presets, {"preset": name})
        self._pad.options = read_options(game.options, {**self._pad.options, **rules})
        return self.start()

    def _change_rule(self, name: str) -> Reply:
        option = next((o for o in self._book.game.options if o.name == name and o.choices), None)
        if option is None:
            raise Refused("stale")
        following = dict(pairwise([*option.choices, *option.choices]))
        self._pad.options[name] = following.get(self._pad.options[name], option.default)
        return self.changed(self.screens.house_rules)

    def _tap(self, code: str) -> Reply:
        offered = {code_of(a): a.entry for row in self._book.question().answers for a in row}
        if code not in offered:
            raise Refused("stale")
        self._book.take(offered[code])
        return self.changed()

    def _go_back(self) -> Reply:
        if self._book.can_go_back:
            self._book.go_back()
        elif not self._pad.hands:
            self._pad.stage, self._pad.names_asked_on = "rules", self._request.work.wall
        return self.changed()

    def _save(self) -> Reply:
        is_correction = bool(self._pad.correcting)
        return self._tell(results.saved(self._book, self._book.save(), is_correction=is_correction))

    def _correct(self, hand: PadHand) -> Reply:
        self._book.correct(hand.number)
        return self.changed()

    def _undo(self, hand: PadHand) -> Reply:
        self._book.undo(hand)
        return self._tell(results.undone(self._book, hand))

    def _end(self) -> Reply:
        self._pad.stage = "ended"
        return self._tell(results.ended(self._book, self._home.preferences.language))

    def _reopen(self) -> Reply:
        self._pad.stage, self._pad.names_asked_on = "open", 0
        return self.changed()

    def _send_csv(self) -> Reply:
        return Reply(results.ended(self._book, self._request.person.preferences.language), "secret")

    def _hand(self, code: str) -> PadHand:
        return self._book.hand(_number(code))

    def _tell(self, news: Draft) -> Reply:
        """Post news in the group. With no group it replaces the pad, which is sent again below."""
        reply = self.changed()
        if not self._home.private:
            self._post(news)
            return reply
        self._request.work.send(Outgoing(self._home, reply.draft._replace(silent=True)))
        return reply._replace(draft=news)

    def _post(self, news: Draft) -> None:
        # A hidden message scrolls away under the results, and this brings it back.
        if self._request.traits.answers_directly and self._pad.stage == "open":
            news = news._replace(buttons=[[buttons.command(_("Open the pad"), "pad")]])
        self._request.work.send(Outgoing(self._home, news, self._pad.thread))


def _number(code: str) -> int:
    if not code.isdecimal():
        raise Refused("stale")
    return int(code)

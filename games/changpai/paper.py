"""Reads the description of a hand played with paper cards, in any order, spacing or language."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from games.assignments import once_each
from games.changpai.cards import WILD, Kind
from games.changpai.count import Doubling
from games.changpai.holdings import Form, Laid
from games.changpai.house_rules import OPTIONS, PRESETS, HouseRules
from games.changpai.names import as_typed
from games.changpai.notation import CARDS, kinds_of, tidy
from games.changpai.strings import _
from games.errors import Refusal
from games.options import Options, expand_preset, find_preset, read_options
from games.spellings import any_of, spellings
from games.text import excerpt, simplify

LONGEST_TEXT = 600

_KEYWORDS = spellings(
    {
        "flips": "flips|flip|flipped|generals|general|将|将牌|翻|翻将|翻牌",
        "win": "win|wins|won|winning|winning card|hu|胡|和|胡牌|和牌",
        "self-drawn": "self-drawn|self drawn|selfdrawn|self_drawn|self-draw|zimo|自摸",
        "first 23": "first-23|first 23|first23|tianhu|天胡|天和",
        "dealt ready": "dealt-ready|dealt ready|tianting|天听",
        "peng": "peng|碰",
        "kong": "kong|exposed kong|杠|明杠",
        "concealed kong": "concealed kong|暗杠",
        "filler": "hand|and|on|with|手牌",
        "dealt": "!",
        "(": "(",
        ")": ")",
        "[": "[|【",
        "]": "]|】",
    }
)
_LAID_BY_NAME = {"peng": Form.PENG, "kong": Form.EXPOSED_KONG, "concealed kong": Form.FOUR}
_LAID_BY_BRACKET = {("(", 3): Form.PENG, ("(", 4): Form.EXPOSED_KONG, ("[", 4): Form.FOUR}
_CLOSING = {"(": ")", "[": "]"}
# Phones turn a double hyphen into a dash and straight quotes into curly ones.
_GAP = re.compile(r"""[ ,、;:=|/+.?~。·"'“”‘’`—–-]*""")
_KEYWORD = re.compile(any_of(_KEYWORDS))
_CARDS = re.compile(CARDS)
_RULE_NAMES = "|".join(["preset", *(option.name for option in OPTIONS)])
_PRESET_NAMES = "|".join(name for preset in PRESETS for name in (preset.name, *preset.aliases))
# `generals=1` is a house rule, but `generals=1w 2w` names the flips.
_HOUSE_RULE = re.compile(
    rf"(?:--option |-o )?(?!generals ?=(?! ?\d\b))({_RULE_NAMES}) ?= ?"
    r"(\d+(?:,\d{3})+\b|\w+(?:\.\d+\w*)?)"
    rf"|(?:--option |-o )?({_PRESET_NAMES})"
)
_TIMES = re.compile(r"(?:[x*×]|× |[x*] (?=[2-4]))([1-9])(?![0-9])")
# The `w` of `x3 win` is no suit.
_LONE_CARD = re.compile(f"(?=[1-9](?:[^ ,、]|[ ,、]+(?![0-9]|wi|wo|wh|th)))(?:{CARDS})")
# `x` and `*` are wilds too, so `x 3 45t` and `x3 4 5t` could each be a wild and a run.
_DIGITS_GO_ON = re.compile("[x*]( [2-4][ ,、]+[1-9]|[1-9][ ,、]+[1-9][ ,、]+[1-9])")
_ONE_WINNING_CARD = _("Name one winning card, like `--win 2b`.")


@dataclass
class Paper:
    """What was typed. Nothing says yet that such a hand can exist."""

    concealed: list[Kind] = field(default_factory=list)
    laid: list[Laid] = field(default_factory=list)
    dealt: set[Kind] = field(default_factory=set)
    flips: list[Kind] = field(default_factory=list)
    winning: Kind | None = None
    self_drawn: bool = False
    early: set[Doubling] = field(default_factory=set)
    options: Options = field(default_factory=dict)


class _Token(NamedTuple):
    word: str
    kinds: list[Kind]


def read_paper(
    typed: str, table: Options | None = None, flags: Iterable[tuple[str, str]] = ()
) -> Paper:
    """House rules in the text, or in a command's `flags`, win over those of the `table`."""
    if len(typed) > LONGEST_TEXT:
        raise Refusal(_("That is too long: a hand fits in {n} characters.", n=LONGEST_TEXT))
    text = simplify(typed)
    named = [(name or "preset", value or alone) for name, value, alone in _HOUSE_RULE.findall(text)]
    given = expand_preset(OPTIONS, PRESETS, once_each([*named, *flags]))
    options = read_options(OPTIONS, {**(table or {}), **given})
    return _Parser(_tokens(_HOUSE_RULE.sub(" ", text)), options).parse()


def read_parts(
    hand: str, flips: str, winning: str | None, self_drawn: bool, options: Iterable[str]
) -> Paper:
    """The same, from the arguments of `paizhuo score`."""
    rules = [f"preset={rule}" if find_preset(PRESETS, rule) else rule for rule in options]
    parts = [rule.partition("=") for rule in rules]
    paper = read_paper(hand, flags=[(simplify(name), value) for name, _is, value in parts])
    paper.flips += only_cards(flips)
    paper.self_drawn |= self_drawn
    if winning is not None:
        named = only_cards(winning)
        if len(named) != 1 or paper.winning not in (None, named[0]):
            raise Refusal(_ONE_WINNING_CARD)
        paper.winning = named[0]
    return paper


def only_cards(typed: str) -> list[Kind]:
    tokens = _tokens(simplify(typed[:LONGEST_TEXT]))
    if len(typed) > LONGEST_TEXT or any(token.word for token in tokens):
        raise _unreadable(typed)
    return [kind for token in tokens for kind in token.kinds]


def _tokens(folded: str) -> deque[_Token]:
    tokens: deque[_Token] = deque()
    text = tidy(folded)
    while text := _GAP.sub("", text, count=1):
        if match := _times(text):
            if not tokens or tokens[-1].word or _DIGITS_GO_ON.match(text):
                raise _unclear(match)
            tokens[-1] = _Token("", tokens[-1].kinds * int(match[1]))
        elif match := _KEYWORD.match(text):
            if _KEYWORDS[match[0]] != "filler":
                tokens.append(_Token(_KEYWORDS[match[0]], []))
        elif match := _CARDS.match(text):
            tokens.append(_Token("", kinds_of(match[0])))
        else:
            raise _unreadable(folded[folded.rfind(" ", 0, -len(text)) + 1 :].split()[0])
        text = text[match.end() :]
    return tokens


def _times(text: str) -> re.Match[str] | None:
    """The `x3` that the text starts with, unless that is a wild and a card, as in `x3t`."""
    match = _TIMES.match(text)
    return None if match and _LONE_CARD.match(text, match.start(1)) else match


def _unclear(times: re.Match[str]) -> Refusal:
    return Refusal(
        _(
            "`{typed}` is unclear here. Write copies like `2t x3 145b`, or a wild and cards like"
            " `x 345t`.",
            typed=times[0],
        )
    )


def _unreadable(typed: str) -> Refusal:
    return Refusal(
        _(
            "I cannot read `{typed}`. Write cards like `5t`, `123b`, `77w`, `Q`, `R`, `H` and `*`.",
            typed=excerpt(typed),
        )
    )


class _Parser:
    def __init__(self, tokens: deque[_Token], options: Options) -> None:
        self._tokens = tokens
        self._names_the_win = any(token.word == "win" for token in tokens)
        self._paper = Paper(options=options)
        self._last: Kind | None = None  # what a `!` would refer to

    def parse(self) -> Paper:
        while self._tokens:
            word, kinds = self._tokens.popleft()
            if kinds:
                self._paper.concealed += kinds
                self._last = kinds[-1]
            elif word in _CLOSING:
                self._bracket(word)
            elif word in _LAID_BY_NAME:
                self._named_set(_LAID_BY_NAME[word])
            else:
                self._keyword(word)
        return self._paper

    def _keyword(self, word: str) -> None:
        last, self._last = self._last, None
        if word == "dealt":
            self._mark_dealt(last)
        elif word == "flips":
            self._paper.flips += self._take(self._flips_meant())
        elif word == "dealt ready":
            self._paper.early.add(Doubling.DEALT_READY)
        elif word == "first 23":
            self._paper.early.add(Doubling.FIRST_23)
            self._keyword("self-drawn")
        elif word in ("win", "self-drawn"):
            self._paper.self_drawn |= word == "self-drawn"
            # 自摸二饼 names the winning card too.
            if word == "win" or not self._names_the_win:
                self._winning_card(required=word == "win")
        else:
            raise Refusal(_("A `{bracket}` closes nothing.", bracket=word))

    def _flips_meant(self) -> int:
        """Two cards with no more after them are both flips, even under rules that have one."""
        ahead = takewhile(lambda token: token.kinds, self._tokens)
        if sum(len(token.kinds) for token in ahead) == 2:
            return 2
        return HouseRules.of(self._paper.options).generals

    def _winning_card(self, *, required: bool) -> None:
        if self._tokens and self._tokens[0].word == "self-drawn":
            self._paper.self_drawn = True
            self._tokens.popleft()
        named = self._take(1)
        if (required and not named) or (named and self._paper.winning not in (None, named[0])):
            raise Refusal(_ONE_WINNING_CARD)
        if named:
            self._paper.winning = named[0]

    def _take(self, most: int, only: Kind | None = None) -> list[Kind]:
        """The cards that come next, as far as they fit without splitting a word like `123b`."""
        taken: list[Kind] = []
        while self._tokens and 0 < len(kinds := self._tokens[0].kinds) <= most - len(taken):
            if only is not None and set(kinds) != {only}:
                break
            taken += self._tokens.popleft().kinds
        return taken

    def _mark_dealt(self, kind: Kind | None) -> None:
        if kind is None:
            raise Refusal(_("A `!` goes straight after the cards that were dealt, like `4444w!`."))
        self._paper.dealt.add(kind)

    def _bracket(self, opening: str) -> None:
        kinds = self._take(LONGEST_TEXT)
        if kinds and self._tokens and self._tokens[0].word == "dealt":
            self._tokens.popleft()
            self._mark_dealt(kinds[0])
        if not self._tokens or self._tokens.popleft().word != _CLOSING[opening]:
            raise Refusal(
                _("A `{open}` needs its `{close}`.", open=opening, close=_CLOSING[opening])
            )
        self._lay(_LAID_BY_BRACKET.get((opening, len(kinds))), kinds)

    def _named_set(self, form: Form) -> None:
        """`peng 7w` or `peng 777w`."""
        size = 3 if form is Form.PENG else 4
        kinds = self._take(size, next(iter(self._tokens[0].kinds), None) if self._tokens else None)
        self._lay(form if len(kinds) in (1, size) else None, kinds)

    def _lay(self, form: Form | None, kinds: list[Kind]) -> None:
        if WILD in kinds:
            raise Refusal(_("Wilds are never part of a peng or kong."))
        if form is None or len(set(kinds)) != 1:
            raise Refusal(
                _(
                    "That is no laid set: {cards}. Write a peng as `(777w)`, an exposed kong as"
                    " `(7777w)` and a concealed kong as `[7777w]`. Runs need no brackets.",
                    cards=as_typed(kinds[:5]) if kinds else "?",
                )
            )
        self._paper.laid.append(Laid(form, kinds[0]))
        self._last = kinds[0]

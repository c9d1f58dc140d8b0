"""Taps a played hand of Changpai into a score pad, reading only the questions and their labels."""

from random import Random

from games.changpai import GAME
from games.changpai.cards import HONOURS, NAMES, NATURALS, number
from games.changpai.holdings import Form
from games.changpai.names import card, sign
from games.options import expand_preset, read_options
from games.scorekeeper import Party
from games.text import join, plain

PLAYERS = ("Mei", "Jon", "Ada")
_CLAIMED = (Form.CLAIMED_THREE, Form.CLAIMED_WILD_THREE, Form.CLAIMED_PAIR)
_TYPED = {plain(name(kind)): NAMES[kind] for name in (card, sign) for kind in NATURALS}
_WORDS = {
    "peng": [Form.PENG],
    "three": [Form.THREE, Form.CLAIMED_THREE],
    "kong": [Form.EXPOSED_KONG],
    "four": [Form.FOUR],
    "pair": [Form.PAIR, Form.CLAIMED_PAIR],
    "+ wild": [Form.WILD_THREE, Form.CLAIMED_WILD_THREE],
}


def options_of(rules):
    """`rules` is a preset and then house rules, such as `rugao buy=on`."""
    preset, *singles = rules.split()
    given = {"preset": preset} | dict(single.split("=") for single in singles)
    return read_options(GAME.options, expand_preset(GAME.options, GAME.presets, given))


def played(options, seed, level="easy"):
    dice, deck = Random(seed), list(GAME.deck(options))
    dice.shuffle(deck)
    state = GAME.start(GAME.deal(deck, 3, options), options)
    while waiting := GAME.waiting_on(state):
        view, legal = GAME.view(state, waiting[0]), GAME.legal(state, waiting[0])
        move = dice.choice(legal) if view.is_buying else GAME.players[level](view, legal, dice)
        GAME.apply(state, waiting[0], move)
    return state


def bare(label):
    """Without its marks, and with a card as it is typed."""
    words = "".join(c for c in label if c not in "★☆✅⬜").strip()
    shown = next((name for name in _TYPED if f"{words} ".startswith(f"{name} ")), None)
    return words.replace(shown, _TYPED[shown], 1) if shown else words


class Tapper:
    """Somebody who has the table's cards before them. `names` start with the dealer's."""

    def __init__(self, state, names=PLAYERS):
        self.state, self.names = state, names
        self.winner, self.counts, _payments = state.ending
        self.flips = list(state.flips)
        self.left = [list(count.holdings) for count in self.counts]
        self.queued = []

    def choose(self, text, labels):
        """The label to tap."""
        self.queued = self.queued or self._taps(text, labels)
        wanted = self.queued.pop(0)
        return next(label for label in labels if bare(label) == wanted)

    def _taps(self, text, labels):
        names, state = self.names, self.state
        if "Who bought?" in text:
            return [*(names[s] for s in state.buyers), "Next" if state.buyers else "Nobody bought"]
        if "general?" in text:
            kind = self.flips.pop(0)
            return [NAMES[kind]] if kind >= HONOURS else [str(number(kind)), NAMES[kind]]
        if "Who won?" in text:
            return [self._ending()]
        if "Who discarded" in text:
            return [names[state.events[-2].seat]]
        if "How did" in text:
            return self._manner(labels)
        if "Did the winning discard" in text:
            made = [h for h in self.counts[self.winner].holdings if h.form in _CLAIMED]
            return [_label(made[0]) if made else "No"]
        for seat, name in enumerate(names):
            if f"has {name}?" in text:
                return self._holding(seat, labels)
            for held in self.counts[seat].holdings:
                if f"Was {name} dealt all those {plain(sign(held.kind))} " in text:
                    return ["All dealt" if held.kind in state.dealt[seat] else "Drew some later"]
        raise AssertionError(f"an unknown question:\n{text}")

    def _ending(self):
        if self.winner is None:
            return "Nobody: the stock ran out"
        how = "self-drawn" if self.counts[self.winner].win.self_drawn else "on a discard"
        return f"{self.names[self.winner]}, {how}"

    def _manner(self, labels):
        win = self.counts[self.winner].win
        taps = [f"{win.wenqian if win.wenqian < 4 else '4+'} wenqian"] if win.wenqian else []
        taps += [] if f"✅ {win.style}" in labels else [win.style]
        taps += ["Yazi"] if win.yazi else []
        if win.early and self.state.rules.doubles:
            taps.append("Ready as dealt" if self.winner else "Won on the first 23 cards")
        return [*taps, "Next"]

    def _holding(self, seat, labels):
        if not self.left[seat]:
            return ["✓ No more" if "✓ No more" in labels else f"✓ {self.counts[seat].aside} bonus"]
        held = self.left[seat].pop(0)
        return [NAMES[held.kind] if held.kind >= HONOURS else str(number(held.kind)), _label(held)]


class Sitting:
    """One hand at the game's scorekeeper, with no host. Mei deals."""

    def __init__(self, rules="classic", names=PLAYERS):
        self.party, self.keeper = Party(names, options_of(rules)), GAME.scorekeeper
        self.entry = self.keeper.begin(None, self.party)
        self.tap(names[0])

    @property
    def question(self):
        return self.keeper.ask(self.entry, self.party)

    @property
    def text(self):
        return plain(join(self.question.lines, "\n"))

    @property
    def answers(self):
        return {plain(a.label): a.entry for row in self.question.answers for a in row}

    def tap(self, *labels):
        for wanted in labels:
            self._take(
                next(e for label, e in self.answers.items() if wanted in (label, bare(label)))
            )
        return self

    def type(self, *texts):
        for text in texts:
            self._take(self.keeper.read(self.entry, text, self.party))
        return self

    def tap_in(self, state):
        """Returns the number of taps, with the one that saves the hand."""
        tapper, taps = Tapper(state), 1
        while not self.question.score:
            self.tap(tapper.choose(self.text, list(self.answers)))
            taps += 1
        return taps

    def _take(self, entry):
        self.keeper.check(entry, self.party)
        self.entry = entry


def _label(holding):
    word = next(word for word, forms in _WORDS.items() if holding.form in forms)
    return f"{NAMES[holding.kind]} {word}"

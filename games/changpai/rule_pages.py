"""The rules as `/rules changpai` shows them, for a table's house rules."""

from games.changpai.cards import KINDS
from games.changpai.holdings import Form, Tariff
from games.changpai.house_rules import PRESETS, HouseRules
from games.changpai.strings import _
from games.presentation import Page
from games.text import Text, join

_LEARNT_FORMS = (Form.PENG, Form.THREE, Form.EXPOSED_KONG, Form.FOUR)
# By the number of generals: a class of cards, with flips and a card that are an example of it.
_CLASSES = {
    2: (
        (_("Plain cards"), "2w 3w", "5t"),
        (_("Family ☆, or an old general"), "2w 3w", "2t"),
        (_("Family of both flips, or an old general ☆"), "4w 4w", "4t"),
        (_("An old general, when both flips are"), "R H", "Q"),
    ),
    1: (
        (_("Plain cards"), "2w", "3t"),
        (_("Family ☆, every 1 and 9, and the old generals"), "2w", "5t"),
        (_("The old generals, when one is flipped"), "R", "Q"),
    ),
}


def pages(rules: HouseRules) -> tuple[Page, ...]:
    """A new page goes last: buttons already sent know the others by their places."""
    lines = (
        (_("How to play"), _how_to_play(rules)),
        (_("The cards"), _the_cards(rules)),
        (_("Claims and kongs"), _claims(rules)),
        (_("Counting hu"), _counting(rules)),
        (_("Winning and paying"), _winning(rules) + _paying(rules)),
        (_("House rules"), _HOUSE_RULES),
        (_("Regional games"), _REGIONS),
    )
    return tuple(Page(title, tuple(filter(None, page))) for title, page in lines)


def _how_to_play(rules: HouseRules) -> list[Text]:
    wilds = {
        "on": _("A wild stands for any card. Keep it."),
        "bonus": _("A bonus card is laid aside and replaced for you, and adds to your hu."),
    }
    return [
        _(
            "Be the first to hold **seven sets and a pair**. A set is three of a kind, or a"
            " run of three in one suit."
        ),
        _("Before you see any card, you may **buy**, which raises your stakes, or **stay**.")
        if rules.buy
        else "",
        _("On your turn a card is drawn for you. Choose a card to discard."),
        _(
            "If you can use someone's discard, you are asked in private: **peng** makes three"
            " of a kind, **kong** four, and **win** completes your hand. A run can be claimed"
            " only to win."
        ),
        wilds.get(rules.wilds, ""),
        _(
            "Everyone scores **hu** for threes and fours, and the winner gets a bonus. Cards"
            " marked ★ or ☆ are worth more. The counting is done for you."
        ),
    ]


def _the_cards(rules: HouseRules) -> list[Text]:
    decks = {
        "on": _("The deck has four of each, and five wilds: 125 cards."),
        "bonus": _("The deck has four of each, and five bonus cards: 125 cards."),
        "off": _("The deck has four of each: 120 cards."),
    }
    olds = {
        2: _(
            "The thousand, the red flower and the white flower make no runs. With 9‖"
            " they are the four **old generals**."
        ),
        1: _(
            "The thousand, the red flower and the white flower make no runs. They are the"
            " three **old generals**."
        ),
    }
    generals = {
        2: _(
            "Two cards are flipped after the deal: the **generals** ★. The same number in any"
            " suit is their **family** ☆. The old generals are one family, and 9‖ belongs to"
            " that one only (our ruling)."
        ),
        1: _(
            "One card is flipped after the deal: the **general** ★. Its **family** ☆ is its"
            " group of numbers in every suit: 1-4-7, 2-5-8 or 3-6-9. The thousand, red flower and"
            " white flower pick those groups in that order, and each other as well."
        ),
    }
    return [
        _(
            "There are three suits, numbered 1 to 9: strings ‖, coins ● and myriads 万. To type a"
            " card, write `5 coins`, or in short `5t`, `5b` and `5w`."
        ),
        olds[rules.generals],
        decks[rules.wilds],
        generals[rules.generals],
        _(
            "The dealer gets 23 cards and starts; the others get 22. At a table of four, the"
            " seat before the dealer rests. The deal moves on after each hand."
        ),
    ]


def _claims(rules: HouseRules) -> list[Text]:
    return [
        _("**Peng**: take a discard that you hold two of, lay the three, and discard."),
        _(
            "**Kong**: take a discard that you hold three of. On your turn you may also lay"
            " four from your hand, or add the fourth card to your peng. Then you draw again."
        ),
        _(
            "A win beats a peng or kong. Of two wins, the seat next after the discarder takes"
            " it. Passing bars no later claim."
        ),
        _("Wilds are never part of a peng or kong, and a discarded wild cannot be claimed.")
        if rules.wilds == "on"
        else "",
        _(
            "With the stock empty there is no kong, and when nobody can draw the hand is"
            " washed out."
        ),
        _(
            "If your time runs out, a win is taken for you; otherwise you pass, or discard"
            " the card that you drew, unless it is a wild."
        ),
        _("The order of play, the details of wilds and the washout are our rulings."),
    ]


def _counting(rules: HouseRules) -> list[Text]:
    flipped = {
        2: _(
            "A general ★ has three copies left, so its peng counts as three concealed, and its"
            " three as four. Flipped twice, its pair counts as four, or as three if the winning"
            " discard makes it (our ruling)."
        ),
        1: _(
            "The general ★ has three copies left: its peng is 8, three concealed 24, and three"
            " dealt 32. An old general counts twice that."
        ),
    }
    return [
        _("Hu for a **peng · three concealed · exposed kong · four concealed · four as dealt**:"),
        *(_figures(*example) for example in _CLASSES[rules.generals]),
        flipped[rules.generals],
        _("A three that the winning discard completes counts as a peng."),
        _(
            "A winner's three with a wild counts as three concealed, or as a peng with the winning"
            " discard in it. A general's counts as its family's (our ruling)."
        )
        if rules.wilds == "on"
        else "",
        _("The winner counts every concealed three, even one that is **spread** over runs.")
        if rules.spread
        else "",
        _("**Three olds**: if you score for the thousand and both flowers, all three count double.")
        if rules.three_olds
        else "",
        _(
            "The sum, rounded up to a ten, is your **bottom hu**. If you did not win, that is"
            " your score."
        ),
        _("Winner or not, one to five **bonus cards** add 10, 30, 50, 100 or 200.")
        if rules.wilds == "bonus"
        else "",
    ]


def _figures(label: Text, flips: str, card: str) -> Text:
    kind, generals = KINDS[card], tuple(KINDS[flip] for flip in flips.split())
    drawn, dealt = Tariff(generals, frozenset()), Tariff(generals, frozenset({kind}))
    holdings = [drawn.holding(form, kind) for form in _LEARNT_FORMS]
    figures = [holding.hu for holding in (*holdings, dealt.holding(Form.FOUR, kind))]
    return _("• {cards}: **{figures}**", cards=label, figures=join(figures, " · "))


def _winning(rules: HouseRules) -> list[Text]:
    return [
        _(
            "The winner adds 20, and 10 if self-drawn. **Yazi** adds 10: the winning card is"
            " the middle of a run, the 3 of 1-2-3 or the 7 of 7-8-9."
        ),
        _("Completing the pair is a yazi too.") if rules.single_wait else "",
        _(
            "**Wenqian** is the run 1● 2● 3●: one adds 20, two 50, three 100, more 200 (our"
            " ruling)."
        ),
        _(
            "**Qing**, all runs, adds 80. **Piao**, no runs but wenqian, adds 30 and then"
            " doubles everything. Any other win is a **ta**."
        ),
        _(
            "A win is **doubled** on the dealer's first 23 cards, or with a hand that was ready as"
            " dealt, claimed nothing else and discarded only cards just drawn."
        )
        if rules.doubles
        else "",
        _("A win with **no bonus card** is doubled too. Bonus cards are added before doubling.")
        if rules.doubles and rules.wilds == "bonus"
        else "",
        _("No source gives Rugao's totals for a win, so these are Nantong's (our ruling).")
        if rules.generals == 1
        else "",
    ]


def _paying(rules: HouseRules) -> list[Text]:
    settlements = {
        "difference": _("Every two players settle the difference of their hu (our ruling)."),
        "winner": _("Each loser pays the winner's hu."),
        "discarder": _("Each loser pays the winner's hu, but a discarder pays for both."),
    }
    return [
        _("Your hand is read in the way that scores most (our ruling)."),
        _("Nobody counts more than {n} hu in a hand.", n=rules.limit) if rules.limit else "",
        settlements[rules.settle],
        _("What two players settle is doubled if one of them bought, and tripled if both did.")
        if rules.buy
        else "",
        _("In a washout everyone counts as a loser, and the differences are settled.")
        if rules.washout == "count"
        else _("In a washout nobody scores."),
        _("`/score` counts a hand played with paper cards."),
    ]


_HOUSE_RULES = [
    _(
        "`wilds=off`: no wilds. `wilds=bonus`: they are laid aside and replaced, and one"
        " to five add 10, 30, 50, 100 or 200 hu."
    ),
    _("`single_wait=on`: completing the pair counts as yazi."),
    _(
        "`settle=winner`: each loser pays the winner's hu. `settle=discarder`: the same,"
        " but a discarder pays for both."
    ),
    _("`washout=count`: bottom hu are settled in a washout."),
    _("`limit=300`: nobody counts more than 300 hu in a hand."),
    _("`generals=1`: one card is flipped, and the figures are Rugao's."),
    _("`spread=on`: the winner counts threes that are spread over runs."),
    _("`three_olds=on`: the thousand and both flowers count double if you score for all three."),
    _("`doubles=on`: a win doubles with no bonus card, on the first 23, or if dealt ready."),
    _("`buy=on`: before seeing any card, each player may buy, and so raise their stakes."),
]
_REGIONS = [
    *(
        _(
            "**{label}** (`/play changpai {name}`): {description}",
            label=preset.label,
            name=preset.name,
            description=preset.description,
        )
        for preset in PRESETS
    ),
    _(
        "Classic follows a traditional description. The others follow three published apps from"
        " the region. No hand scored at a real table has been found to check them by."
    ),
    _(
        "The apps differ on which groups two old generals pick in Rugao. We follow the one with"
        " rule pages: 1-4-7 for the thousand, and 3-6-9 for the white flower."
    ),
    _(
        "A Nantong app counts a three that the winning discard completes as concealed. We count"
        " it as a peng."
    ),
]

"""The rules as `/rules changpai` shows them."""

from games.changpai.strings import _
from games.presentation import Page

PAGES = (
    Page(
        _("How to play"),
        (
            _(
                "Be the first to hold **seven sets and a pair**. A set is three of a kind, or a"
                " run of three in one suit."
            ),
            _("On your turn a card is drawn for you. Choose a card to discard."),
            _(
                "If you can use someone's discard, you are asked in private: **peng** makes three"
                " of a kind, **kong** four, and **win** completes your hand. A run can be claimed"
                " only to win."
            ),
            _("A wild stands for any card. Keep it."),
            _(
                "Everyone scores **hu** for threes and fours, and the winner gets a bonus. Cards"
                " marked ★ or ☆ are worth more. The counting is done for you."
            ),
            _("`/learn changpai` takes you through a hand."),
        ),
    ),
    Page(
        _("The cards"),
        (
            _(
                "There are three suits, numbered 1 to 9: strings (`1t`), coins (`1b`) and myriads"
                " (`1w`)."
            ),
            _(
                "Thousand (`Q`), red flower (`R`) and white flower (`H`) make no runs. With `9t`"
                " they are the four **old generals**."
            ),
            _("The deck has four of each, and five wilds (`*`): 125 cards."),
            _(
                "Two cards are flipped after the deal: the **generals** ★. The same number in any"
                " suit is their **family** ☆. The old generals are one family, and `9t` belongs to"
                " that one only (our ruling)."
            ),
            _(
                "The dealer gets 23 cards and starts; the others get 22. At a table of four, the"
                " seat before the dealer rests. The deal moves on after each hand."
            ),
        ),
    ),
    Page(
        _("Claims and kongs"),
        (
            _("**Peng**: take a discard that you hold two of, lay the three, and discard."),
            _(
                "**Kong**: take a discard that you hold three of. On your turn you may also lay"
                " four from your hand, or add the fourth card to your peng. Then you draw again."
            ),
            _(
                "A win beats a peng or kong. Of two wins, the seat next after the discarder takes"
                " it. Passing bars no later claim."
            ),
            _("Wilds are never part of a peng or kong, and a discarded wild cannot be claimed."),
            _(
                "With the stock empty there is no kong, and when nobody can draw the hand is"
                " washed out."
            ),
            _("The order of play, the details of wilds and the washout are our rulings."),
        ),
    ),
    Page(
        _("Counting hu"),
        (
            _(
                "Each holding is worth **base × multiplier**. The multiplier is 1, or 2 for an"
                " old general, doubled for each flip in the card's family."
            ),
            _("Bases: peng 2, three concealed 4, exposed kong 8, four concealed 12."),
            _(
                "A flipped kind: peng 4, three concealed 12. Flipped twice: the pair 12, or 4 if"
                " the winning discard makes it (our ruling)."
            ),
            _("A 12 becomes 16 if you were dealt all those cards."),
            _(
                "A winner's three with a wild has base 4, or 2 with the winning discard in it"
                " (our ruling)."
            ),
            _(
                "The sum, rounded up to a ten, is your **bottom hu**. If you did not win, that is"
                " your score."
            ),
        ),
    ),
    Page(
        _("Winning and paying"),
        (
            _(
                "The winner adds 20, and 10 if self-drawn. **Yazi** adds 10: the winning card is"
                " the middle of a run, the 3 of 1-2-3 or the 7 of 7-8-9."
            ),
            _(
                "**Wenqian** is the run `1b 2b 3b`: one adds 20, two 50, three 100, more 200 (our"
                " ruling)."
            ),
            _(
                "**Qing**, all runs, adds 80. **Piao**, no runs but wenqian, adds 30 and then"
                " doubles everything. Any other win is a **ta**."
            ),
            _(
                "Your hand is read in the way that scores most. Every two players then settle the"
                " difference of their hu (our rulings)."
            ),
            _("`/score` counts a hand played with paper cards."),
        ),
    ),
    Page(
        _("House rules"),
        (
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
            _(
                "If your time runs out, a win is taken for you; otherwise you pass, or discard"
                " the card that you drew, unless it is a wild."
            ),
        ),
    ),
)

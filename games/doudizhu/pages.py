"""The rule pages that `/rules doudizhu` shows."""

from games.doudizhu.rules import Rules
from games.doudizhu.strings import _
from games.presentation import Page

_HOW_TO_PLAY = Page(
    _("How to play"),
    (
        _(
            "Three players get 17 cards each, and bid to be the 👑 landlord, who takes three"
            " more and plays alone against two 🌾 peasants."
        ),
        _("**The first to play all their cards wins for their side.**"),
        _(
            "The landlord leads any shape, such as a single, a pair or a run. Each player in"
            " turn beats it with the same shape, only higher, or passes."
        ),
        _("After two passes in a row, whoever played last leads."),
        _("Low to high: 3 4 5 6 7 8 9 10 J Q K A 2, black joker B🃏, red joker R🃏."),
        _("Suits do not matter. Your buttons offer only what you may play."),
    ),
)
_SHAPES = Page(
    _("Shapes"),
    (
        _("**Single, pair, triple**: `5`, `55`, `555`."),
        _("**Triple with a kicker**, a single or a pair: `555+9`, `555+99`."),
        _("**Run** of five or more: `34567`. **Pair run** of three or more: `334455`."),
        _(
            "**Aeroplane**: two or more triples in a row, bare or with a kicker each, all"
            " singles or all pairs: `555666`, `555666+9K`, `555666+99KK`."
        ),
        _("**Four with two** singles or two pairs: `5555+9K`, `5555+99KK`. It is no bomb."),
        _("Nothing in a row goes above A. Kickers are of other ranks, and never both jokers."),
        _("An answer has the same shape and length, and is higher. Kickers do not count."),
        _("**Bomb**: four of a rank, `5555`. It beats any other shape, and a lower bomb."),
        _("**Rocket**: both jokers, `BR`. It beats everything."),
    ),
)
_TIPS = Page(
    _("Tips and typing"),
    (
        _("Bid with 2s, jokers or a bomb, and few loose low cards."),
        _("Lead low cards, and keep high ones to win the lead back."),
        _(
            "Peasants win together. Let your partner's high cards stand, and play high if the"
            " landlord is next."
        ),
        _("You can type a move: `333 10`, `5-9`, `pair K`, `rocket`, `pass`."),
        _(
            "When you have no answer I pass for you, after about as long as you would take, so"
            " that nobody can tell. **Automatic moves** turns that off."
        ),
        _("If your time runs out you pass, or lead your lowest rank."),
    ),
)
_POINTS = (
    _(
        "Each player speaks once: 1, 2 or 3, higher than any bid so far, or no bid. A 3"
        " ends the bidding. If nobody bids, the cards are dealt again."
    ),
    _("The highest bidder is the landlord, and shows and takes the last three cards."),
    _("The **stake** is the bid, doubled for each bomb or rocket that anybody plays."),
)
_GRABBING = (
    _(
        "Players **call** or pass in turn. After a call, those who have not spoken may **grab**."
        " If any did, the caller may grab back. If nobody calls, the cards are dealt again."
    ),
    _("The last to call or grab is the landlord, and shows and takes the last three cards."),
    _("The **stake** starts at 1 (our ruling). Each grab, bomb and rocket doubles it."),
)
_SCORING = (
    _(
        "A **spring** doubles it too: the landlord wins before either peasant has played,"
        " or loses having played only once."
    ),
    _("Each peasant wins or loses the stake, and the landlord what they both do."),
)
_DOUBLING = (
    _(
        "Before the first lead each player may **double**, the landlord first (our ruling). A"
        " peasant's double is for that peasant alone, and the landlord's is for both."
    ),
)


def pages(rules: Rules) -> tuple[Page, ...]:
    bidding = (_GRABBING if rules.grabbing else _POINTS) + _SCORING + _DOUBLING * rules.doubling
    return _HOW_TO_PLAY, _SHAPES, Page(_("Bidding and scoring"), bidding), _TIPS

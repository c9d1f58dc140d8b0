"""The rule pages that `/rules wind` shows."""

from games.options import Options
from games.presentation import Page
from games.wind.rules import Rules
from games.wind.strings import _

_FLAT_SCORING = _(
    "Everyone starts on the base score, 20. The winner of a hand gains the base, and"
    " every other player loses it. The first lead then moves one seat on."
)
_ZERO_SUM_SCORING = _(
    "Everyone starts on the base score, 20. Each loser of a hand pays the base to the winner."
    " The first lead then moves one seat on."
)
_GAME_SCORE = _(
    "The **game score** is midway between the winner's total and the losers' average."
    " With the winner on 60 and losers on 20 and -20 it is 30. It changes no total."
)

PAGES = (
    Page(
        _("How to play"),
        (
            _("2 to 10 players get five cards each. **The first to play them all wins.**"),
            _("The leader plays a single, a pair, a triple or a run. Then each player chooses:"),
            _("• **Answer** with the same shape, only higher."),
            _("• **Catch the wind**: play your smallest answer, end the trick and lead the next."),
            _("• **Pass**, even if you could answer. You may still play on your next turn."),
            _("When all the others have passed, whoever played last leads."),
            _("Low to high: 3 4 5 6 7 8 9 10 J Q K A 2. Within a rank: ♦ ♣ ♥ ♠."),
            _("Your buttons lead to every move that you can make."),
        ),
    ),
    Page(
        _("Shapes"),
        (
            _("**Single, pair, triple**: one, two or three cards of a rank."),
            _("**Run**: three to five ranks in a row, in any suits, like 9♦ 10♠ J♥."),
            _("**Double run**: two pairs in a row, like 5♦ 5♥ 6♣ 6♠."),
            _("A 2 is never part of a run or a double run."),
            _(
                "An answer has the same shape, as many cards, and a higher top card."
                " So 5♦ 5♠ beats 5♣ 5♥, and a run of four cannot answer a run of three."
            ),
            _(
                "**Bomb**: four of a rank. Play it on your turn, on anything."
                " Nobody can answer it, and you lead again."
            ),
        ),
    ),
    Page(
        _("Catching the wind"),
        (
            _(
                "An answer can be beaten. A catch cannot: the trick ends and you lead."
                " The price is that you do not choose the cards. It takes your smallest answer."
            ),
            _(
                "Say 6♠ is led, and you hold 7♦ 7♥ 10♣ K♠ 2♦. A catch plays 7♦ and splits your"
                " pair. Answering 10♣ keeps the pair, but the next player may catch."
            ),
            _("Smallest means the lowest top card, then the lowest next card, and so on."),
            _("A bomb is never a catch."),
        ),
    ),
    Page(
        _("Scoring"),
        (
            _FLAT_SCORING,
            _(
                "Leaving in mid-hand is a **quit**. It costs the base plus your cards: A 1, 2 to 10"
                " their number, J 11, Q 12, K 13. Quitting with 4♦ K♠ A♥ costs 20 + 18 = 38."
            ),
            _("The others play on, and the last player left wins."),
            _GAME_SCORE,
            _("If your time runs out you pass, or lead your lowest card."),
        ),
    ),
    Page(
        _("House rules"),
        (
            _("`base=50` sets another base score."),
            _(
                "`catch=next` allows a catch only if your smallest answer is exactly one rank"
                " higher. `catch=off` allows none."
            ),
            _(
                "`last_word=on` gives every other player one chance to answer or bomb someone's"
                " last cards. The first who does wins instead."
            ),
            _("`draw=on` makes whoever takes a trick draw a card, while the stock lasts."),
            _(
                "`draw=refill` makes everyone draw back up to a full hand after each trick, the"
                " next leader first, while the stock lasts."
            ),
            _("`cards=7` deals more cards, up to 10, or as many as go round."),
            _("`scoring=zero_sum` gives the winner all that the others lose."),
            _(
                "**Draw to seven** is our own way to play, not a traditional one:"
                " `cards=7 draw=refill scoring=zero_sum`."
            ),
        ),
    ),
    Page(
        _("Our rulings"),
        (
            _(
                "The description that we have of this game is short. It gives the deal, answers of"
                " the same shape, ♠ over ♥, bombs, the catch, the base score and a charge for"
                " quitting."
            ),
            _(
                "The rest is **our ruling**: the shapes, the order of ranks, free passing, a bomb"
                " on any turn, the card points, and reading “the defender wins” as `last_word`."
            ),
            _(
                "Under `last_word`, last cards played as a catch can still be beaten, but a bomb"
                " wins at once. Under `draw`, nobody draws for a trick whose taker has quit."
            ),
        ),
    ),
)


def pages_under(options: Options) -> tuple[Page, ...]:
    """The first page tells of the table's own deal, and another of its own scoring."""
    title, (opening, *play) = PAGES[0]
    if options["cards"] != "5":
        opening = _(
            "Everyone gets {n} cards, or as many as go round. **The first to play them all wins.**",
            n=str(options["cards"]),
        )
    lines = [opening, *play]
    if options["draw"] == "refill":
        lines.insert(
            -2,
            _(
                "After each trick **everyone draws back up**, until the stock is gone. So shed"
                " your weak cards early, and build a hand that goes out fast."
            ),
        )
    rules = Rules.of(options)
    return Page(title, lines), *(_with_scoring(page, rules) for page in PAGES[1:])


def _with_scoring(page: Page, rules: Rules) -> Page:
    lines = [line for line in page.lines if line is not _GAME_SCORE or rules.has_game_score]
    if rules.zero_sum:
        lines = [_ZERO_SUM_SCORING if line is _FLAT_SCORING else line for line in lines]
    return Page(page.title, lines)

"""The rule pages of `/rules`."""

from games.presentation import Page
from games.shuiyu.strings import _

PAGES = (
    Page(
        _("How to play"),
        (
            _("One player is the banker and duels each of the others. Avoid the forfeits."),
            _(
                "**Split** your four cards into two halves. A pair is best; otherwise count the "
                "last digit of the total (A is 1; 10, J, Q, K are 0). Win both halves and you "
                "are bigger. One each is a draw."
            ),
            _(
                "**Open** your halves, and the banker says **kill** (“I am bigger”) or **go** "
                "(“a draw”), perhaps bluffing. **Believe**, and a kill costs you 1, a go "
                "nothing. **Doubt**, and whoever is wrong takes 2."
            ),
            _(
                "Or **cover** (“I am bigger”), and the banker **concedes** 1 or **looks**: "
                "whoever is wrong takes 2."
            ),
            _("Two pairs are a **fish**, which wins 2 at once."),
        ),
    ),
    Page(
        _("Which half wins"),
        (
            _("Your stronger half is the **head**, the other the **tail**."),
            _("Head meets head, and tail meets tail."),
            _("1. Any pair beats any other half. Aces are the best pair, twos the worst."),
            _("2. Then the last digit of the total: 9♠ K♥ is 9, and 7♣ 8♦ is 5."),
            _("3. If those are equal, the top card: ace high, then ♠ ♥ ♣ ♦."),
            _(
                "So 9♠ K♥ (9) | A♣ 2♦ (3) against 5♥ 3♦ (8) | 2♠ 4♣ (6) wins the head and "
                "loses the tail: a draw."
            ),
        ),
    ),
    Page(
        _("Who takes what"),
        (
            _("**Kill, believed:** the player 1."),
            _("**Kill, doubted:** the player 2 if the banker is bigger, else the banker 2."),
            _("**Go, believed:** nobody."),
            _("**Go, doubted:** the banker 2 if the player is bigger, else the player 2."),
            _("**Cover, looked at:** the banker 2 if the player is bigger, else the player 2."),
            _("**Cover, conceded:** the banker 1."),
            _(
                "The banker calls the open players first, and replies follow the last call. "
                "The banker's cards are shown only after a doubt or a look."
            ),
        ),
    ),
    Page(
        _("Fish and supremes"),
        (
            _("Two pairs are a **fish**, and four of a kind a **supreme**."),
            _("Either is shown at the deal and settles its duel with no moves."),
            _("A fish gives an ordinary hand 2. Of two fish the smaller takes 2; a draw is free."),
            _("A supreme gives any lesser hand 4, a lower supreme too."),
        ),
    ),
    Page(
        _("Typed moves and house rules"),
        (
            _("Buttons make every move. To type one, use `/move` with:"),
            _("`split AS KH` (either half), `open` or `cover`, in private"),
            _("`kill 1`, `go 1`, `look 1` or `concede 1`, with the number on the board"),
            _("`believe` or `doubt`"),
            _("Out of time, you play your strongest head, then open, go, concede or believe."),
            _("House rules go after `/play shuiyu`:"),
            _("`unit=points`: count in any short word. Nobody has to drink to play."),
            _("`cap=3`: the most that one seat takes in a hand."),
            _("`bank=keep` or `bank=loser`: otherwise the bank passes on."),
            _("`ties=banker`: halves equal but for suit go to the banker."),
        ),
    ),
)

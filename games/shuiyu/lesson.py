"""The guided hand of `/learn`: split, open, and catch a bluff that another call gives away."""

from games.game import Deal, Lesson, Step
from games.shuiyu.strings import _

LESSON = Lesson(
    Deal((("5S", "QD", "3C", "JH"), ("9S", "KH", "4D", "2C"), ("4S", "10C", "AH", "3D"))),
    learner=1,
    steps=(
        Step(0, "split QD 5S"),
        Step(2, "split AH 3D"),
        Step(2, "open"),
        Step(
            1,
            "split KH 9S",
            _(
                "You duel the banker with two halves of two cards. A pair is best. Any other "
                "half counts the last digit of its total: A is 1, and 10, J, Q, K are 0. "
                "Choose **K♥ 9♠**, which is 9. That leaves 4♦ 2♣, which is 6."
            ),
        ),
        Step(
            1,
            "open",
            _(
                "Your better half meets the banker's better half, and the other two meet. Win "
                "both and you are bigger; one each is a draw. To cover is to claim both, and a "
                "6 may well lose. Choose **Open**."
            ),
        ),
        Step(0, "go 2"),
        Step(0, "kill 1"),
        Step(2, "believe"),
        Step(
            1,
            "doubt",
            _(
                "“Kill” says that the banker beats both your halves. Believing costs you 1; "
                "doubt, and whoever is wrong takes 2. But the banker only claimed a draw, "
                "“go”, against a 4 and a 4. Could that hand beat your 9 and 6? Choose **Doubt**."
            ),
        ),
    ),
    closing=_(
        "You caught a bluff. When the bank comes to you, the calls are yours: **kill** or **go** "
        "to an open player, **look** or **concede** to a covered one. Two pairs are a **fish**, "
        "which wins with no moves. That is the whole game."
    ),
)

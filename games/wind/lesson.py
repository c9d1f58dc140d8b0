"""A guided hand for three, in which the learner passes, answers, catches and goes out."""

from games.game import Deal, Lesson, Step
from games.wind.strings import _

LESSON = Lesson(
    Deal(
        (
            ("4D", "8C", "8H", "JS", "KH"),
            ("5S", "6H", "QD", "KD", "3C"),
            ("9D", "10C", "7S", "AS", "6C"),
        )
    ),
    learner=0,
    steps=(
        Step(
            0,
            "play 4D",
            _(
                "The first to play all five cards wins. You lead, so any shape will do."
                " Start with your weakest card, 4♦."
            ),
        ),
        Step(1, "play 6H"),
        Step(2, "play 7S"),
        Step(
            0,
            "play JS",
            _(
                "To answer, play the same shape, only higher. An 8 would beat 7♠, but it would"
                " split your pair. Play J♠."
            ),
        ),
        Step(1, "play QD"),
        Step(2, "play AS"),
        Step(
            0,
            "pass",
            _(
                "Ranks rise from 3 to K, then A, then 2, so you cannot beat A♠. Pass. You may"
                " always pass on a play, and when all the others do, its player leads."
            ),
        ),
        Step(1, "pass"),
        Step(2, "play 9D"),
        Step(
            0,
            "catch",
            _(
                "Now the move that names the game. A catch plays your smallest answer, here K♥,"
                " and ends the trick before anyone can beat it. Catch the wind!"
            ),
        ),
        Step(
            0,
            "play 8C 8H",
            _("The catch gave you the lead. A pair goes down in one play, so go out with 8♣ 8♥."),
        ),
    ),
    closing=_(
        "You win the base score, and the others each lose it. There are more shapes to lead:"
        " triples, runs like 9 10 J, double runs like 5 5 6 6, and four of a rank, the bomb,"
        " which beats anything. Your buttons always show what you can play."
    ),
)

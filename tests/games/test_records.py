import pytest

from games.errors import Refusal
from games.records import referee
from games.registry import all_games, find_game

RECORD = {
    "game": "wind",
    "hands": [["3D", "4D", "5D", "6D", "7D"], ["3S", "6S", "9S", "QS", "2S"]],
    "moves": ["0 play 3D", "1 pass", "0 play 4D 5D 6D 7D"],
}


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"result": None, "options": None, "note": "unknown keys are ignored"},
        {"result": [20, -20]},
        {"game": " Catch the Wind"},
        {"moves": [" 0  PLAY 3♦", "１ 过", "0 4567"]},
    ],
)
def test_a_finished_record(change):
    assert referee(RECORD | change) == {"result": [20, -20]}


@pytest.mark.parametrize("moves", [None, [], ["0 play 3D"]])
def test_an_unfinished_record(moves):
    assert referee(RECORD | {"moves": moves}) == {"result": None}


@pytest.mark.parametrize(
    ("change", "move", "reason"),
    [
        ({"game": "poker"}, None, "The games are: Shui Yu (shuiyu), Catch"),
        ({"game": None}, None, "names its game"),
        ({"options": []}, None, "options must be a JSON object"),
        ({"options": {"catch": "always"}}, None, "Choose one of"),
        ({"hands": "3D 4D"}, None, "hands must be a list"),
        ({"hands": [[3], [4]]}, None, "hands must hold lists of strings"),
        ({"moves": "0 pass"}, None, "moves must hold lists of strings"),
        ({"result": [-20, 20]}, None, "its moves give [20, -20]"),
        ({"result": [20, -20], "moves": []}, None, "an unfinished hand"),
        ({"moves": ["play 3D"]}, 0, "a seat number from 0 to 1"),
        ({"moves": ["2 quit"]}, 0, "a seat number from 0 to 1"),
        ({"moves": ["-1 quit"]}, 0, "a seat number from 0 to 1"),
        ({"moves": ["0 play 3D" + " " * 200]}, 0, "a seat number"),
        ({"moves": ["0 play 3D", "0 play 4D"]}, 1, "not your turn"),
        ({"moves": [*RECORD["moves"], "1 quit"]}, 3, "already over"),
    ],
)
def test_a_bad_record(change, move, reason):
    error = referee(RECORD | change)["error"]
    assert error["move"] == move
    assert reason in error["reason"]


def test_the_games_come_in_menu_order():
    assert [game.id for game in all_games()][:3] == ["shuiyu", "wind", "changpai"]
    with pytest.raises(Refusal, match="no game called"):
        find_game("")

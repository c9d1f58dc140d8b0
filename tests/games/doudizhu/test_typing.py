from itertools import product
from random import Random

import pytest

from games.composer import Composer
from games.doudizhu import GAME
from games.doudizhu.plays import ALL_CARDS, leads
from games.doudizhu.wording import in_full, label
from games.errors import UnreadableMove
from games.options import read_options
from games.presentation import Scene
from games.text import LANGUAGES, join, plain
from tests.support.doudizhu import after

SPELLINGS = {
    "pass": "PASS|p|不要|要不起|不叫|过。|過|no bid|不抢|不搶|不要了|过吧|管不上",
    "call": "叫地主|叫|我叫地主！|Call",
    "grab": "抢地主|搶地主|抢|我抢|抢了",
    "double": "加倍|加倍！|DOUBLE",
    "play T": "0|10|单10|出0|单走一个10",
    "play 789TJ": "7890J|78910j|7到J顺子|7 8 9 0 j",
    "play 3555": "三个5带个3|555带张3|仨5带一个3|5553三带一",
    "play 778899TT": "连对7-10|77889900|7788991010|7到10连对|pairs 7–10",
    "play 3999TTTK": "飞机9-10带3K|999000 3k|飞机带翅膀 9991010103K",
    "bid 1": "1|bid1|叫1分|一分|叫一",
    "bid 2": "bid 2|两分|叫 2 分|２分|bid two",
    "play 333T": "333T|3 3 3 10|10 333|t333|333带10|三个3带一个10|出333+10",
    "play 444T": "三带一 44410|444 with a ten|444 with a 10",
    "play 3338": "333 with an 8|333 with an eight",
    "play 345555": "5555 with a 3 and a 4",
    "play 45555A": "5555 with a 4|5555 with an ace and a 4",
    "play 33": "对3|對三|一对3|对33|pair of 3s|pair 3 3|3♠ 3♥|3s 3h|红桃3 黑桃3|a pair of threes",
    "play 333": "three 3s|three threes|3 threes|3 3's|3个3|3张3|3 3 3s|3s 3h 3d",
    "play 4444": "four 4s|four fours|4个4",
    "play KK": "two kings|2 kings|two K's|2个K|pair of kings",
    "play 33555": "three 5s with two 3s|3个5带2个3|555 2个3",
    "play 333444": "3个3 3个4|three 3s three 4s",
    "play 34567": "three four five six seven|3s 4s 5s 6s 7s",
    "play 66": "pair of sixes",
    "play TT": "1010|对10|对十|00|对0|10对|俩10",
    "play 55999": "999带对5|三个9带一对5|999 with a pair of 5s|59959",
    "play 56789": "5-9|5到9|顺子 56789|run 5 to 9|98765|5h 6d 7c 8s 9s",
    "play TJQKA": "10-A|10JQKA|十勾圈凯尖",
    "play 334455": "33-55|连对345|连对 3-5|pair run 334455|对3对4对5",
    "play 333444JB": "飞机333444带J小王|333444JB|BJ333444|333 444 J BJ",
    "play 5555": "炸弹5|bomb 5|四个5|💣5555|5炸|5555炸|5炸弹|炸5",
    "play BR": "王炸|火箭|rocket|RB|bj rj|小王大王",
    "play R": "大王|red joker|RJ|r",
    "play A": "a|ace|尖",
    "play 3AAA": "3 with A A A|aaa with 3|AAA and a three",
}
UNCLEAR = (
    "|play|王|11|bid 4|555炸|炸|连对BB|33333|对333|对3 3 3|9-5|J-2|33-5|顺子 333|三带一 33344|hello"
)
UNCLEAR += "|kings|play aces|K's|333 with fives|3 3s|4 4s|9 10 j q and a k"


@pytest.mark.parametrize("move", SPELLINGS)
def test_loose_forms_read_as_the_printed_one(move):
    typed = SPELLINGS[move].split("|")
    assert {each: GAME.read_move(each) for each in typed} == dict.fromkeys(typed, move)


@pytest.mark.parametrize("typed", UNCLEAR.split("|"))
def test_what_is_unclear_is_not_guessed(typed):
    with pytest.raises(UnreadableMove):
        GAME.read_move(typed)


def test_a_bare_number_is_a_bid_and_later_a_card():
    state = after("3456789TJQKA", moves="0 3")
    assert (state.landlord, state.auction.bid) == (0, 3)
    assert GAME.spell_out(state, 0, GAME.read_move("3")) == "play 3"


@pytest.mark.parametrize("typed", ["明牌", "超级加倍", "癞子"])
def test_a_rule_that_no_table_plays_is_named_as_one(typed):
    with pytest.raises(UnreadableMove, match="no table here plays"):
        GAME.read_move(typed)


def test_what_is_shown_of_a_play_can_be_typed_back():
    state = after(moves="0 bid 3")
    view, table = GAME.view(state, 0), leads(ALL_CARDS)
    common = [play for play in table if not play.kickers or ("T" in play.text and play.size < 6)]
    for play in common + Random(0).sample(table, 150):
        as_taps = join(GAME.presenter.taps(view, play.text), " · ")  # as a hint gives it
        for language in LANGUAGES:
            for shown in (label(play), in_full(play), as_taps):
                read = GAME.read_move(typed := plain(shown, language))
                assert play.text in (read, f"play {read}"), typed


@pytest.mark.parametrize("preset", GAME.presets, ids=lambda preset: preset.name)
def test_so_can_every_button_and_every_hint(preset):
    dice, scene = Random(0), Scene(["Mei", "Jon", "Ada"], [0, 0, 0])
    options, deck, phases = read_options(GAME.options, preset.options), GAME.deck({}), set()
    for _hand in range(3):
        state = GAME.start(GAME.deal(dice.sample(deck, len(deck)), 3, options), options)
        while state.waiting:
            [seat], legal = state.waiting, state.legal
            composer = Composer(GAME.presenter, GAME.view(state, seat), legal, scene)
            for move, language in product(legal[:20], LANGUAGES):
                read = GAME.read_move(plain(composer.label(move), language))
                assert GAME.spell_out(state, seat, read) == move
            phases.add(state.phase)
            GAME.apply(state, seat, dice.choice(legal))
    assert phases == ({"call", "grab", "double", "play"} if preset.options else {"bid", "play"})

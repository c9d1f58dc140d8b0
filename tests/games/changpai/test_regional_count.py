"""The count under the rules of Nantong and Rugao."""

import re

import pytest

from games.changpai import GAME
from games.changpai.cards import KINDS
from games.changpai.count import Doubling, Win, count_holdings
from games.changpai.count_sheet import count_lines
from games.changpai.counter import count_paper
from games.changpai.holdings import Form, Tariff
from games.changpai.house_rules import HouseRules
from games.changpai.paper import read_paper
from games.errors import Refusal
from games.text import join, plain

CLASSIC, NANTONG, RUGAO = (preset.options for preset in GAME.presets)
RUNS = "123t 456t 789t 456b 123w 456w 789w HH"
OLDS = "123t 456t 456b 456w QQQ RRR (HHH) 99b"


def count(typed):
    return count_paper(read_paper(typed)).total


def told(typed, options=CLASSIC, language="en"):
    return plain(join(GAME.counter_under(options)(typed).lines, "\n"), language)


def page(title, options):
    pages = {plain(page.title): page.lines for page in GAME.presenter.rules_under(options)}
    return plain(join(pages[title], "\n"))


@pytest.mark.parametrize(
    ("flip", "kinds", "peng"),
    [
        ("R", "Q H", 8),
        ("R", "2t 5b 8w 1t 9t 9w", 4),
        ("R", "3t 4b 6w 7t", 1),
        ("Q", "4t 7b", 4),
        ("H", "3t 6b", 4),
        ("9t", "Q R H 3w 6b 9b 1w", 4),
        ("9t", "2t 4t 5w 7b 8b", 1),
        ("9t", "9t", 8),
        ("Q", "Q", 16),
    ],
)
def test_the_multipliers_of_one_general(flip, kinds, peng):
    tariff = Tariff((KINDS[flip],), frozenset())
    assert {tariff.holding(Form.PENG, KINDS[kind]).hu for kind in kinds.split()} == {peng}


@pytest.mark.parametrize(
    ("hand", "unrounded"),
    [
        ("111t 222t 333t 456b 123w 456w 789w HH win H", 12),
        ("111t 222t 333t 456b 123w 456w 789w HH win 1t", 10),
        ("111t 222t 333t 456b 123w 456w 789w HH self-drawn 1t", 12),
        # Of four, three were there before the discard. Dealt or not, they are one three.
        ("1111t 23t 23t 456b 789t 123w 456w 789w win 1t", 4),
        ("1111t! 23t 23t 456b 789t 123w 456w 789w win 4b", 4),
        ("123t 456t 789t 777b! 89b 123w 456w 789w win 1t", 32),
    ],
)
def test_a_spread_three_gives_a_qing_bottom_hu(hand, unrounded):
    spread, usual = (count(f"{hand} flips 7b 8b spread={rule}") for rule in ("on", "off"))
    assert (spread.win.style, spread.unrounded, usual.unrounded) == ("qing", unrounded, 0)


@pytest.mark.parametrize(
    ("hand", "unrounded"),
    [
        (f"{OLDS} win 9b", 40),
        (OLDS.removesuffix("99b") + "9b", 40),
        ("123t 456t 456b 456w QQQ RRR 999b HH win 1t", 20),
        # Three wilds are the missing one, though 7b would be dearer on its own.
        ("(111t) (333t) (555t) (111w) (QQQ) (RRR) *** 99b win 9b", 40),
    ],
)
def test_the_three_olds_count_double_for_winner_and_loser(hand, unrounded):
    assert count(f"{hand} flips 7b 7b three_olds=on").unrounded == unrounded


@pytest.mark.parametrize(
    ("hand", "hu"),
    [
        (f"{RUNS} win 1t", 200),
        (f"{RUNS} * win 1t", 110),
        (f"{RUNS} win 1t wilds=off", 100),
        (f"{RUNS} ** win 1t dealt-ready", 260),
        (f"{RUNS} 天听 胡一条", 400),
        (f"{RUNS} * win 1t first-23", 240),
        (f"{RUNS} 天胡 一条 limit=300", 300),
        ("111t 333t 555t 123b 111w 333w 555w HH ** win 1t", 260),
        ("111t 333t 555t 123b 111w 333w 555w HH ** win 1t doubles=off", 230),
        ("111t 333t 555t 123b 111w 333w 555w H", 30),
    ],
)
def test_the_doublings(hand, hu):
    assert count(f"{hand} flips 7b 8b nantong").hu == hu


def test_every_line_is_explained_in_both_languages():
    hand = "123t 234t 345t 456w QQQ RRR [HHHH] 99b flips 5b win 9b dealt-ready"
    assert told(hand, RUGAO).splitlines()[4:-1] == [
        "· white four concealed: 12 × 2 × 2 (three olds) = 48",
        "· 3‖ three concealed, spread over the hand: 4 × ½ = 2",
        "· thousand three concealed: 4 × 2 × 2 (three olds) = 16",
        "· red three concealed: 4 × 2 × 2 (three olds) = 16",
        "· Bottom hu: 82, rounded up to 90",
        "· Yazi (only one kind fits that place): 10",
        "· Winning: 20",
        "· Ta (threes and runs mixed): no extra",
        "· Won with no bonus card: all is doubled",
        "· Ready as dealt: all is doubled",
        "· Total: (20 + 90 + 10) × 2 × 2 = 480",
    ]
    chinese = told(hand, RUGAO, "zh")
    assert all(term in chinese for term in ("如皋", "三老聚会", "拆开", "穷喜", "天听"))
    assert not re.search("[a-z]", chinese)


def test_holdings_are_counted_without_a_hand():
    rules, flips = HouseRules.of(RUGAO), (KINDS["Q"],)
    tariff = Tariff(flips, frozenset())
    holdings = [tariff.holding(Form.PENG, KINDS[card]) for card in ("Q", "R", "H", "2t")]
    assert count_holdings(holdings, rules, aside=1).hu == 80
    won = count_holdings(holdings, rules, 1, Win("piao", 1, True, False, Doubling.DEALT_READY))
    total = "· Total: (20 + 30 + 70 + 20 + 10 + 10) × 2 × 2 = 640"
    assert plain(count_lines(won, flips)[-1]) == total


@pytest.mark.parametrize(
    "typed",
    [
        f"rugao {RUNS} flips 5b win 1t",
        f"{RUNS} 将五饼 胡一条 如皋",
        f"{RUNS} --flips 5b --win 1t -o preset=Rugao",
        f"preset=如皋 flips 5b 1t {RUNS.replace('123t', '23t')} win 1t",
        f"{RUNS} generals=1 nantong generals=5b win 1t",
    ],
)
def test_a_preset_is_read_among_the_cards(typed):
    assert told(typed).startswith("200 hu, a qing win · general 5●\nRules: Rugao\n")


def test_typed_rules_win_over_those_of_the_table():
    table = {**RUGAO, "limit": 150}
    assert "Rules: Rugao · Most hu in a hand: 150" in told(f"{RUNS} flips 5b win 1t", table)
    assert told(f"{RUNS} generals=1b 8b win 1t classic", table).startswith("100 hu")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"{RUNS} flips 7b win 1t", "For one, add rugao"),
        (f"{RUNS} flips 7b 8b win 1t rugao", "Name the one flipped card"),
        (f"{RUNS} flips 7b win 1t preset=haimen", "The presets are: classic, nantong, rugao"),
        (f"{RUNS} flips 7b win 1t generals=3", "Choose one of: 2, 1"),
        (f"{RUNS} flips 7b 8b win 1t dealt-ready", "doubles only under"),
        (f"{RUNS[:-1]} flips 7b dealt-ready rugao", "for another winner"),
        (f"{RUNS} flips 7b win 1t dealt-ready first-23 rugao", "for another winner"),
        (f"{OLDS} flips 7b win 1t first-23 rugao", "has no laid set"),
        (f"{OLDS} flips 7b win 1t dealt-ready rugao", "claimed a peng or kong"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        told(typed)
    assert plain(refusal.value.reason, "zh") != plain(refusal.value.reason)


def test_the_rule_pages_show_the_figures_of_their_preset():
    classic, nantong, rugao = (page("Counting hu", rules) for rules in (CLASSIC, NANTONG, RUGAO))
    assert "Plain cards: 2 · 4 · 8 · 12 · 16" in classic and "16 · 32 · 64 · 96 · 128" in nantong
    assert "Plain cards: 1 · 2 · 4 · 6 · 8" in rugao and "128" not in rugao
    assert "with a wild" in classic and "Three olds" not in classic
    assert "with a wild" not in nantong and "Three olds" in nantong
    assert "No source gives Rugao's totals" in page("Winning and paying", RUGAO)

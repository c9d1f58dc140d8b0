"""Traditional Chinese: who gets it, what they read, and what they may type."""

import re

import pytest

from adapters import typed
from bot.pictures.lettering import drawable
from bot.pictures.specs import cards_spec, rows_of
from bot.reading.durations import read_duration
from bot.reading.zones import read_zone
from games.options import find_preset
from games.presentation import Face, Group, Row
from games.registry import find_game
from games.scripts import TRADITIONAL, language_for, to_simplified, to_traditional
from games.text import fold
from tests.support.shared import ROOT
from tools.catalogues import translations

GAME_WORDING = [
    wording
    for path in (ROOT / "games").rglob("strings.py")
    for wording in translations(path.parent).values()
]
WORDING = [*GAME_WORDING, *translations(ROOT / "bot").values()]


@pytest.mark.parametrize(
    ("language", "locales"),
    [
        (TRADITIONAL, ["zh-TW", "zh-hant", "zh_HK.UTF-8", "zh-MO", "Chinese (Traditional)_Taiwan"]),
        ("zh", ["zh", "zh-CN", "zh-hans", "zh-Hans-HK", "zh_SG.UTF-8"]),
        ("en", ["", "en-HK", "C.UTF-8"]),
    ],
)
def test_a_locale_chooses_the_script(language, locales):
    assert {language_for(locale) for locale in locales} == {language}


def test_card_terms():
    assert to_traditional("庄家发牌，杠后胡，红桃，斗地主") == "莊家發牌，槓後胡，紅心，鬥地主"


def test_what_a_message_asks_a_player_to_type_reads_the_same():
    quoted = {code for wording in WORDING for code in re.findall("`([^`]*)`", wording)}
    changed = {code for code in quoted if to_simplified(to_traditional(code)) != code}
    assert {code for code in changed if "红桃" not in code} == set()


def test_pictures_have_every_character_of_a_caption():
    characters = set(re.findall("[\u4e00-\u9fff]", to_traditional("".join(GAME_WORDING))))
    assert {character for character in characters if drawable(character) != character} == set()


def test_a_long_card_is_named_in_the_readers_script():
    rows = [Row((Group((Face("long", "5w", name="五万"),)),))]
    (face,) = rows_of(cards_spec(rows, TRADITIONAL))[0].groups[0].faces
    assert (face.name, face.corner) == ("五萬", "")


def test_traditional_input_reads_as_simplified_does():
    changpai = find_game("南通長牌")
    assert changpai.read_move("補槓 五萬") == changpai.read_move("补杠 五万")
    assert find_preset(changpai.presets, "經典").name == "classic"
    assert read_duration("兩個鐘頭") == 7200
    assert (read_zone("廣州"), read_zone("臺北時間")) == ("Asia/Shanghai", "Asia/Taipei")
    assert typed.read("/開局水魚", is_private=False) == ("play", "水魚")


def test_a_plug_in_still_gets_the_script_that_was_typed():
    assert fold("過") == "過"


async def test_a_table_in_taiwan_reads_traditional_and_keeps_its_names(lite):
    group, chen = lite.group(), await lite.user("陈发", locale="zh-TW")
    await chen.say(group, "/play 接風")
    await chen.say(group, "/addbot")
    await chen.press(group.with_button("開局"), "開局")
    assert "陈发" in group.all_said
    for said in (group.all_said.replace("陈发", ""), chen.all_said.replace("陈发", "")):
        assert "接風" in said
        assert not set(said) & set("发对们这过张开风")


@pytest.mark.parametrize("word", ["zh-Hant", "zh_TW", "繁體中文", "繁体", "Traditional Chinese"])
async def test_the_script_can_be_chosen(lite, word):
    mei = await lite.user("Mei")
    await mei.say(mei, f"/settings language={word}")
    assert "繁體中文" in mei.last().text

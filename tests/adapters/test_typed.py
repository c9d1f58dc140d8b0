import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters import typed

US = "Paizhuo_Bot"


@pytest.mark.parametrize("is_private", [False, True])
@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("/play shuiyu  turn=5s\nhands=1", ("play", "shuiyu turn=5s hands=1")),
        ("/PLAY@paizhuo_bot 水鱼", ("play", "水鱼")),
        ("/Play\u3000水鱼", ("play", "水鱼")),
        ("/play水鱼", ("play", "水鱼")),
        ("\u200e／ｐｌａｙ", ("play", "")),
        ("、play", ("play", "")),
        ("/ join AbCd", ("join", "AbCd")),
        ("/play 水鱼 @paizhuo_bot", ("play", "水鱼")),
        ("@paizhuo_bot /play", ("play", "")),
        ("@paizhuo_bot，开局 水鱼", ("play", "水鱼")),
        ("@paizhuo_bot how does this work?", ("start", "")),
        ("@paizhuo_bot", ("start", "")),
        ("/开局水鱼", ("play", "水鱼")),
        ("/記分 Mei Jon", ("pad", "Mei Jon")),
        ("/说你好", ("say", "你好")),
        ("/说明", ("help", "")),
        ("/踢人小明", ("kick", "小明")),
        ("/設置時區=北京", ("settings", "時區=北京")),
        ("/出牌过", ("move", "过")),
        ("/加入AbCd", ("join", "AbCd")),
        ("/幫助@paizhuo_bot", ("help", "")),
        ("/kick @jon", ("kick", "@jon")),
        ("/dance@paizhuo_bot", ("dance", "")),
    ],
)
def test_what_is_a_command_anywhere(line, read, is_private):
    assert typed.read(line, is_private=is_private, username=US) == read


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("/weather", ("weather", "")),
        ("/离开了吗", ("离开了吗", "")),
        ("/play@other_bot", ("play", "")),
        ("Help", ("help", "")),
        ("？", ("help", "")),
        ("规则 长牌", ("rules", "长牌")),
        ("杀  1", ("move", "杀 1")),
        ("说得对", ("move", "说得对")),
        ("离开", ("move", "离开")),
        ("play 3 4", ("move", "play 3 4")),
        ("help me", ("move", "help me")),
        ("kill @jon", ("move", "kill @jon")),
        ("@jon /play", ("play", "")),
        ("/", ("move", "/")),
        ("、好的", ("move", "、好的")),
        (" ", None),
    ],
)
def test_what_is_said_to_the_bot_only_in_private(line, read):
    assert typed.read(line, is_private=True, username=US) == read
    assert typed.read(line, is_private=False, username=US) is None


def test_a_reply_to_the_bot_is_for_it_if_it_has_a_slash():
    replies = [typed.read(line, is_private=False, is_reply=True) for line in ("/plya", "nice")]
    assert replies == [("plya", ""), None]


@pytest.mark.parametrize(
    ("line", "read"), [(" 8个3\n", ("move", "8个3")), ("/play@other_bot", None), ("", None)]
)
def test_bare_words_in_a_reply_may_be_a_move(line, read):
    assert typed.read_reply(line) == read


@given(st.lists(st.sampled_from([*"/／、@ \n水?", "play", "帮助", US]), max_size=6))
def test_nothing_in_private_goes_unread(parts):
    line = "".join(parts)
    assert bool(typed.read(line, is_private=True, username=US)) == bool(line.strip())

"""Reactions and `/say`, at a table that spans chats."""

import re

import pytest

from bot.chat import Button
from bot.tables import talk
from bot.tables.model import Venue
from tests.support.table import ADA, Bench


async def spanning(world, line="shuiyu"):
    """Mei in a group that hides commands, Jon in one that does not, and Li in private."""
    home, mei = await world.table(line, ["Mei"], deal=False)
    code = re.search(r"/join (\w{10})", await mei.say(home, "/invite"))[1]
    away, jon = world.group(world.open), await world.user("Jon", world.open)
    li = await world.user("Li", world.open, "zh-CN")
    await jon.say(away, f"/join {code}")
    await li.say(li, f"/join {code}")
    await mei.say(home, "/deal")
    return home, away, mei, jon, li


def talk_in(room):
    return [shown.text.partition("💬 ")[2] for shown in room.messages if "💬" in shown.text]


async def test_words_reach_each_chat_that_has_not_seen_them(lite):
    home, away, mei, jon, li = await spanning(lite)
    await mei.say(home, "/say **kill** @everyone {name}")
    assert await jon.say(away, "/say go\u200b on 🤦‍♂️") == ""
    assert await li.say(li, "/say 我不信") == ""
    await jon.press(away.with_button("😂"), "😂")
    assert await li.press(li.with_button("🤔"), "🤔") == "已转达。"
    shout = "Mei: **kill** @everyone {name}"
    assert talk_in(home) == [shout, "Jon: go on 🤦‍♂️", "Li: 我不信", "Jon: 😂", "Li: 🤔"]
    assert talk_in(away) == [shout, "Li: 我不信", "Jon: 😂", "Li: 🤔"]
    assert talk_in(li) == [shout.replace(": ", "：", 1), "Jon：go on 🤦‍♂️", "Jon：😂"]
    message = away.last("@everyone").message
    assert message.silent and all(span.style != "mention" for span in message.spans)
    assert "/say" in await mei.press(home.with_button("💬"), "💬")


async def test_talk_is_limited_and_for_players_only(lite):
    home, away, mei, jon, li = await spanning(lite)
    assert "not at this table" in await (await lite.user("Eve")).say(home, "/say hi")
    assert "over 200" in await mei.say(home, f"/say {'a' * 201}")
    for user in (mei, jon):
        answers = [await user.say(user, f"/say {n}") for n in range(5)]
        assert ["a lot of talk" in answer for answer in answers] == [False] * 4 + [True]
    assert "没有转达" in await li.say(li, "/say 喂")
    assert len(talk_in(away)) == 8
    await lite.wait(60)
    await li.say(li, "/say 喂")
    assert talk_in(away)[-1] == "Li: 喂"


async def test_a_chat_can_keep_talk_out(lite):
    home, away, mei, jon, li = await spanning(lite)
    await jon.say(away, "/settings talk=off")
    await mei.say(home, "/say hello")
    assert (talk_in(away), talk_in(li)) == ([], ["Mei：hello"])


@pytest.mark.parametrize("reason", ["in one chat", "is off"])
async def test_a_table_without_talk_gains_no_button_and_no_message(lite, reason):
    if reason == "is off":
        group, _away, mei, _jon, _li = await spanning(lite, "shuiyu talk=off")
    else:
        group, mei, _jon = await lite.table("shuiyu", computers=1)
    assert reason in await mei.say(group, "/say hello")
    shown = lite.hidden.shown + lite.open.shown
    assert not any("💬" in s.text or "💬" in [b.label for b in s.buttons] for s in shown)


async def test_a_menu_with_fewer_picks_than_there_are_options_means_what_it_did(lite):
    group, mei = lite.group(), await lite.user("Mei")
    await mei.say(group, "/play")
    await mei.press(mei.last(), Button("", "menu|wind|-.-----.011|open"))
    table = lite.stored()
    assert (table.most_hands, table.hints, table.reveal, table.talk) == (None, False, False, True)


def test_a_computer_reacts_rarely_and_only_where_talk_is_carried():
    bench = Bench()
    bench.deal()
    table, result = bench.table, (-5, 12, -7)
    table.hand.players[1] = -1

    def reactions():
        return [e for _ in range(200) for e in talk.react_to_result(table, bench.ctx, result)]

    assert reactions() == []
    table.venues.append(Venue(ADA, private=True))
    said = reactions()
    assert 15 < len(said) < 50
    assert {(event.player, event.words) for event in said} == {(-1, "😎")}

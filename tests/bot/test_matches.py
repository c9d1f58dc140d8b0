"""A match as the chat sees it: the board, the close, the rematch, the review and the ratings."""

import asyncio
import re
import threading

import pytest

from games.registry import load_game
from tests.support.chat import scores_of


async def finish(world, users, table=1):
    await world.play(users, lambda: world.stored(table).closed)


def ratings(world):
    return world.sql("SELECT person, points FROM ratings ORDER BY person")


async def test_a_match_has_fewer_hands_under_rules_that_make_them_longer(lite):
    for preset, hands in (("classic", 9), ("gale", 3)):
        group, *_ = await lite.table(f"wind {preset} match", computers=1, deal=False)
        assert f"a match of {hands} hands" in group.text


@pytest.mark.slow
async def test_a_match_from_the_lobby_to_the_close(lite):
    group, mei, jon = await lite.table("wind match turn=1d", deal=False)
    assert "a match of 2 hands" in group.text
    await mei.say(group, "/addbot easy")
    assert "a match of 3 hands" in group.text
    await mei.say(group, "/settings pictures=on")
    await mei.say(group, "/deal")
    await lite.play([mei, jon], lambda: lite.stored().dealt == 2)
    assert "hand 2 of 3 · Classic\n🏁 Standings: " in group.last("Waiting").text
    await finish(lite, [mei, jon])
    close, best = group.last(), max(lite.stored().seats, key=lambda seat: seat.score.total)
    name = {1: "Mei", 2: "Jon", -1: "🤖 Bot A"}[best.player]
    assert f"🏆 {name} wins!" in close.text and f"1. {name} {best.score.total}" in close.text
    assert close.message.attachment.content.startswith(b"\x89PNG")


async def test_the_menu_offers_a_match_unless_the_chat_has_chosen_otherwise(lite):
    group, mei = lite.group(lite.open), await lite.user("Mei", lite.open)

    async def opens_a_match(*presses):
        await mei.say(group, "/play")
        menu = group.last()
        for button in ("Catch the Wind", *presses):
            await mei.press(menu, button)
        table = lite.stored(len(lite.sql("SELECT id FROM tables")))
        assert not table.closed
        await mei.say(group, "/end")
        return table.is_match

    assert await opens_a_match("Open the table")
    assert await opens_a_match("Relaxed", "House rules", "Hints", "Done", "Open the table")
    assert not await opens_a_match("Endless", "Remember", "Open the table")
    assert not await opens_a_match("Open the table")
    for hands in ("match", "none"):
        said = await mei.say(group, f"/settings wind.hands={hands}")
        assert (f"hands={hands}" in said) == (hands == "none")  # a default is not listed
        assert await opens_a_match("Open the table") == (hands == "match")


async def test_a_rematch_calls_each_player_where_they_sat(lite):
    group, mei, jon = await lite.table("wind hints=off 比赛", deal=False)
    ada = await lite.user("Ada", lite.open)
    await mei.say(group, "/invite")
    await ada.say(ada, "/join " + lite.sql("SELECT code FROM invites")[0][0])
    await mei.say(group, "/deal")
    await mei.say(group, "/end")
    await finish(lite, [mei, jon, ada])
    await mei.press(group.last(), "Rematch")
    call = group.last("Mei wants a rematch")
    assert [span.text for span in call.message.spans if span.style == "mention"] == ["Jon"]
    assert "#1" not in call.text, "nobody can join the closed table"
    assert "rematch" not in jon.text + mei.text
    await jon.press(call, "I'm in")
    await ada.press(ada.last("Mei wants a rematch"), "I'm in")
    again = lite.stored(2)
    assert (len(again.people), again.is_match, again.most_hands) == (3, True, None)

    await mei.say(group, "/end")
    await mei.press(call, "I'm in")
    assert lite.stored(3).is_seated(1) and ada.text.count("wants a rematch") == 1


async def test_a_slow_rematch_calls_in_private(lite):
    group, mei, jon = await lite.table("wind hands=1 turn=1d")
    await finish(lite, [mei, jon])
    await mei.press(group.last(), "Rematch")
    await jon.press(jon.last("wants a rematch"), "I'm in")
    assert len(lite.stored(2).people) == 2


@pytest.mark.parametrize("is_allowed", [True, False])
async def test_a_rematch_pressed_in_private_opens_in_the_group_if_it_may(lite, is_allowed):
    group, mei, jon = await lite.table("wind hands=1 turn=1d")
    await finish(lite, [mei, jon])
    if not is_allowed:
        await mei.say(group, "/settings tables=not-here", is_admin=True)
    await mei.press(mei.with_button("Rematch"), "Rematch")
    await jon.press(jon.last("wants a rematch"), "I'm in")
    assert len(lite.stored(2).people) == 2
    assert (lite.stored(2).venues == lite.stored(1).venues) == is_allowed


async def test_players_hear_who_won_although_their_group_is_closed(lite):
    group, mei, jon = await lite.table("wind hands=1")
    lite.hidden.closed.add(group.place.chat)
    await finish(lite, [mei, jon])
    assert ["🏆" in room.text for room in (group, mei, jon)] == [False, True, True]


async def test_the_opener_of_a_match_cannot_remove_a_rival_alone(lite):
    group, mei, jon, ada = await lite.table("wind match", ["Mei", "Jon", "Ada"])
    await lite.play([mei, jon, ada], lite.records)
    assert "1 more player" in await mei.say(group, "/kick Jon")
    assert len(lite.stored().people) == 3
    await ada.say(group, "/kick Jon")
    assert len(lite.stored().people) == 2


async def test_ratings_follow_the_places_and_the_leader_lasts_a_week(world):
    group, mei, jon = await world.table("wind hands=1")
    await finish(world, [mei, jon])
    winner, loser = ("Mei", "Jon") if "Mei wins!" in group.last().text else ("Jon", "Mei")
    scores = await scores_of("Wind", mei, group)
    assert f"1. {winner} 1005\n2. {loser} 995" in scores
    assert f"This week's leader: {winner}, up 5" in scores
    assert "Ratings" not in await mei.say(world.group(), "/scores")

    await world.restart(downtime=7 * 86400)
    scores = await scores_of("Wind", mei, group)
    assert "1005" in scores and "leader" not in scores
    close = group.with_button("Rematch")
    for user in (mei, jon):
        await user.press(close, "Rematch")
    await mei.say(group, "/deal")
    await finish(world, [mei, jon], 2)
    mei_after, jon_after = ratings(world)
    assert abs(mei_after[1] - 1000) != 5 and mei_after[1] + jon_after[1] == pytest.approx(2000)
    await jon.say(jon, "/forget yes")
    assert ratings(world) == [mei_after]


async def test_the_hands_of_a_match_that_is_cut_short_are_rated(lite):
    group, mei, jon = await lite.table("dice match")
    await mei.say(group, "/end")
    await finish(lite, [mei, jon])
    assert lite.stored().played == 1
    assert sorted(points for _person, points in ratings(lite)) == [995, 1005]


async def test_walking_out_of_a_match_saves_no_rating_and_the_scores_show_it(lite):
    group, mei, jon, ada = await lite.table("wind classic match", ["Mei", "Jon", "Ada"])
    await lite.play([mei, jon, ada], lite.records)
    after_her_hand = ratings(lite)[2]
    await ada.say(group, "/leave")
    await finish(lite, [mei, jon])
    assert "everyone starts on 20" in group.last("is closed").text
    totals, _, rated = (await scores_of("Wind", mei, group)).partition("Ratings")
    assert re.search(r"Ada -?\d+ \(1 hand\)", totals)
    assert ratings(lite)[2] == after_her_hand and f"Ada {after_her_hand[1]:.0f}" in rated


async def test_a_latecomer_has_the_same_place_at_the_close_and_in_the_scores(lite):
    group, mei, jon = await lite.table("shuiyu hands=3")
    await lite.play([mei, jon], lambda: len(lite.records()) == 2)
    ada = await lite.user("Ada")
    await ada.say(group, "/join")
    await finish(lite, [mei, jon, ada])
    order = re.search(r"^1\. .*\n.*\nPlayed too few.*\n– Ada .*", group.last().text, re.M)[0]
    assert (await scores_of("Shui Yu", mei, group)).count(order) == 2  # tonight, and all time


async def test_all_who_have_gained_the_most_lead_the_week(lite):
    group, mei, jon = await lite.table("wind hands=1")
    await finish(lite, [mei, jon])
    await lite.tamper("UPDATE ratings SET week_gain = 22")
    assert re.search("leader: (Mei, Jon|Jon, Mei), up 22", await scores_of("Wind", mei, group))


async def test_computers_and_stand_ins_earn_nobody_a_rating(lite):
    group, mei, jon = await lite.table("shuiyu hands=2", computers=1)
    await finish(lite, [mei])
    assert "– Jon" in group.last().text and "2 hands by 🤖 or hints" in group.last().text
    assert dict(ratings(lite))[2] <= 1000 and len(ratings(lite)) == 2
    assert (await scores_of("Shui Yu", mei, group)).count("– Jon") == 2  # tonight, and all time
    assert "not finished a hand" in await jon.say(jon, "/scores me")
    assert "no choice of your own" in await jon.press(group.with_button("Review"), "Review")


async def test_a_review_is_private_and_is_worked_out_once_off_the_loop(lite, monkeypatch):
    group, mei, jon = await lite.table("shuiyu hands=4", platform=lite.open)
    await finish(lite, [mei, jon])
    close, game, asked = group.last(), load_game("shuiyu"), []
    hint = game.hint

    def counted(view, legal, dice):
        asked.append((threading.current_thread(), repr(view)))
        return hint(view, legal, dice)

    monkeypatch.setattr(game, "hint", counted)
    await asyncio.gather(*(mei.press(close, "Review") for _ in range(20)))
    await mei.press(close, "Review")
    assert 1 <= mei.last().text.count("You chose") <= 3
    assert asked and len(asked) == len(set(asked))
    assert len({thread for thread, _view in asked} - {threading.main_thread()}) == 1
    assert group.last() is close and "review" not in jon.text
    onlooker = await lite.user("Ada", lite.open)
    assert "played no hand" in await onlooker.press(close, "Review")

"""Leaving, ending, pausing and kicking."""


async def test_when_the_player_on_turn_leaves_play_goes_on_at_once(world):
    group, mei, jon, _ada = await world.table("wind", ["Mei", "Jon", "Ada"])
    assert "Mei has left.\nThat counts as quitting" in await mei.say(group, "/leave")
    assert world.stored().hand.moves == ["0 quit"]
    assert jon.prompts
    assert not mei.prompts


async def test_a_seat_left_in_mid_hand_is_played_out_and_keeps_its_forfeit(world):
    group, mei, jon, ada = await world.table("shuiyu", ["Mei", "Jon", "Ada"])
    assert "A computer plays out the hand" in await jon.say(group, "/leave")
    for user, label in ((mei, "|"), (ada, "|"), (ada, "Open")):
        await user.press(user.prompts[-1], label)
    assert mei.prompts, "the step ends as soon as the others have answered"
    await world.play([mei, ada], world.records)
    owed = world.records()[0]["result"][1]
    await jon.say(group, "/join")
    assert world.stored().seats[1].score.total == owed
    assert f"Jon {owed}" in group.last("Totals").text


async def test_the_last_person_to_leave_a_lobby_closes_it(world):
    group, mei = await world.table("shuiyu", ["Mei"], computers=1, deal=False)
    assert "Everybody has left" in await mei.say(group, "/leave")
    assert world.sql("SELECT wake_at FROM tables") == [(None,)]
    await mei.say(group, "/play wind")
    assert "Seats taken: 1 of 10" in group.last().text


async def test_a_hand_that_everybody_leaves_is_still_settled(world):
    group, mei = await world.table("changpai", ["Mei"], computers=2)
    await mei.say(group, "/leave")
    await world.wait(600)
    assert len(world.records()) == 1
    assert world.stored().closed


async def test_too_few_players_send_the_table_back_to_its_lobby(world):
    group, mei, jon = await world.table("wind")
    await jon.say(group, "/leave")
    await mei.press(group.with_button("Add computer"), "Add computer")
    await mei.press(group.with_button("Deal"), "Deal")
    assert world.stored().dealt == 2


async def test_the_opener_ends_the_table_after_the_hand(world):
    group, mei, jon = await world.table("shuiyu")
    assert "closes after this hand" in await mei.say(group, "/end")
    await world.play([mei, jon], lambda: world.stored().closed)
    assert len(world.records()) == 1


async def test_most_people_can_end_it_without_the_opener_and_an_onlooker_cannot(lite):
    group, _mei, jon, ada = await lite.table("shuiyu", ["Mei", "Jon", "Ada"], deal=False)
    assert "Only the people at the table" in await (await lite.user("Eve")).say(group, "/end")
    assert "1 more player to send /end" in await jon.say(group, "/end")
    await jon.say(group, "/end")
    assert not lite.stored().closed
    await ada.say(group, "/end")
    assert lite.stored().closed


async def test_an_opener_gone_silent_cannot_block_the_only_other_player(lite):
    group, _mei, jon = await lite.table("wind turn=20s")
    await lite.play([jon], lambda: "stands in" in group.text)
    await jon.say(group, "/end")
    await lite.play([jon], lambda: lite.stored().closed)


async def test_an_admin_may_end_a_table_but_not_void_its_hand(lite):
    group, *_ = await lite.table("shuiyu")
    admin = await lite.user("Admin")
    assert "who hold cards" in await admin.say(group, "/end now", is_admin=True)
    await admin.say(group, "/end", is_admin=True)
    assert lite.stored().closing


async def test_voiding_a_hand_takes_most_of_its_people(world):
    group, mei, jon = await world.table("shuiyu")
    await mei.say(group, "/end now")
    assert world.stored().hand
    await jon.say(group, "/end now")
    assert (world.stored().closed, world.records()) == (True, [])
    assert "void" in mei.last("hand 1").text
    assert not mei.prompts


async def test_a_pause_stops_the_clocks(world):
    group, mei, _jon = await world.table("wind turn=30s")
    prompt, button = mei.prompts[-1], mei.prompts[-1].moves[0]
    await mei.say(group, "/pause")
    await world.wait(3600)
    assert "paused" in await mei.press(prompt, button)
    await mei.say(group, "/resume")
    await world.wait(29)
    assert world.stored().hand.moves == []
    await mei.press(prompt, button)
    assert len(world.stored().hand.moves) == 1


async def test_waiting_out_a_pause_does_not_dodge_the_hand(lite):
    group, mei, _jon = await lite.table("shuiyu")
    await mei.say(group, "/pause")
    await lite.wait(2 * 86400)
    assert (lite.stored().closed, len(lite.records())) == (True, 1)


async def test_only_an_absent_player_can_be_kicked_from_a_hand(world):
    group, mei, jon, _ada = await world.table("wind turn=30s", ["Mei", "Jon", "Ada"])
    assert "Jon is playing" in await mei.say(group, "/kick jon")
    assert "1. Mei · 2. Jon · 3. Ada" in await mei.say(group, "/kick nobody")
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await world.wait(31)
    assert "Jon was removed" in await mei.say(group, "/kick")
    assert "1 quit" not in world.stored().hand.moves
    assert "You were removed" in await jon.say(group, "/hand")


async def test_somebody_who_holds_no_cards_has_no_vote_on_voiding(lite):
    group, mei, _jon = await lite.table("shuiyu")
    double = await lite.user("Mei's other account")
    await double.say(group, "/join")
    await mei.say(group, "/end now")
    assert "who hold cards" in await double.say(group, "/end now")
    assert lite.stored().hand


async def test_a_pause_that_has_run_out_cannot_be_renewed(lite):
    group, mei, _jon = await lite.table("shuiyu")
    await mei.say(group, "/pause")
    await lite.wait(86401)
    await mei.say(group, "/pause")
    assert not lite.stored().paused


async def test_votes_lapse_at_the_next_deal(lite):
    group, *users = await lite.table("wind", "ABC")
    await users[1].say(group, "/end")
    await lite.play(users, lambda: lite.stored().dealt == 2)
    await users[2].say(group, "/end")
    assert not lite.stored().closing


async def test_one_of_two_cannot_remove_an_opener_who_is_there(lite):
    group, _mei, jon = await lite.table("wind", deal=False)
    await jon.say(group, "/kick Mei")
    assert len(lite.stored().present) == 2


async def test_whoever_leaves_and_comes_back_resumes_the_hand(lite):
    group, _mei, jon = await lite.table("changpai", computers=1)
    await jon.say(group, "/leave")
    assert "Jon is back" in await jon.say(group, "/join")
    assert "Stock" in jon.last().text


async def test_a_command_sent_in_private_to_a_groups_table_is_answered_there(lite):
    _group, _mei, jon = await lite.table("wind", platform=lite.open, deal=False)
    for line, answer in (
        ("/addbot", "taken a seat"),
        ("/end", "vote"),
        ("/leave", "You have left"),
    ):
        assert answer in await jon.say(jon, line)


async def test_somebody_who_was_removed_is_not_told_to_join(lite):
    group, mei, jon = await lite.table("wind", deal=False)
    await mei.say(group, "/kick Jon")
    assert "You were removed" in await jon.say(group, "/hand")

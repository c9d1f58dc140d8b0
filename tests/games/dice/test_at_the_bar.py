"""The bar's rules through the host, by the board's buttons and as people type them."""

THREE = ("Mei", "Jon", "Ada")


def board(group):
    return group.with_button("My dice")


async def test_a_hand_of_one_tap_a_move(lite):
    group, mei, jon, ada = await lite.table("dice bar", THREE)
    for user, label in ((mei, "3×4 zhai"), (jon, "3×6"), (ada, "6×2 fei"), (jon, "Chop")):
        await user.press(board(group), label)
    assert [turn.player for turn in lite.stored().current.turns] == [lite.stored().seats[2].player]
    await mei.press(board(group), "Counter")
    assert not lite.records()
    await ada.press(board(group), "Counter")
    [hand] = lite.records()
    assert hand["moves"] == ["0 bid 3 4 zhai", "1 bid 3 6", "2 bid 6 2 fei", "1 chop", "2 counter"]
    assert hand["options"] == {"zhai": "on", "chop": "on"} and sum(hand["result"]) == 4


async def test_a_typed_hand_is_recorded_in_its_printed_form_and_a_timeout_accepts(lite):
    group, mei, jon, ada = await lite.table("大话骰 酒吧 turn=30s", THREE)
    for user, typed in ((mei, "3个4斋"), (jon, "4个4斋"), (ada, "加一"), (mei, "我劈")):
        await user.say(group, f"/move {typed}")
    await lite.wait(35)
    made = ["0 bid 3 4 zhai", "1 bid 4 4", "2 bid 5 4", "0 chop", "2 accept"]
    assert lite.records()[0]["moves"] == made


async def test_a_classic_table_says_what_it_does_not_play(lite):
    group, mei, jon, ada = await lite.table("dice", THREE)
    assert "does not play zhai" in await mei.say(group, "/move 3个4斋")
    await mei.say(group, "/move 3个4")
    for user in (jon, ada):
        assert "does not play chops" in await user.say(group, "/move 劈")
    assert lite.stored().current.moves == ["0 bid 3 4"]

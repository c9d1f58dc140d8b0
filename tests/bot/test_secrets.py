"""Change what a reader cannot see, and all that the host sends them stays the same."""

import json
import re
from random import Random

import pytest

from bot.tables.phases import Held
from games.records import Record
from tests.support.chat import World


def sight(room):
    """All that the room was ever sent. Button codes are keyed by the secret, which is the same."""
    return [(v.text, v.buttons, v.silent) for shown in room.ever for v in shown.versions]


async def redeal(world, hands):
    table = world.stored()
    table.hand.hands = hands
    await world.tamper("UPDATE tables SET document = :document", document=table.dump())


async def test_an_onlooker_and_a_player_learn_nothing_of_anothers_cards(tmp_path):
    sights = []
    for run, hidden in enumerate((["2S", "5H", "9D", "KC"], ["3S", "3H", "7D", "QC"])):
        async with World(f"sqlite:///{tmp_path}/{run}.db") as world:
            group, mei, jon = await world.table("shuiyu", platform=world.open)
            await redeal(world, [["AS", "4H", "8D", "JC"], hidden])
            for room in (group, mei):
                for shown in room.ever:
                    shown.versions.clear()
            await jon.say(jon, f"/move split {hidden[0]} {hidden[2]}")
            await jon.say(jon, "/move cover")
            for line in ("/table", "/hand", "/hint", "/move split AS 4H", "/move concede 1"):
                await mei.say(mei, line)
            for line in ("/table", "/scores", "/verify", "/replay"):
                await mei.say(group, line)
            for _ in range(5):
                await mei.press(group.last(), "▶")
            assert world.records()[0]["hands"][1] == hidden
            assert not any(v.attachment for shown in group.ever for v in shown.versions)
            sights.append((sight(group), sight(mei)))
    assert sights[0] == sights[1]


async def play_to_a_claim(world, users):
    """Plays until a discard opens a claim for a seat that is not the next to draw."""

    def claimant():
        hand = world.stored().hand
        if hand and len(hand.turns) == 1 and hand.turns[0].secret:
            discarder = int(next(m for m in reversed(hand.moves) if "discard" in m)[0])
            if hand.turns[0].player == hand.players[(discarder + 2) % 3]:
                return hand.turns[0].player
        return None

    await world.play(users, claimant)
    return users[claimant() - 1]


@pytest.mark.parametrize("answer", ["pass", "timeout"])
async def test_nothing_public_tells_of_a_claim(lite, answer):
    group, *users = await lite.table("changpai", ["Mei", "Jon", "Ada"], lite.open)
    claimant = await play_to_a_claim(lite, users)
    board = group.last("Waiting")
    assert f"Waiting for {claimant.actor.name}" not in board.text
    typed = [await user.say(group, "/move peng") for user in users]
    assert len(set(typed)) == 1
    public, misses = sight(group), [seat.misses for seat in lite.stored().seats]
    if answer == "pass":
        await claimant.press(claimant.prompts[-1], "Pass")
    else:
        await lite.wait(12.1)
    assert lite.stored().hand.moves[-1].endswith("pass")
    assert sight(group) == public
    assert [seat.misses for seat in lite.stored().seats] == misses


async def test_a_false_pause_looks_like_a_claim_to_the_seat_that_waits(lite):
    _group, *users = await lite.table("changpai", ["Mei", "Jon", "Ada"])

    async def next_seats_lot():
        table = lite.stored()
        state = table.state
        user = users[table.hand.players[table.game.view(state, None).waiting[0]] - 1]
        shown = user.last("hand ")
        answers = [
            await user.say(user, line) for line in ("/hint", "/move discard 5w", "/move win")
        ]
        return answers, [button.label for button in shown.buttons], shown.text.splitlines()[-1][:13]

    await play_to_a_claim(lite, users)
    during_claim = await next_seats_lot()
    await lite.play(users, lambda: isinstance(lite.stored().phase, Held))
    assert await next_seats_lot() == during_claim
    await lite.wait(16.3)
    assert any(user.prompts for user in users)


async def test_pausing_does_not_end_a_false_pause(lite):
    group, *users = await lite.table("changpai", ["Mei", "Jon", "Ada"])
    await lite.play(users, lambda: isinstance(lite.stored().phase, Held))
    for line in ("/pause", "/resume"):
        await users[0].say(group, line)
    assert isinstance(lite.stored().phase, Held) and not any(user.prompts for user in users)


async def test_replay_and_verify_open_up_only_when_the_table_closes(world):
    group, mei, jon = await world.table("wind")
    await world.play([mei, jon], world.records)
    assert "once the table closes" in await mei.say(group, "/verify")
    assert not re.search(r"\d[♠♥♣♦]", await mei.say(group, "/replay"))
    assert "Records" not in [button.label for button in mei.last().buttons]
    await mei.say(group, "/end")
    assert len(re.findall("[♠♥♣♦]", await mei.say(group, "/replay 1"))) == 10
    await mei.press(mei.last(), "⏭")
    await mei.press(mei.last(), "Records")
    exported = json.loads(mei.last().message.attachment.content)
    assert Record.from_json(exported).to_json(exported["result"]) == world.records()[0]
    assert "✅" in await jon.say(group, "/verify")

    tampered = world.records()[0]
    Random(1).shuffle(tampered["hands"][0])
    await world.tamper("UPDATE hands SET record = :record", record=json.dumps(tampered))
    await world.wait(61)
    assert "❌ Hand 1" in await jon.say(group, "/verify")


async def test_with_reveal_off_hands_stay_secret_for_good(lite):
    group, mei, jon = await lite.table("wind reveal=off hands=1")
    assert "stay secret for good" in group.text
    await lite.play([mei, jon], lambda: lite.stored().closed)
    assert "cannot be checked" in await mei.say(group, "/verify")
    assert not re.search("[♠♥♣♦]", await mei.say(group, "/replay"))
    assert lite.stored().secret not in group.all_said + mei.all_said


async def test_the_players_actions_change_the_deal(tmp_path):
    deals = []
    for run in range(2):
        async with World(f"sqlite:///{tmp_path}/{run}.db") as world:
            group, mei, _jon = await world.table("wind", deal=False)
            await mei.say(group, "/deal", id=f"press {run}")
            deals.append((world.stored().secret, world.stored().hand.hands))
    assert deals[0][0] == deals[1][0]
    assert deals[0][1] != deals[1][1]


async def test_a_claim_that_cannot_be_delivered_is_not_called_out_in_public(lite):
    group, *users = await lite.table("changpai", ["Mei", "Jon", "Ada"])
    claimant = await play_to_a_claim(lite, users)
    await lite.host.chat_closed(claimant.place)
    await lite.wait(13)
    assert "cannot send you a DM" not in group.all_said


async def plant_a_pair(world, holder):
    """A card of the first player's, of which the seat `holder`, if any, now has a pair."""
    table = world.stored()
    hands, stock = table.hand.hands, table.hand.stock
    card = next(c for c in hands[0] if (hands[0] + table.hand.flips + stock[:9]).count(c) == 1)
    rest = [c for c in hands[1] + hands[2] + stock if c != card]
    for seat in (1, 2):
        pair = [card] * 2 * (seat == holder)
        hands[seat] = pair + [rest.pop(0) for _ in hands[seat][len(pair) :]]
    stock[:] = rest + [card] * (len(stock) - len(rest))
    await world.tamper("UPDATE tables SET document = :document", document=table.dump())
    await world.restart()
    await world.wait(1)
    return card


async def claim_in_the_group(url, holder, name, hides, has_dms):
    """What the group and the discarder see during a claim that lapses, and in the next turn."""
    async with World(url, pacing=False) as world:
        platform = getattr(world, name)
        platform.hides = True
        group, *users = await world.table("changpai", ["Mei", "Jon", "Ada"], platform)
        players = [users[player - 1] for player in world.stored().hand.players]
        for user in players[1:]:
            await user.press(group.with_button("My hand"), "My hand")
            if not has_dms:
                platform.closed.add(user.place.chat)
                await world.host.chat_closed(user.place)
        card = await plant_a_pair(world, holder)
        platform.hides = hides
        await players[0].say(players[0], f"/move discard {card}")
        boards = [(shown.text, shown.buttons) for shown in group.messages if "Wait" in shown.text]
        if holder:
            asked = [s.ephemeral for s in players[holder].prompts if "Peng" in str(s.buttons)]
            assert asked == ([True] if hides else [False] if has_dms else [])
            is_asked_again = hides and has_dms
            await world.wait(16.1 if is_asked_again else 12.1)
            assert world.stored().hand.moves[1] == f"{holder} pass"
        await world.wait(16)
        return boards, sight(group), sight(players[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "hides", "has_dms"),
    [
        ("open", True, True),
        ("open", False, True),
        ("open", False, False),
        ("hidden", True, False),
        ("hidden", False, False),
    ],
)
async def test_a_claim_reaches_a_hidden_message_and_nobody_else(tmp_path, name, hides, has_dms):
    nobody, next_seat, last_seat = [
        await claim_in_the_group(f"sqlite:///{tmp_path}/{holder}.db", holder, name, hides, has_dms)
        for holder in (None, 1, 2)
    ]
    assert nobody == next_seat == last_seat


async def close_and_review(url, reveal, hidden):
    """Jon covers and Mei concedes, so his cards are never shown. Mei has split badly."""
    async with World(url) as world:
        group, mei, jon = await world.table(f"shuiyu hands=1 reveal={reveal}", platform=world.open)
        await mei.say(group, "/settings pictures=on")
        await redeal(world, [["9S", "9H", "8D", "KC"], hidden])
        await jon.say(jon, f"/move split {hidden[0]} {hidden[1]}")
        await jon.say(jon, "/move cover")
        await mei.say(mei, "/move split 9S 8D")
        await mei.say(mei, "/move concede 1")
        close = group.last()
        return close.message, await mei.press(close, "Review"), await mei.press(close, "Scores")


@pytest.mark.slow
@pytest.mark.parametrize("reveal", ["on", "off"])
async def test_the_close_and_the_review_keep_what_was_never_shown(tmp_path, reveal):
    bluff, honest = [
        await close_and_review(f"sqlite:///{tmp_path}/{run}.db", reveal, hidden)
        for run, hidden in enumerate((["2S", "QH", "JD", "AC"], ["AS", "AH", "9D", "QC"]))
    ]
    assert "You chose" in bluff[1]
    assert bluff[1] == honest[1]
    assert (bluff[0] == honest[0]) == (bluff[2] == honest[2]) == (reveal == "off")
    assert ("Jon got away with a bluff" in bluff[0].text) == (reveal == "on")
